import { buffer } from 'node:stream/consumers';
import type { Section } from '../../../shared/presentation/blocks';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import type { Cover } from '../content/cover';
import { contentsPieces, coverPieces } from './cover-pieces';
import { loadFonts, printable } from './fonts';
import { drawPageFrame } from './page-frame';
import { paginate, type Placed } from './paginate';
import { layOutSections } from './section-pieces';
import { Sheet } from './sheet';

export interface ReportContent {
  cover: Cover;
  sections: Section[];
}

export interface RenderedPdf {
  pdf: Uint8Array;
  pages: number;
  /** Where the print differs from the text that was given. They are on the cover too. */
  notes: string[];
}

function layOutPages(sheet: Sheet, { cover, sections }: ReportContent): Placed[][] {
  const opening = coverPieces(sheet, cover);
  const contentsTag = sheet.tag('Sect');
  const layouts = layOutSections(sheet, sections);
  const body = paginate(
    layouts.flatMap(({ pieces }) => pieces),
    sheet.height,
  );
  const entries = layouts.map(({ title, destination, pieces: [heading] }) => ({
    title,
    destination,
    page: (): number =>
      front.length + body.findIndex((page) => page.some(({ piece }) => piece === heading)) + 1,
  }));
  const front = paginate([...opening, ...contentsPieces(sheet, entries, contentsTag)], sheet.height);
  return [...front, ...body];
}

/** `onProgress` is told the share of the pages drawn. */
export async function renderPdf(
  content: ReportContent,
  evidence: Evidence,
  onProgress: (fraction: number) => void,
): Promise<RenderedPdf> {
  const fonts = loadFonts();
  const { data, notes } = printable(content, fonts);
  const cover = { ...data.cover, notices: [...data.cover.notices, ...notes] };
  const createdAt = new Date(evidence.createdAt);
  const sheet = new Sheet(evidence.settings.narrative.paper, fonts, {
    Title: `${content.cover.title}: ${content.cover.subject}`,
    Author: evidence.settings.narrative.organisation,
    Creator: `Evenhand ${evidence.software}`,
    CreationDate: createdAt,
  });
  const pages = layOutPages(sheet, { cover, sections: data.sections });
  pages.forEach((page, index) => {
    sheet.doc.addPage();
    for (const { piece, top } of page) piece.draw(sheet.top + top);
    drawPageFrame(sheet, cover, index + 1, pages.length);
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
