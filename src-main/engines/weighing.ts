import { square } from '../stats/elementary';
import { UNMEASURED, withProbabilities } from './binning';
import type { BinaryCases, Binned, Cases, LabelCount, Origin, Sampled } from './cases';
import type { BinaryPool, Cell, Pool } from './pool';
import { summariseProxies } from './proxies/readings';

/** How much of each row a binning's cells hold, where that is not one whole person in one cell. */
export interface Weighing extends Pick<Cases, 'frequency' | 'weight'> {
  /** Masses are multiples of one over this, so that their sums are exact, and the same in any order. */
  grain: number;
  /** A row's cell for each option is at `cellOfRow[row] * options + option` in `siblings`. */
  proxy?: Pick<NonNullable<Cases['proxy']>, 'options' | 'shares' | 'siblings'>;
}

const FINEST_GRAIN = 0x1_0000_0000;

/** Visits the cells that hold a row: one, unless its group is proxied. */
export function forEachCellOf(
  { cellOfRow, weighing }: Binned<unknown>,
  row: number,
  visit: (cell: number, mass: number, sampled?: Sampled) => void,
): void {
  if (!weighing) return visit(cellOfRow[row], 1);
  const { frequency, weight, proxy, grain } = weighing;
  const times = frequency ? frequency[row] : 1;
  const options = proxy?.options ?? 1;
  for (let option = 0; option < options; option++) {
    const share = proxy ? proxy.shares[row * options + option] : 1;
    if (share === 0) continue;
    const cell = proxy ? proxy.siblings[cellOfRow[row] * options + option] : cellOfRow[row];
    if (!weight) {
      visit(cell, times * share);
      continue;
    }
    const mass = Math.max(1, Math.round(share * weight[row] * grain)) / grain;
    visit(cell, times * mass, { people: times * share, squares: (times * square(mass)) / share });
  }
}

function addSampled(total: { sampled?: Sampled }, { people, squares }: Sampled, sign = 1): void {
  total.sampled ??= { people: 0, squares: 0 };
  total.sampled.people += sign * people;
  total.sampled.squares += sign * squares;
}

/** More than the classes that a file may have. */
const OUTCOMES = 1 << 15;
const ORIGINS: readonly Origin[] = ['chosen', 'random', 'supplied'];

/** Counts outcomes by cell, each row for as much as it weighs. */
export class LabelCounter {
  private readonly counts = new Map<number, LabelCount>();

  constructor(
    private readonly binned: Binned<unknown>,
    counted: readonly LabelCount[] = [],
  ) {
    for (const { cell, outcome, origin, count, sampled } of counted)
      this.put(cell, outcome, origin, count, sampled);
  }

  /** A sign of -1 takes back what was added. */
  add(row: number, outcome: number, origin: Origin, sign = 1): void {
    if (!this.binned.weighing) return this.put(this.binned.cellOfRow[row], outcome, origin, sign);
    forEachCellOf(this.binned, row, (cell, mass, sampled) =>
      this.put(cell, outcome, origin, mass, sampled, sign),
    );
  }

  /** Sorted, so that results depend on which labels there are and not on the order in which they came. */
  labels(): LabelCount[] {
    return [...this.counts].sort(([a], [b]) => a - b).flatMap(([, label]) => (label.count > 0 ? label : []));
  }

  private put(
    cell: number,
    outcome: number,
    origin: Origin,
    mass: number,
    sampled?: Sampled,
    sign = 1,
  ): void {
    const key = (cell * OUTCOMES + outcome) * ORIGINS.length + ORIGINS.indexOf(origin);
    let label = this.counts.get(key);
    if (!label) this.counts.set(key, (label = { cell, outcome, origin, count: 0 }));
    label.count += sign * mass;
    if (sampled) addSampled(label, sampled, sign);
  }
}

/**
 * The queue deals whole rows, and figures need them weighted and shared among their proxied groups. This turns the
 * queue's cells into those of the figures.
 */
export function weighCells(plain: Binned<Pool>, cases: Cases): Binned<Pool> {
  const { frequency, weight } = cases;
  const { pool } = plain;
  if (pool.kind !== 'binary' || cases.kind !== 'binary' || !(weight ?? cases.proxy)) return plain;
  const people = pool.cells.reduce((sum, { rows }) => sum + rows, 0);
  let grain = FINEST_GRAIN;
  while (2 * grain * people > Number.MAX_SAFE_INTEGER) grain /= 2;
  const { twins, cellOfRow, proxy } = withSiblings(pool, plain.cellOfRow, cases);
  const binned = { pool, cellOfRow, weighing: { frequency, weight, proxy, grain } };

  const weigh = <Own extends BinaryPool>(model: Own, own: BinaryCases): Own => {
    const cells = twins.map(({ of, profile }): Cell => ({ ...model.cells[of], ...UNMEASURED, profile }));
    for (let row = 0; row < cellOfRow.length; row++) {
      if (cellOfRow[row] < 0) continue;
      forEachCellOf(binned, row, (at, mass, sampled) => {
        const cell = cells[at];
        // West's weighted update of a mean and its sum of squares.
        const distance = (own.score?.values[row] ?? 0) - cell.scoreMean;
        const share = mass / (cell.rows + mass);
        cell.scoreSumOfSquares += square(distance) * cell.rows * share;
        cell.scoreMean += distance * share;
        cell.rows += mass;
        if (sampled) addSampled(cell, sampled);
      });
    }
    return withProbabilities({ ...model, cells, ...(proxy && { proxies: summariseProxies(own) }) });
  };
  const { score } = cases;
  const passed =
    proxy &&
    score &&
    cases.recordedDecisions &&
    cases.predicted.map((_, row) => Number(score.values[row] >= score.threshold !== score.reversed));
  const scoreProxies = passed ? summariseProxies({ ...cases, predicted: passed }) : undefined;
  const challenger = pool.challenger && weigh(pool.challenger, { ...cases, ...cases.challenger });
  return {
    ...binned,
    pool: { ...weigh(pool, cases), ...(scoreProxies && { scoreProxies }), ...(challenger && { challenger }) },
  };
}

/** A cell like one of the queue's, in a profile of its own. */
type Twin = Record<'of' | 'profile', number>;

/** Gives each cell a twin in every profile that one of its rows may have. */
function withSiblings(
  pool: BinaryPool,
  cellOfRow: Int32Array,
  { proxy }: Cases,
): Pick<Weighing, 'proxy'> & { twins: Twin[]; cellOfRow: Int32Array } {
  const own = pool.cells.map(({ profile }, of) => ({ of, profile }));
  if (!proxy) return { twins: own, cellOfRow };
  const { options, shares } = proxy;
  const isUsed = new Uint8Array(own.length * options);
  for (let row = 0; row < cellOfRow.length; row++)
    for (let option = 0; cellOfRow[row] >= 0 && option < options; option++)
      if (shares[row * options + option] > 0) isUsed[cellOfRow[row] * options + option] = 1;

  const models = pool.challenger ? [pool, pool.challenger] : [pool];
  const marks = own.map(({ of }) =>
    models.flatMap(({ cells }) => [cells[of].predicted, cells[of].band, cells[of].bin]),
  );
  const keyOf = ({ of, profile }: Twin): string => `${profile} ${String(marks[of])}`;
  const siblingsOf = ({ of, profile }: Twin): Twin[] =>
    Array.from(proxy.siblings.subarray(profile * options, (profile + 1) * options), (other) => ({
      of,
      profile: other,
    }));
  const used = own.flatMap(siblingsOf).filter((_, at) => isUsed[at]);
  const twins = [...new Map(used.map((twin) => [keyOf(twin), twin])).values()].sort((a, b) =>
    marks[a.of].reduce((order, mark, at) => order || mark - marks[b.of][at], a.profile - b.profile),
  );
  const cellOfKey = new Map(twins.map((twin, cell) => [keyOf(twin), cell]));
  const find = (twin: Twin): number => cellOfKey.get(keyOf(twin)) ?? -1;
  const moved = own.map(find);
  return {
    twins,
    cellOfRow: cellOfRow.map((cell) => (cell < 0 ? -1 : moved[cell])),
    proxy: { options, shares, siblings: Int32Array.from(twins.flatMap(siblingsOf), find) },
  };
}
