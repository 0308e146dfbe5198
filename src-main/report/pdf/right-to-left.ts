import createBidi from 'bidi-js';

const bidi = createBidi();

/** The right-to-left scripts of the report's font. */
const SCRIPTS = String.raw`\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Nko}`;
const JOINING = String.raw`[\p{M}\u0640\u07FA\u200C\u200D]*`;
const WORD = new RegExp(`(${JOINING}(?:[${SCRIPTS}]${JOINING})+)`, 'u');
const LEFT_TO_RIGHT_LETTER = String.raw`(?![\p{Lm}${SCRIPTS}])\p{L}`;
const IN_A_SENTENCE = new RegExp(LEFT_TO_RIGHT_LETTER, 'u');
const END_OF_NAME = new RegExp(
  String.raw`[${SCRIPTS}]${JOINING}\)?(?=\P{L}*(?:${LEFT_TO_RIGHT_LETTER}|$))`,
  'gu',
);
const LEFT_TO_RIGHT_MARK = '\u200E';

export function hasRightToLeft(text: string): boolean {
  return WORD.test(text);
}

/**
 * A name that stands alone or in quotation marks runs wholly from the right. The English sentence around any other keeps
 * its order, so that figures stay with the names that they belong to.
 */
function reordered(stretch: string): string {
  const inSentence = IN_A_SENTENCE.test(stretch) || !hasRightToLeft(stretch);
  const text = inSentence ? stretch.replace(END_OF_NAME, `$&${LEFT_TO_RIGHT_MARK}`) : stretch;
  const levels = bidi.getEmbeddingLevels(text, inSentence ? 'ltr' : 'rtl');
  return bidi.getReorderedString(text, levels).replaceAll(LEFT_TO_RIGHT_MARK, '');
}

/**
 * One line as runs to be drawn singly, from left to right. fontkit joins the letters of a right-to-left word and then
 * turns it round, with whatever touches it, so each such word is a run of its own, in typing order.
 */
export function visualRuns(line: string): string[] {
  if (!hasRightToLeft(line)) return [line];
  return line
    .replace(/[^“”]+/g, reordered)
    .split(WORD)
    .map((run, index) => (index % 2 === 0 ? run : Array.from(run).reverse().join('')))
    .filter((run) => run !== '');
}
