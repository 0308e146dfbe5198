// A published count is a sum over some cells, so whatever lies in the span of the published sums is as good as published.

/** One row of the reduced echelon form: 1 at its pivot, where every other row has 0. */
interface Row {
  pivot: number;
  values: ReadonlyMap<number, number>;
}

const ROUNDING = 1e-9;

/** The search is exponential at worst. One that runs this long is taken to have found a leak. */
const MOST_STEPS = 200_000;

function minus(values: Row['values'], times: number, other: Row['values']): Row['values'] {
  const result = new Map(values);
  for (const [cell, value] of other) {
    const left = (result.get(cell) ?? 0) - times * value;
    if (Math.abs(left) < ROUNDING) result.delete(cell);
    else result.set(cell, left);
  }
  return result;
}

/** The same rows if the sum adds nothing. Large cells are taken as pivots, which keeps the search short. */
function withSum(rows: readonly Row[], cells: readonly number[], sizes: Float64Array): readonly Row[] {
  let rest: Row['values'] = new Map(cells.map((cell) => [cell, 1]));
  for (const { pivot, values } of rows) {
    const times = rest.get(pivot);
    if (times) rest = minus(rest, times, values);
  }
  if (rest.size === 0) return rows;
  const [pivot, scale] = [...rest].reduce((best, each) => (sizes[each[0]] > sizes[best[0]] ? each : best));
  const values = new Map([...rest].map(([cell, value]) => [cell, value / scale]));
  const cleared = rows.map((row) => {
    const times = row.values.get(pivot);
    return times ? { pivot: row.pivot, values: minus(row.values, times, values) } : row;
  });
  return [...cleared, { pivot, values }];
}

/**
 * Whether the count of any set of cells, however odd, can be worked out and is under the minimum. Such a set is the sum of
 * the rows whose pivots it holds, so only rows with a small pivot need be tried, each in or out.
 */
function exposesFew(all: readonly Row[], counts: Float64Array, minimum: number): boolean {
  const rows = all
    .filter(({ pivot }) => counts[pivot] < minimum)
    .sort((a, b) => b.values.size - a.values.size);
  const lastRow = new Map(
    rows.flatMap(({ values }, index) => [...values.keys()].map((cell) => [cell, index])),
  );
  const settled = rows.map(({ values }, index) =>
    [...values.keys()].filter((cell) => lastRow.get(cell) === index),
  );
  const sum = new Float64Array(counts.length);
  let steps = 0;

  /** The count so far with the cells that no later row touches, or infinity if one of them is neither in nor out. */
  const settle = (index: number, count: number): number =>
    settled[index].reduce((total, cell) => {
      if (Math.abs(sum[cell]) < ROUNDING) return total;
      return Math.abs(sum[cell] - 1) < ROUNDING ? total + counts[cell] : Infinity;
    }, count);
  const add = (index: number, sign: number): void =>
    rows[index].values.forEach((value, cell) => (sum[cell] += sign * value));
  const search = (index: number, count: number, isEmpty: boolean): boolean => {
    if (count >= minimum) return false;
    if (index === rows.length) return !isEmpty;
    if (++steps > MOST_STEPS) return true;
    add(index, 1);
    if (search(index + 1, settle(index, count), false)) return true;
    add(index, -1);
    return search(index + 1, settle(index, count), isEmpty);
  };
  return search(0, 0, true);
}

/**
 * The sets, taken in their order, whose counts in every table can be published together. Each table has a count for each
 * cell. One that is empty throughout tells of the audit's design and of nobody in it.
 */
export function publishable<Sum extends { cells: readonly number[] }>(
  sums: readonly Sum[],
  tables: readonly Float64Array[],
  sizes: Float64Array,
  minimum: number,
): Sum[] {
  const guarded = tables.filter((counts) => counts.some((count) => count > 0));
  let published: readonly Row[] = [];
  return sums.filter(({ cells }) => {
    if (guarded.some((counts) => cells.reduce((total, cell) => total + counts[cell], 0) < minimum))
      return false;
    const rows = withSum(published, cells, sizes);
    if (rows !== published && guarded.some((counts) => exposesFew(rows, counts, minimum))) return false;
    published = rows;
    return true;
  });
}
