import { readMarkup, type Passage, type Span } from '../content/markup';
import { staysWithNext, type Piece } from './paginate';
import { BULLET_INDENT, keptWithNext, PARAGRAPH_SPACE, startingWith } from './prose-pieces';
import { wrapText, type Sheet, type Tag } from './sheet';
import { STYLES, type TextStyle } from './styles';

const ITEM_SPACE = 2;

/** One piece for each line, in which the type may change from word to word. */
function spanPieces(
  sheet: Sheet,
  spans: readonly Span[],
  tag: Tag,
  base: TextStyle,
  indent: number,
): Piece[] {
  let length = 0;
  const placed = spans.map(({ text, bold, slanted }) => ({
    style: { ...base, weight: bold ? 'bold' : base.weight, slanted },
    start: length,
    end: (length += text.length),
  }));
  const whole = spans.map(({ text }) => text).join('');
  const runsOf = (part: string, from: number): { text: string; style: TextStyle }[] =>
    placed
      .filter(({ start, end }) => end > from && start < from + part.length)
      .map(({ start, end, style }) => ({ text: part.slice(Math.max(0, start - from), end - from), style }));
  const measure = (part: string, from: number): number =>
    runsOf(part, from).reduce((width, { text, style }) => width + sheet.measure(text, style), 0);
  let read = 0;
  return wrapText(whole, sheet.width - indent, measure).map((line, index, lines) => {
    const from = whole.indexOf(line, read);
    read = from + line.length;
    const draw = (top: number): void =>
      sheet.within(tag, () => {
        let left = sheet.left + indent;
        for (const { text, style } of runsOf(line, from)) {
          sheet.write([text], style, left, top);
          left += sheet.measure(text, style);
        }
      });
    return { height: base.leading, spaceAbove: 0, keepWithNext: staysWithNext(index, lines.length), draw };
  });
}

function passagePieces(sheet: Sheet, passage: Passage, parent: Tag, indent: number): Piece[] {
  if (passage.type === 'list') {
    const list = sheet.tag('L', parent);
    const widest = passage.items.reduce(
      (most, { marker }) => Math.max(most, sheet.measure(marker, STYLES.body)),
      0,
    );
    const inner = Math.min(indent + Math.max(BULLET_INDENT, widest + 6), sheet.width / 2);
    return passage.items.flatMap(({ marker, passages }) => {
      const item = sheet.tag('LI', list);
      const [label, body] = [sheet.tag('Lbl', item), sheet.tag('LBody', item)];
      const content: Passage[] = passages.length > 0 ? passages : [{ type: 'paragraph', spans: [] }];
      return startingWith(
        (top) => sheet.within(label, () => sheet.write([marker], STYLES.body, sheet.left + indent + 2, top)),
        content.flatMap((each) => passagePieces(sheet, each, body, inner)),
      );
    });
  }
  const isHeading = passage.type === 'heading';
  const [tag, style] = isHeading ? ['H3', STYLES.subheading] : ['P', STYLES.body];
  const pieces = spanPieces(sheet, passage.spans, sheet.tag(tag, parent), style, indent);
  pieces[0].spaceAbove = indent > 0 ? ITEM_SPACE : PARAGRAPH_SPACE;
  return isHeading ? keptWithNext(pieces) : pieces;
}

export function markupPieces(sheet: Sheet, text: string): Piece[] {
  return readMarkup(text).flatMap((passage) => passagePieces(sheet, passage, sheet.root, 0));
}
