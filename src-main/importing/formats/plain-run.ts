import { LIMITS } from '../limits';

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;

/** Consecutive lines of one width, turned into columns as bytes. Making a string of each cell takes three times as long. */
export interface PlainRun {
  rows: number;
  /** For each column, its cells as the members of a JSON array, each with a comma after it. */
  columns: Buffer[];
  /** The fewest cells of any row that start with a letter or a digit, or 0 if a row's first cell does not. */
  leastFilled: number;
}

/** Kept between calls: clearing as much for each would take longer than filling it. */
const SCRATCH = new Int32Array(2 ** 19);

function isLetterOrDigit(byte: number): boolean {
  return (byte >= 48 && byte <= 57) || ((byte | 32) >= 97 && (byte | 32) <= 122);
}

/** `text` ends with a line break. Null if its lines differ in width, or a cell would need escaping or holds a quote. */
export function plainRun(text: string, separator: string): PlainRun | null {
  const bytes = Buffer.from(text);
  // Where each cell starts and ends.
  const bounds = SCRATCH;
  const mark = separator.charCodeAt(0);
  if (bytes.length * 2 > bounds.length || mark > 127 || bytes.at(-1) !== LF) return null;
  let found = 0;
  let rows = 0;
  let width = 0;
  let filled = 0;
  let leastFilled: number = LIMITS.columns;
  for (let at = 0; at < bytes.length; at++) {
    const isQuoted = bytes[at] === QUOTE;
    if (isQuoted) at++;
    if (isLetterOrDigit(bytes[at])) filled++;
    else if (filled === 0) leastFilled = 0;
    bounds[found++] = at;
    const stop = isQuoted ? QUOTE : mark;
    let byte = bytes[at];
    while (byte !== stop && byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) byte = bytes[++at];
    bounds[found++] = at;
    if (isQuoted && byte !== QUOTE) return null;
    if (isQuoted) byte = bytes[++at];
    if (byte === mark) continue;
    if (byte === CR) byte = bytes[++at];
    width ||= found / 2;
    if (byte !== LF || found !== ++rows * width * 2) return null;
    leastFilled = Math.min(leastFilled, filled);
    filled = 0;
  }
  return { rows, columns: gather(bytes, bounds.subarray(0, found), width), leastFilled };
}

function gather(bytes: Buffer, bounds: Int32Array, width: number): Buffer[] {
  const found = bounds.length;
  const out = Buffer.allocUnsafe(bytes.length + found);
  const columns: Buffer[] = [];
  let to = 0;
  for (let column = 0; column < width; column++) {
    const start = to;
    for (let cell = column * 2; cell < found; cell += width * 2) {
      out[to++] = QUOTE;
      for (let from = bounds[cell], end = bounds[cell + 1]; from < end; from++) out[to++] = bytes[from];
      out[to++] = QUOTE;
      out[to++] = COMMA;
    }
    columns.push(out.subarray(start, to));
  }
  return columns;
}
