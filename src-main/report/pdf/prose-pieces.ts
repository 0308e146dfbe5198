import type { Block, Headline } from '../../../shared/presentation/blocks';
import { STANDINGS } from '../../../shared/presentation/harm';
import { staysWithNext, type Piece } from './paginate';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES, type TextStyle } from './styles';

type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;

export const PARAGRAPH_SPACE = 7;
export const BULLET_INDENT = 13;
const NOTE_PADDING = 6;
const NOTE_INDENT = 10;
/** Beside the narrowest, a SHA-256 fits on one line. */
const FACT_LABEL = { narrowest: 112, widest: 180 };
const FACT_GAP = 12;
const SIGN_WIDTH = 12;
/** In lines. Only a name of absurd length would reach it. */
const LONGEST_FINDING = 20;
/** In lines. So short a value is not parted from its label by the end of a page. */
const SHORT_FACT = 6;

/** One piece for each line, so that text of any length flows over pages. */
export function textPieces(
  sheet: Sheet,
  text: string,
  tag: Tag,
  style: TextStyle,
  spaceAbove: number,
  indent = 0,
): Piece[] {
  return sheet.wrap(text, style, sheet.width - indent).map((line, index, lines) => ({
    height: style.leading,
    spaceAbove: index === 0 ? spaceAbove : 0,
    keepWithNext: staysWithNext(index, lines.length),
    draw: (top) => sheet.within(tag, () => sheet.write([line], style, sheet.left + indent, top)),
  }));
}

export function keptWithNext(pieces: readonly Piece[]): Piece[] {
  return pieces.map((piece) => ({ ...piece, keepWithNext: true }));
}

/** The same pieces, with something more drawn at the top of the first. */
export function startingWith(draw: Piece['draw'], [first, ...rest]: readonly Piece[]): Piece[] {
  const drawBoth = (top: number): void => {
    draw(top);
    first.draw(top);
  };
  return [{ ...first, draw: drawBoth }, ...rest];
}

export function paragraphPieces(sheet: Sheet, text: string): Piece[] {
  const pieces = textPieces(sheet, text, sheet.tag('P'), STYLES.body, PARAGRAPH_SPACE);
  const introducesWhatFollows = text.endsWith(':');
  return introducesWhatFollows ? keptWithNext(pieces) : pieces;
}

export function listPieces(sheet: Sheet, items: readonly string[]): Piece[] {
  const list = sheet.tag('L');
  const drawBullet = (top: number): void =>
    sheet.within(null, () => sheet.write(['•'], STYLES.body, sheet.left + 2, top));
  return items.flatMap((item, index) => {
    const tag = sheet.tag('LBody', sheet.tag('LI', list));
    const space = index === 0 ? PARAGRAPH_SPACE : 4;
    return startingWith(drawBullet, textPieces(sheet, item, tag, STYLES.body, space, BULLET_INDENT));
  });
}

/** A warning is named as one, so that colour does not carry the meaning alone. */
export function notePieces(sheet: Sheet, { tone, text }: BlockOf<'note'>): Piece[] {
  const tag = sheet.tag('P');
  const style = STYLES.note;
  const [prefix, edge] = tone === 'warning' ? ['Caution: ', COLOURS.alert] : ['', COLOURS.accent];
  return sheet.wrap(prefix + text, style, sheet.width - 2 * NOTE_INDENT).map((line, index, lines) => {
    const isLast = index === lines.length - 1;
    const above = index === 0 ? NOTE_PADDING : 0;
    const height = above + style.leading + (isLast ? NOTE_PADDING : 0);
    const draw = (top: number): void => {
      sheet.within(null, () => {
        // Each strip overlaps the next, or readers would show a hairline between them.
        sheet.doc.rect(sheet.left, top, sheet.width, height + 0.5).fill(COLOURS[tone]);
        sheet.doc.rect(sheet.left, top, 2, height + 0.5).fill(edge);
      });
      sheet.within(tag, () => sheet.write([line], style, sheet.left + NOTE_INDENT, top + above));
    };
    return { height, spaceAbove: index === 0 ? PARAGRAPH_SPACE : 0, keepWithNext: !isLast, draw };
  });
}

export function factPieces(sheet: Sheet, facts: BlockOf<'facts'>['facts']): Piece[] {
  const list = sheet.tag('L');
  const widest = Math.max(...facts.map(({ label }) => sheet.measure(label, STYLES.label)));
  const labelWidth = Math.min(FACT_LABEL.widest, Math.max(FACT_LABEL.narrowest, widest));
  return facts.flatMap(({ label, value }, index) => {
    const item = sheet.tag('LI', list);
    const labelTag = sheet.tag('Lbl', item);
    const labelLines = sheet.wrap(label, STYLES.label, labelWidth);
    const space = index === 0 ? PARAGRAPH_SPACE + 1 : 4;
    const lines = textPieces(
      sheet,
      value,
      sheet.tag('LBody', item),
      STYLES.note,
      space,
      labelWidth + FACT_GAP,
    );
    const roomForLabel: Piece = {
      height: Math.max(0, labelLines.length - lines.length) * STYLES.label.leading,
      spaceAbove: 0,
      keepWithNext: staysWithNext(index, facts.length),
      draw: () => undefined,
    };
    const drawLabel = (top: number): void =>
      sheet.within(labelTag, () => sheet.write(labelLines, STYLES.label, sheet.left, top));
    const loose = lines.length > SHORT_FACT ? lines.length - 1 : 0;
    const pieces = [...lines.slice(0, loose), ...keptWithNext(lines.slice(loose)), roomForLabel];
    return startingWith(drawLabel, pieces);
  });
}

/** Each beside its verdict, which has a sign and words of its own. The text lines up with that of facts. */
export function findingPieces(sheet: Sheet, findings: readonly Headline[]): Piece[] {
  const list = sheet.tag('L');
  const indent = FACT_LABEL.narrowest + FACT_GAP;
  const room = indent - SIGN_WIDTH - 4;
  return findings.map(({ standing, label, subject, text }): Piece => {
    const item = sheet.tag('LI', list);
    const [labelTag, bodyTag] = [sheet.tag('Lbl', item), sheet.tag('LBody', item)];
    const colour =
      { adverse: COLOURS.alert, open: STYLES.small.colour }[standing as string] ?? COLOURS.accent;
    const style = { ...STYLES.stamp, size: 7.5, leading: 10, colour };
    const verdict = sheet.wrap(label, style, room);
    const about = sheet.clamp(subject, STYLES.tiny, room, 3);
    const lines = sheet.clamp(text, STYLES.note, sheet.width - indent, LONGEST_FINDING);
    const height =
      Math.max((verdict.length + about.length) * style.leading, lines.length * STYLES.note.leading) + 5;
    const draw = (top: number): void => {
      sheet.within(null, () => {
        if (standing === 'adverse')
          sheet.doc.rect(sheet.left, top, sheet.width, height).fill(COLOURS.warning);
        sheet.write([STANDINGS[standing].sign], style, sheet.left + 2, top + 3.5);
      });
      sheet.within(labelTag, () => {
        sheet.write(verdict, style, sheet.left + SIGN_WIDTH, top + 3.5);
        sheet.write(about, STYLES.tiny, sheet.left + SIGN_WIDTH, top + 3.5 + verdict.length * style.leading);
      });
      sheet.within(bodyTag, () => sheet.write(lines, STYLES.note, sheet.left + indent, top + 3));
    };
    return { height, spaceAbove: 2, draw };
  });
}
