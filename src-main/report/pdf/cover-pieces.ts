import { when } from '../../../shared/presentation/tables';
import type { Cover } from '../content/cover';
import type { Piece } from './paginate';
import { factPieces, keptWithNext, notePieces, textPieces } from './prose-pieces';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES } from './styles';

export interface ContentsEntry {
  title: string;
  destination: string;
  /** Asked only when drawing, since it depends on how many pages the cover takes. */
  page: () => number;
}

const ENTRY_HEIGHT = 16;
const PAGE_NUMBER_WIDTH = 30;

function entryPiece(
  sheet: Sheet,
  { title, destination, page }: ContentsEntry,
  index: number,
  tag: Tag,
): Piece {
  const draw = (top: number): void => {
    sheet.within(tag, () => {
      sheet.write(
        sheet.clamp(title, STYLES.body, sheet.width - PAGE_NUMBER_WIDTH, 1),
        STYLES.body,
        sheet.left,
        top + 1.5,
      );
      sheet.write([String(page())], STYLES.body, sheet.right, top + 1.5, 'right');
    });
    sheet.rule(top + ENTRY_HEIGHT, COLOURS.rule);
    sheet.doc.goTo(sheet.left, top, sheet.width, ENTRY_HEIGHT, destination);
  };
  return { height: ENTRY_HEIGHT, spaceAbove: index === 0 ? 4 : 0, keepWithNext: false, draw };
}

function rulePiece(sheet: Sheet, height: number, thickness: number): Piece {
  const draw = (top: number): void => {
    sheet.rule(top + height / 2, COLOURS.accent, thickness);
  };
  return { height, spaceAbove: 0, keepWithNext: false, draw };
}

function gapPiece(height: number): Piece {
  return { height, spaceAbove: 0, keepWithNext: false, draw: () => undefined };
}

export function coverPieces(sheet: Sheet, cover: Cover): Piece[] {
  const subject = sheet.clamp(cover.subject, STYLES.subtitle, sheet.width, 3).join('\n');
  return [
    rulePiece(sheet, 24, 3),
    ...textPieces(sheet, cover.title, sheet.tag('H1'), { style: STYLES.title, spaceAbove: 16 }),
    ...textPieces(sheet, subject, sheet.tag('P'), { style: STYLES.subtitle, spaceAbove: 6 }),
    rulePiece(sheet, 32, 0.5),
    ...factPieces(sheet, cover.facts),
    ...when(cover.notices.length > 0, gapPiece(10)),
    ...cover.notices.flatMap((text) => notePieces(sheet, { type: 'note', tone: 'info', text })),
  ];
}

export function contentsPieces(sheet: Sheet, entries: readonly ContentsEntry[], parent: Tag): Piece[] {
  const heading = textPieces(sheet, 'Contents', sheet.tag('H2', parent), {
    style: STYLES.heading,
    spaceAbove: 26,
  });
  const list = sheet.tag('TOC', parent);
  return [
    ...keptWithNext(heading),
    ...entries.map((entry, index) => entryPiece(sheet, entry, index, sheet.tag('TOCI', list))),
  ];
}
