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
  /** In every row the first cell, and two more if it has as many, start with a letter or a digit. */
  isFilled: boolean;
}

/** Kept between calls: clearing as much for each would take longer than filling it. */
const SCRATCH = new Int32Array(2 ** 19);

function isLetterOrDigit(byte: number): boolean {
  return (byte >= 48 && byte <= 57) || ((byte | 32) >= 97 && (byte | 32) <= 122);
}

/** `text` ends with a line break. Null if its lines differ in width, or a cell would need escaping or holds a quote. */
export function plainRun(text: string, separator: string): PlainRun | null {
  const bytes = Buffer.from(text);
  const mark = separator.charCodeAt(0);
  if (bytes.length * 2 > SCRATCH.length || mark > 127 || bytes.at(-1) !== LF) return null;
  const width = findCells(bytes.subarray(0, bytes.indexOf(LF) + 1), mark) >> 1;
  const bounds = SCRATCH.subarray(0, width && findCells(bytes, mark));
  if (bounds.length === 0) return null;
  return {
    rows: bounds.length / 2 / width,
    columns: gather(bytes, bounds, width),
    isFilled: isFilled(bytes, bounds, width),
  };
}

/** Writes where each cell starts and ends, and returns how many numbers that took; 0 if the lines are not plain. */
function findCells(bytes: Buffer, mark: number): number {
  let found = 0;
  let rows = 0;
  let perRow = 0;
  for (let at = 0; at < bytes.length; at++) {
    const isQuoted = bytes[at] === QUOTE;
    if (isQuoted) at++;
    SCRATCH[found++] = at;
    const stop = isQuoted ? QUOTE : mark;
    let byte = bytes[at];
    while (byte !== stop && byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) byte = bytes[++at];
    SCRATCH[found++] = at;
    if (isQuoted && byte !== QUOTE) return 0;
    if (isQuoted) byte = bytes[++at];
    if (byte === mark) continue;
    if (byte === CR) byte = bytes[++at];
    perRow ||= found;
    if (byte !== LF || found !== ++rows * perRow) return 0;
  }
  return found;
}

function isFilled(bytes: Buffer, bounds: Int32Array, width: number): boolean {
  for (let first = 0; first < bounds.length; first += width * 2) {
    let wanted = Math.min(3, width);
    for (let column = 0; column < width && wanted > 0; column++) {
      if (isLetterOrDigit(bytes[bounds[first + column * 2]])) wanted--;
      else if (column === 0) return false;
    }
    if (wanted > 0) return false;
  }
  return true;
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
