import { commonest } from '../header';

/** In order of preference: a tab is hardly ever part of a value, and a comma often is. */
const SEPARATORS = ['\t', ';', '|', ','];
/** These must divide every line alike, since they are common inside values. */
const RARE_SEPARATORS = ['\x1f', '\x01', '^', '~', ':', ' '];
const SAMPLE_LINES = 200;

/** The character that divides the most lines into the same number of fields. */
export function detectSeparator(start: string): string {
  const lines = start
    .replace(/(?<=^|[\t;|, ])"[^"]*(?:""[^"]*)*"/gm, 'quoted')
    .split(/\r\n|\n|\r/)
    .filter((line) => line.trim() !== '' && !line.startsWith('# '))
    .slice(0, SAMPLE_LINES);
  const ranked = SEPARATORS.map((separator) => ({ separator, ...fitOf(separator, lines) })).sort(
    (a, b) => b.agreement - a.agreement || b.count - a.count,
  );
  if (ranked[0].agreement > 0) return ranked[0].separator;
  return (
    RARE_SEPARATORS.find((separator) => dividesAll(separator, lines)) ?? (isDecimalColumn(lines) ? ';' : ',')
  );
}

function fitOf(separator: string, lines: readonly string[]): { agreement: number; count: number } {
  const hasRival = (line: string): boolean =>
    SEPARATORS.some((other) => other !== separator && line.includes(other));
  const divided = lines.filter(
    (line) => line.includes(separator) && !(separator === ',' && hasRival(line) && onlyDecimalCommas(line)),
  );
  if (divided.length === 0 || (separator === ',' && isDecimalColumn(lines)))
    return { agreement: 0, count: 0 };
  const counts = divided.map((line) => line.split(separator).length);
  const count = commonest(counts);
  const alike = counts.filter((other) => other === count).length;
  // A header seldom holds a rival, so the true separator has at least one line to itself.
  const weight = divided.every(hasRival) ? 0.6 : 1;
  return { agreement: (alike + divided.length) * weight, count };
}

function onlyDecimalCommas(line: string): boolean {
  return !/(?<!\d),|,(?!\d)/.test(line);
}

/** One column of numbers such as 0,25 has commas everywhere but in its header. */
function isDecimalColumn([header = '', ...rows]: readonly string[]): boolean {
  return !/[,\d]/.test(header) && rows.every((row) => /^-?\d+(,\d+)?$/.test(row.trim()));
}

function dividesAll(separator: string, lines: readonly string[]): boolean {
  const [header, ...rows] = lines.map((line) => line.split(separator));
  if (rows.length === 0 || header.length < 2) return false;
  // R leaves out the header of its row names.
  const width = rows[0].length === header.length + 1 ? header.length + 1 : header.length;
  return rows.every((row) => row.length === width) && rows[0].some((cell) => /^[-\d.]+$/.test(cell));
}
