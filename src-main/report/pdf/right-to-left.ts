// Neither pdfkit nor fontkit orders mixed directions: fontkit reverses whatever starts with a right-to-left letter,
// digits and brackets included. So lines are put in visual order here, and the font is handed one word at a time.

const LETTER = String.raw`(?=\p{L})[\p{scx=Hebrew}\p{scx=Arabic}\p{scx=Nko}](?<![\u02BC])`;
const WORD = String.raw`${LETTER}(?:${LETTER}|[\p{M}\u200C\u200D])*`;
const BETWEEN = String.raw`(?:(?!\p{L}).)*`;

const ANY_WORD = new RegExp(`(${WORD})`, 'u');
const PHRASE = new RegExp(`${WORD}(?:${BETWEEN}${WORD})*(?:(?<=\\([^()]*)\\))?`, 'gu');
const TOKEN = new RegExp(String.raw`${WORD}|\p{N}+(?:[.,:/-]\p{N}+)*%?|.`, 'gu');
const LEFT_TO_RIGHT_LETTER = new RegExp(String.raw`(?!${LETTER})\p{L}`, 'u');

const MIRRORED_PAIRS = '()[]{}<>«»≤≥';

function mirrored(token: string): string {
  const position = token.length === 1 ? MIRRORED_PAIRS.indexOf(token) : -1;
  return position === -1 ? token : MIRRORED_PAIRS[position ^ 1];
}

function reversed(phrase: string): string {
  return (phrase.match(TOKEN) ?? []).map(mirrored).reverse().join('');
}

export function hasRightToLeft(text: string): boolean {
  return ANY_WORD.test(text);
}

/**
 * One line's words and marks from left to right, with each word's letters still in typing order. A name that stands
 * alone or in quotation marks runs wholly from the right. The English sentence around it keeps its order, so that
 * figures stay with the names that they belong to.
 */
export function visualOrder(line: string): string {
  return line.replace(/[^“”]+/g, (stretch) => {
    if (!hasRightToLeft(stretch)) return stretch;
    return LEFT_TO_RIGHT_LETTER.test(stretch) ? stretch.replace(PHRASE, reversed) : reversed(stretch);
  });
}

/** Splits text in visual order into the stretches that a font can shape in one direction. */
export function directionalRuns(text: string): { text: string; direction: 'ltr' | 'rtl' }[] {
  return text
    .split(ANY_WORD)
    .map((part, index) => ({ text: part, direction: index % 2 === 0 ? ('ltr' as const) : ('rtl' as const) }))
    .filter((run) => run.text !== '');
}
