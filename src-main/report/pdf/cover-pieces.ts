import { sumOver } from '../../stats/sums';
import type { Cover } from '../content/outline';
import type { Piece } from './paginate';
import { keptWithNext, textPieces } from './prose-pieces';
import { blocksPieces, type SectionLayout } from './section-pieces';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES } from './styles';

const ENTRY_HEIGHT = 14;
const PAGE_NUMBER_WIDTH = 30;
/** In lines, with its heading: how far each of the auditor's texts is cut before the chart moves, and after. */
const LEAST_KEPT = { withChart: 6, without: 3 };

function heightOf(pieces: readonly Piece[]): number {
  return sumOver(pieces, ({ height, spaceAbove }) => height + spaceAbove);
}

function titlePieces(sheet: Sheet, { title, subject, facts, notices }: Cover): Piece[] {
  const clamped = (
    text: string,
    tag: string,
    style: keyof typeof STYLES,
    space: number,
    most: number,
  ): Piece[] =>
    textPieces(
      sheet,
      sheet.clamp(text, STYLES[style], sheet.width, most).join('\n'),
      sheet.tag(tag),
      STYLES[style],
      space,
    );
  return [
    ...clamped(title, 'H1', 'title', 0, 3),
    ...(subject ? clamped(subject, 'P', 'subtitle', 1, 2) : []),
    ...clamped(facts.map(({ label, value }) => `${label} ${value}`.trim()).join('  ·  '), 'P', 'small', 2, 3),
    ...notices.flatMap((text) => clamped(text, 'P', 'stamp', 2, 6)),
    { height: 3, spaceAbove: 4, draw: (top) => sheet.rule(top + 1, COLOURS.accent, 1.5) },
  ];
}

/** Page 1, and what it has no room for. The longest of the auditor's texts gives way first, and the chart last. */
export function coverPieces(sheet: Sheet, cover: Cover): Record<'opening' | 'overflow', Piece[]> {
  const head = titlePieces(sheet, cover);
  const parts = cover.parts.map(({ title, blocks }) => {
    const pieces = [
      ...keptWithNext(textPieces(sheet, title, sheet.tag('H2'), STYLES.heading, 7)),
      ...blocksPieces(sheet, blocks).map((piece, index) => (index > 0 ? piece : { ...piece, spaceAbove: 2 })),
    ];
    return { title, pieces, kept: pieces.length, givesWay: blocks.every(({ type }) => type === 'prose') };
  });
  const aside = (text: string, style: 'small' | 'heading', spaceAbove: number): Piece => ({
    height: STYLES[style].leading,
    spaceAbove,
    keepWithNext: style === 'heading',
    draw: (top) => sheet.within(null, () => sheet.write([text], STYLES[style], sheet.left, top)),
  });
  const opening = (): Piece[] => [
    ...head,
    ...parts.flatMap(({ pieces, kept }) =>
      kept < pieces.length ? [...pieces.slice(0, kept), aside('Continued overleaf.', 'small', 0)] : pieces,
    ),
  ];
  const fit = (room: number, least: number): boolean => {
    const yielding = parts.filter(({ givesWay }) => givesWay);
    // No page holds more lines than this, so a text of any length is cut in a few steps.
    for (const part of yielding)
      part.kept = Math.min(part.pieces.length, Math.ceil(room / STYLES.body.leading));
    while (heightOf(opening()) > room) {
      const longest = yielding.sort((a, b) => b.kept - a.kept).at(0);
      if (!longest || longest.kept <= least) return false;
      longest.kept -= 1;
    }
    return true;
  };
  const moved = fit(sheet.height, LEAST_KEPT.withChart) ? [] : opening().filter(({ floats }) => floats);
  fit(sheet.height + heightOf(moved), LEAST_KEPT.without);
  return {
    opening: opening().flatMap((piece) => (moved.includes(piece) ? [] : { ...piece, keepWithNext: false })),
    overflow: [
      ...parts.flatMap(({ title, pieces, kept }) =>
        kept < pieces.length ? [aside(`${title}, continued`, 'heading', 13), ...pieces.slice(kept)] : [],
      ),
      ...moved,
    ],
  };
}

/** `pageOf` is asked only when drawing, since it depends on how many pages the cover takes. */
export function contentsPieces(
  sheet: Sheet,
  sections: readonly SectionLayout[],
  pageOf: (heading: Piece) => number,
  parent: Tag,
): Piece[] {
  const heading = textPieces(sheet, 'Contents', sheet.tag('H2', parent), STYLES.heading, 20);
  const list = sheet.tag('TOC', parent);
  const entries = sections.map(({ title, destination, pieces }, index): Piece => {
    const tag = sheet.tag('Link', sheet.tag('TOCI', list), { alt: title });
    const draw = (top: number): void => {
      sheet.within(tag, () => {
        const line = sheet.clamp(title, STYLES.body, sheet.width - PAGE_NUMBER_WIDTH, 1);
        sheet.write(line, STYLES.body, sheet.left, top);
        sheet.write([String(pageOf(pieces[0]))], STYLES.body, sheet.right, top, 'right');
      });
      sheet.rule(top + ENTRY_HEIGHT, COLOURS.rule);
      // pdfkit ties a link to its tag, though its published types do not say so.
      const link = { structParent: tag } as PDFKit.Mixins.AnnotationOption;
      sheet.doc.goTo(sheet.left, top, sheet.width, ENTRY_HEIGHT, destination, link);
    };
    return { height: ENTRY_HEIGHT, spaceAbove: index === 0 ? 4 : 0, draw };
  });
  return [...keptWithNext(heading), ...entries];
}
