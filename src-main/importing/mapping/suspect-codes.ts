import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import { cellError, type ColumnUse } from '../columns';

/** What surveys, credit bureaus and HMDA write in place of a number. */
const CODES = new Set([
  ...[0, -1, -2, -3, -4, -5, -6, -7, -8, -9, -88, -98, -99, -888, -998, -999, -9999, -99999, -999999],
  ...[99, 888, 997, 998, 999, 1111, 6666, 7777, 8888, 9000, 9001, 9002, 9003, 9997, 9998, 9999],
  ...[99.99, 999.9, 999.99, 88888, 99998, 99999, 999998, 999999, 9999998, 9999999, 99999999, 999999999],
]);
/** A code is far from the other values when it lies this share of their range beyond them, and more than a step. */
const FAR = { ofRange: 0.2, steps: 1.5 };
/** Less will do at the top where several rows agree on it, since the top of a real scale thins out. */
const HEAPED = { ofRange: 0.05, rows: 3 };
const DISTINCT = { fewest: 2, many: 10, counted: 100 };
/** The squares of larger numbers overflow when summed. Stata's "missing" is 9e307, and a single's greatest is 3e38. */
const LARGEST = 1e30;

/** The usual codes that may lie outside a column's other values, and the extent of those. */
interface Survey {
  rowsOfCode: Map<number, number>;
  distinct: Set<number>;
  extent: [least: number, greatest: number];
}

function survey(use: ColumnUse, values: Float64Array, analysed: Uint8Array): Survey {
  const rowsOfCode = new Map<number, number>();
  const distinct = new Set<number>();
  let least = Infinity;
  let greatest = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!analysed[row] || Number.isNaN(value)) continue;
    // Amid the others it changes nothing, be it a code or not.
    if (value >= least && value <= greatest && distinct.size >= DISTINCT.counted) continue;
    if (Math.abs(value) > LARGEST)
      throw cellError(
        use,
        row,
        ', which is too large to compute with. Declare it as a missing value, or rescale the column.',
      );
    if ((value > 98 || value <= 0) && CODES.has(value)) {
      rowsOfCode.set(value, (rowsOfCode.get(value) ?? 0) + 1);
      continue;
    }
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (distinct.size < DISTINCT.counted) distinct.add(value);
  }
  return { rowsOfCode, distinct, extent: [least, greatest] };
}

/** Warns of codes that were read as numbers, and refuses a number too large to compute with. Only analysed rows count. */
export function checkNumbers(use: ColumnUse, values: Float64Array, analysed: Uint8Array): Warning[] {
  const { rowsOfCode, distinct, extent } = survey(use, values, analysed);
  let [least, greatest] = extent;
  if (distinct.size < DISTINCT.fewest) return [];
  const range = greatest - least;
  const reach = (ofRange: number): number => range * Math.max(ofRange, FAR.steps / (distinct.size - 1));
  const found = [...rowsOfCode.keys()].sort((a, b) => a - b);
  const negatives = found.filter((code) => code < 0);
  // A few negative codes are out of place in a long scale that starts at 0 or above, however wide it is.
  const startsAtZero = least > 0 && distinct.size >= DISTINCT.many && negatives.length <= 3;
  // A code that is near the other values is one of them, and so is its neighbour: -2, -1 and 0 may start a scale.
  for (const code of found) {
    const { ofRange } = (rowsOfCode.get(code) ?? 0) >= HEAPED.rows ? HEAPED : FAR;
    if (code > greatest && code - greatest <= reach(ofRange)) greatest = code;
  }
  for (const code of found.toReversed())
    if (code < least && least - code <= reach(FAR.ofRange) && !(code < 0 && startsAtZero)) least = code;
  const codes = found.filter((code) => code < least || code > greatest);
  if (codes.length === 0) return [];
  const rows = codes.reduce((sum, code) => sum + (rowsOfCode.get(code) ?? 0), 0);
  return [warn('suspectCodes', { column: use.column, codes: codes.map(String), rows })];
}
