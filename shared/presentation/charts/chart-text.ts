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
  // One Devanagari cluster may hold several letters.
  if (/^[\u0900-\u097F]/.test(letter)) return 0.35 + 0.3 * letter.length;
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

/** On one line, and without the control characters that would make an SVG file unreadable. */
function flatten(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Drops the middle, since long names often differ only at the end ("... × Female", "... × Male"). */
export function shorten(text: string, width: number): string {
  const flat = flatten(text);
  if (textWidth(flat) <= width) return flat;
  const letters = lettersOf(flat);
  const half = (width - textWidth('…')) / 2;
  const tail = leadingLetters(letters.toReversed(), half).reverse();
  return `${leadingLetters(letters, half).join('').trimEnd()}…${tail.join('').trimStart()}`;
}

/** Broken at a space where there is one. The last line allowed is shortened. */
export function wrapLines(text: string, width: number, most = Infinity): string[] {
  const flat = flatten(text);
  if (most <= 1 || textWidth(flat) <= width) return [shorten(flat, width)];
  const fitting = leadingLetters(lettersOf(flat), width).join('');
  const space = flat.lastIndexOf(' ', fitting.length);
  const end = space > fitting.length / 3 ? space : fitting.length;
  return [flat.slice(0, end), ...wrapLines(flat.slice(end), width, most - 1)];
}

export function escapeMarkup(text: string): string {
  return flatten(text).replace(/[&<>"']/g, (mark) => `&#${String(mark.charCodeAt(0))};`);
}

/** ECharts sets a tooltip as HTML. */
export function tooltipHtml(lines: readonly string[]): string {
  return lines
    .filter((line) => line !== '')
    .map(escapeMarkup)
    .join('<br>');
}
