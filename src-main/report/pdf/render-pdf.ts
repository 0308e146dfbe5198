import { buffer } from 'node:stream/consumers';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import type { Narrative } from '../../../shared/settings';
import type { Cover, ReportContent } from '../content/outline';
import { contentsPieces, coverPieces } from './cover-pieces';
import { Fonts, printable } from './fonts';
import { paginate, type Piece, type Placed } from './paginate';
import { layOutSections } from './section-pieces';
import { Sheet } from './sheet';
import { COLOURS, STYLES } from './styles';

/** It is embedded whole, whatever else it holds. */
type Attachment = Pick<Evidence, 'software' | 'createdAt'> & {
  settings: { narrative: Pick<Narrative, 'paper' | 'organisation'> };
};

export interface RenderedPdf {
  pdf: Uint8Array;
  pages: number;
  /** Where the print differs from the text that was given. They are on the cover too. */
  notes: string[];
}

const WATERMARK_SIZE = 120;
const HEADER_RISE = 26;
const FOOTER_DROP = 16;

/** Drawn last and faintly, so that nothing hides it and it hides nothing. As outlines, it stays out of copied text. */
function drawWatermark({ doc }: Sheet, fonts: Fonts): void {
  const font = fonts.get('bold');
  const { glyphs, advanceWidth } = font.layout('DRAFT');
  const scale = WATERMARK_SIZE / font.unitsPerEm;
  doc
    .save()
    .translate(doc.page.width / 2, doc.page.height / 2)
    .rotate(-50)
    .scale(scale, -scale);
  doc.translate(-advanceWidth / 2, -font.ascent / 3).fillOpacity(0.06);
  for (const glyph of glyphs)
    doc.path(glyph.path.toSVG()).fill(COLOURS.text).translate(glyph.advanceWidth, 0);
  doc.restore();
}

function fullTitle({ title, subject }: Cover): string {
  return subject ? `${title}: ${subject}` : title;
}

/** All that a page needs in order to be recognised when it is copied on its own. */
function drawPageFrame(sheet: Sheet, cover: Cover, page: number, pages: number): void {
  const headerTop = sheet.top - HEADER_RISE;
  const footerTop = sheet.top + sheet.height + FOOTER_DROP;
  const stamp = cover.stamps.join('  ·  ');
  sheet.within(null, () => {
    if (page > 1) {
      const room = sheet.width - sheet.measure(stamp, STYLES.stamp) - 20;
      const title = sheet.clamp(fullTitle(cover), STYLES.small, room, 1);
      sheet.write(title, STYLES.small, sheet.left, headerTop);
    }
    sheet.write([stamp], STYLES.stamp, sheet.right, headerTop, 'right');
    sheet.write([cover.footer], STYLES.small, sheet.left, footerTop);
    sheet.write([`Page ${page} of ${pages}`], STYLES.small, sheet.right, footerTop, 'right');
  });
  sheet.rule(footerTop - 4, COLOURS.rule);
}

function layOutPages(sheet: Sheet, { cover, sections }: ReportContent): Placed[][] {
  const { opening, overflow } = coverPieces(sheet, cover);
  const contentsTag = sheet.tag('Sect');
  const layouts = layOutSections(sheet, sections);
  const pageOf = (heading: Piece): number =>
    pages.findIndex((page) => page.some(({ piece }) => piece === heading)) + 1;
  const [turn, ...rest] = [
    ...overflow,
    ...contentsPieces(sheet, layouts, pageOf, contentsTag),
    ...layouts.flatMap((layout) => layout.pieces),
  ];
  const pages = paginate([...opening, { ...turn, startsPage: true }, ...rest], sheet.height);
  return pages;
}

/** `onProgress` is told the share of the pages drawn. */
export async function renderPdf(
  content: ReportContent,
  evidence: Attachment,
  onProgress: (fraction: number) => void,
): Promise<RenderedPdf> {
  const fonts = new Fonts();
  const { data, notes } = printable(content, fonts);
  const cover = { ...data.cover, notices: [...data.cover.notices, ...notes] };
  const createdAt = new Date(evidence.createdAt);
  const sheet = new Sheet(evidence.settings.narrative.paper, fonts, {
    Title: fullTitle(content.cover),
    Author: evidence.settings.narrative.organisation,
    Creator: `Evenhand ${evidence.software}`,
    CreationDate: createdAt,
  });
  const pages = layOutPages(sheet, { cover, sections: data.sections });
  pages.forEach((page, index) => {
    sheet.doc.addPage();
    for (const { piece, top } of page) piece.draw(sheet.top + top);
    drawPageFrame(sheet, cover, index + 1, pages.length);
    if (cover.draft) sheet.within(null, () => drawWatermark(sheet, fonts));
    onProgress((index + 1) / pages.length);
  });
  sheet.root.end();
  sheet.doc.file(Buffer.from(JSON.stringify(evidence)), {
    name: EVIDENCE_FILE,
    type: 'application/json',
    description: 'The results, settings and hashes behind this report.',
    creationDate: createdAt,
    modifiedDate: createdAt,
  });
  sheet.doc.end();
  return { pdf: await buffer(sheet.doc), pages: pages.length, notes };
}
