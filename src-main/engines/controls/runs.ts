/** Few enough rows to stay in the processor's cache. */
const LONGEST_RUN = 512;

/** Room for one value for each row of a run. */
export function runColumn(): Float64Array {
  return new Float64Array(LONGEST_RUN);
}

/** Rows in an order that brings together those alike in every level. Run r is from `starts[r]` up to `starts[r + 1]`. */
export interface Runs {
  order: Int32Array;
  starts: number[];
}

/** Each row's level, which is less than `levels`. */
export interface Key {
  levels: number;
  levelOfRow: Uint16Array;
}

const MOST_LEVELS = 1 << 16;

/** Joins keys for as long as they fit in one, since each sort jumps about the whole file. */
function joined(keys: readonly Key[]): Key[] {
  const found: Key[] = [];
  for (const { levels, levelOfRow } of keys) {
    const last = found.at(-1);
    if (!last || last.levels * levels > MOST_LEVELS) {
      found.push({ levels, levelOfRow: levelOfRow.slice() });
      continue;
    }
    const own = last.levelOfRow;
    for (let row = 0; row < own.length; row++) own[row] = own[row] * levels + levelOfRow[row];
    last.levels *= levels;
  }
  return found;
}

function sortBy(order: Int32Array, { levels, levelOfRow }: Key): Int32Array {
  const next = new Int32Array(levels + 1);
  for (let at = 0; at < order.length; at++) next[levelOfRow[order[at]] + 1]++;
  for (let level = 1; level < next.length; level++) next[level] += next[level - 1];
  const sorted = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) sorted[next[levelOfRow[order[at]]]++] = order[at];
  return sorted;
}

export function sortIntoRuns(complete: Uint8Array, keys: readonly Key[]): Runs {
  const factors = joined(keys);
  const rows = new Int32Array(complete.length);
  let count = 0;
  for (let row = 0; row < complete.length; row++) if (complete[row]) rows[count++] = row;
  const order = factors.reduce(sortBy, rows.subarray(0, count));

  const differs = new Uint8Array(count);
  for (const { levelOfRow } of factors)
    for (let at = 1; at < count; at++)
      if (levelOfRow[order[at]] !== levelOfRow[order[at - 1]]) differs[at] = 1;
  const starts: number[] = [];
  for (let at = 0, last = -Infinity; at < count; at++)
    if (differs[at] || at - last >= LONGEST_RUN) starts.push((last = at));
  return { order, starts: [...starts, count] };
}

export function inOrder({ order }: Runs, values: ArrayLike<number>): Float64Array {
  const sorted = new Float64Array(order.length);
  for (let at = 0; at < order.length; at++) sorted[at] = values[order[at]];
  return sorted;
}

/** Of a run's factors with the values from `from` on. Two sums hide the wait for each addition. */
export function runProduct(factors: Float64Array, values: Float64Array, from: number, count: number): number {
  let even = 0;
  let odd = count % 2 === 1 ? factors[count - 1] * values[from + count - 1] : 0;
  for (let at = 1; at < count; at += 2) {
    even += factors[at - 1] * values[from + at - 1];
    odd += factors[at] * values[from + at];
  }
  return even + odd;
}
