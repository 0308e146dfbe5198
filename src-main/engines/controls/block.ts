/** Few enough rows to stay in the processor's cache. */
export const BLOCK_ROWS = 512;

/** One entry of each row of a block. A number always falls in one column, where a level picks its own. */
export interface Slot {
  entries: Float64Array;
  columns: Int32Array;
  isFixed: boolean;
}

export function blockColumn(): Float64Array {
  return new Float64Array(BLOCK_ROWS);
}

/** Without a column, it is a level's. */
export function slotOf(column?: number): Slot {
  return {
    entries: blockColumn(),
    columns: new Int32Array(BLOCK_ROWS).fill(column ?? 0),
    isFixed: column !== undefined,
  };
}

// These work down one slot at a time, which is several times quicker than along one row at a time.

export function multiply(
  slots: readonly Slot[],
  count: number,
  coefficients: Float64Array,
  products: Float64Array,
): void {
  products.fill(0);
  for (const { entries, columns } of slots)
    for (let at = 0; at < count; at++) products[at] += entries[at] * coefficients[columns[at]];
}

function dotOver(count: number, one: Float64Array, other: Float64Array): number {
  let even = 0;
  let odd = 0;
  let at = 0;
  for (; at + 1 < count; at += 2) {
    even += one[at] * other[at];
    odd += one[at + 1] * other[at + 1];
  }
  return even + odd + (at < count ? one[at] * other[at] : 0);
}

function scatter(
  { entries, columns }: Slot,
  count: number,
  factors: Float64Array,
  sums: Float64Array,
  starts: Int32Array,
): void {
  for (let at = 0; at < count; at++) sums[starts[at] + columns[at]] += factors[at] * entries[at];
}

const NO_OFFSET = new Int32Array(BLOCK_ROWS);

/** Adds each row, times its factor, to `sums` from its own start onwards. */
export function addRows(
  slots: readonly Slot[],
  count: number,
  factors: Float64Array,
  sums: Float64Array,
  starts = NO_OFFSET,
): void {
  for (const slot of slots)
    if (slot.isFixed && starts === NO_OFFSET) sums[slot.columns[0]] += dotOver(count, factors, slot.entries);
    else scatter(slot, count, factors, sums, starts);
}

const [SCALED, STARTS] = [blockColumn(), new Int32Array(BLOCK_ROWS)];

/** Adds each row's cross-products, times its factor, to a lower triangle. The slots are in rising order of column. */
export function addSquares(
  slots: readonly Slot[],
  count: number,
  factors: Float64Array,
  matrix: Float64Array,
): void {
  const size = Math.sqrt(matrix.length);
  slots.forEach(({ entries, columns, isFixed }, place) => {
    for (let at = 0; at < count; at++) {
      SCALED[at] = factors[at] * entries[at];
      STARTS[at] = columns[at] * size;
    }
    const earlier = slots.slice(0, place + 1);
    if (isFixed) addRows(earlier, count, SCALED, matrix.subarray(STARTS[0]));
    else addRows(earlier, count, SCALED, matrix, STARTS);
  });
}
