// ECharts cannot measure text on a server, and guesses narrower than the report's font is. Laying text out here
// gives the screen and the PDF the same lines.

export const FONT_SIZE = 11;
export const LINE_HEIGHT = 13;

const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** In ems, for DejaVu Sans, which is wider than any usual screen font. */
function letterWidth(letter: string): number {
  if (/^[ .,:;'|()fijlrtI-]/.test(letter)) return 0.36;
  if (/^[mwMW%@+−<>=×]/.test(letter)) return 0.92;
  if (/^\p{Lu}/u.test(letter)) return 0.73;
  return letter.charCodeAt(0) >= 0x1100 ? 1 : 0.63;
}

function lettersOf(text: string): string[] {
  return Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
}

export function textWidth(text: string): number {
  return lettersOf(text).reduce((sum, letter) => sum + letterWidth(letter), 0) * FONT_SIZE;
}

export function widest(texts: readonly string[]): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text)), 0));
}

function leadingLetters(letters: readonly string[], width: number): string[] {
  let used = 0;
  const end = letters.findIndex((letter) => (used += letterWidth(letter) * FONT_SIZE) > width);
  return end === -1 ? [...letters] : letters.slice(0, Math.max(1, end));
}

/** Drops the middle, since long names often differ only at the end ("... × Female", "... × Male"). */
export function shorten(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = lettersOf(text);
  const half = (width - textWidth('…')) / 2;
  const tail = leadingLetters(letters.toReversed(), half).reverse();
  return `${leadingLetters(letters, half).join('').trimEnd()}…${tail.join('').trimStart()}`;
}

/** At most two lines, broken at a space where there is one. */
export function wrap(text: string, width: number): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  if (textWidth(flat) <= width) return flat;
  const fitting = leadingLetters(lettersOf(flat), width).join('');
  const space = flat.lastIndexOf(' ', fitting.length);
  const end = space > fitting.length / 3 ? space : fitting.length;
  return `${flat.slice(0, end)}\n${shorten(flat.slice(end).trimStart(), width)}`;
}

/** ECharts sets a tooltip as HTML. */
export function tooltipHtml(lines: readonly string[]): string {
  return lines
    .filter((line) => line !== '')
    .map((line) => line.replace(/[&<>"']/g, (mark) => `&#${String(mark.charCodeAt(0))};`))
    .join('<br>');
}
