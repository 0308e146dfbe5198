import { when } from '../../../shared/presentation/tables';
import type { Cover } from '../content/cover';
import type { Piece } from './paginate';
import { factPieces, keptWithNext, notePieces, textPieces } from './prose-pieces';
import type { SectionLayout } from './section-pieces';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES } from './styles';

const ENTRY_HEIGHT = 16;
const PAGE_NUMBER_WIDTH = 30;

export function coverPieces(sheet: Sheet, cover: Cover): Piece[] {
  const rule = (height: number, thickness: number): Piece => ({
    height,
    spaceAbove: 0,
    draw: (top) => sheet.rule(top + height / 2, COLOURS.accent, thickness),
  });
  const subject = sheet.clamp(cover.subject, STYLES.subtitle, sheet.width, 3).join('\n');
  return [
    rule(24, 3),
    ...textPieces(sheet, cover.title, sheet.tag('H1'), STYLES.title, 16),
    ...textPieces(sheet, subject, sheet.tag('P'), STYLES.subtitle, 6),
    rule(32, 0.5),
    ...factPieces(sheet, cover.facts),
    ...when(cover.notices.length > 0, { height: 10, spaceAbove: 0, draw: () => undefined }),
    ...cover.notices.flatMap((text) => notePieces(sheet, { type: 'note', tone: 'info', text })),
  ];
}

/** `pageOf` is asked only when drawing, since it depends on how many pages the cover takes. */
export function contentsPieces(
  sheet: Sheet,
  sections: readonly SectionLayout[],
  pageOf: (heading: Piece) => number,
  parent: Tag,
): Piece[] {
  const heading = textPieces(sheet, 'Contents', sheet.tag('H2', parent), STYLES.heading, 26);
  const list = sheet.tag('TOC', parent);
  const entries = sections.map(({ title, destination, pieces }, index): Piece => {
    const tag = sheet.tag('TOCI', list);
    const draw = (top: number): void => {
      sheet.within(tag, () => {
        const line = sheet.clamp(title, STYLES.body, sheet.width - PAGE_NUMBER_WIDTH, 1);
        sheet.write(line, STYLES.body, sheet.left, top + 1.5);
        sheet.write([String(pageOf(pieces[0]))], STYLES.body, sheet.right, top + 1.5, 'right');
      });
      sheet.rule(top + ENTRY_HEIGHT, COLOURS.rule);
      sheet.doc.goTo(sheet.left, top, sheet.width, ENTRY_HEIGHT, destination);
    };
    return { height: ENTRY_HEIGHT, spaceAbove: index === 0 ? 4 : 0, draw };
  });
  return [...keptWithNext(heading), ...entries];
}
