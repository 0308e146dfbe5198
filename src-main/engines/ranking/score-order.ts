import { countBelow } from '../../stats/summaries';
import type { Binned, Cases } from '../cases';
import type { BinaryPool, Pool } from '../pool';
import { forEachCellOf } from '../weighing';

// Cells know a score only to its band. An exact AUC needs one thing more from the rows, and this file counts it.

/** The analysed rows in rising order of score. Those with equal scores have equal ranks. */
type Order = Record<'rows' | 'ranks', Int32Array>;

/** The model's and the challenger's. Null where each band holds a single score, since the cells then tell all. */
export type ScoreOrders = (Order | null)[];

/**
 * Of pairs of labelled rows in one band, one with the event and one without: half of those that the score ranks rightly
 * less half of those that it ranks wrongly. For everybody, and for each group of each partition.
 */
export interface Leads {
  overall: number;
  partitions: number[][];
  challenger?: Leads;
}

export function orderScores(cases: Cases, { pool, cellOfRow }: Binned<Pool>): ScoreOrders {
  if (cases.kind !== 'binary' || pool.kind !== 'binary') return [];
  const models = [cases, cases.challenger];
  return [pool, pool.challenger].map((own, model) => {
    const values = models[model]?.score?.values;
    return values && own?.bands.some(({ low, high }) => low < high) ? orderOf(values, cellOfRow, own) : null;
  });
}

/** A band at a time: a search among a million scores would wait for memory at every step. */
function orderOf(values: Float64Array, cellOfRow: Int32Array, { cells, bands }: BinaryPool): Order {
  const bandOfCell = Int32Array.from(cells, ({ band }) => band);
  const ends = new Int32Array(bands.length + 1);
  for (let row = 0; row < values.length; row++)
    if (cellOfRow[row] >= 0) ends[bandOfCell[cellOfRow[row]] + 1]++;
  for (let band = 1; band < ends.length; band++) ends[band] += ends[band - 1];
  const [byBand, rows, ranks, placed] = [0, 0, 0, 0].map(() => new Int32Array(ends[bands.length]));
  const scores = new Float64Array(rows.length);
  for (let row = 0; row < values.length; row++) {
    if (cellOfRow[row] < 0) continue;
    const at = ends[bandOfCell[cellOfRow[row]]]++;
    byBand[at] = row;
    scores[at] = values[row];
  }
  for (let band = 0, start = 0; band < bands.length; start = ends[band++]) {
    const sorted = scores.slice(start, ends[band]).sort();
    for (let at = start; at < ends[band]; at++) {
      const rank = start + countBelow(sorted, scores[at]);
      const place = rank + placed[rank]++;
      rows[place] = byBand[at];
      ranks[place] = rank;
    }
  }
  return { rows, ranks };
}

/** `outcomesOf` gives the outcome by row, negative where there is none. */
export function countLeads(
  binned: Binned<Pool>,
  orders: ScoreOrders,
  outcomesOf: () => ArrayLike<number>,
): Leads | undefined {
  const { pool } = binned;
  if (pool.kind !== 'binary' || orders.every((order) => order === null)) return undefined;
  const outcomes = outcomesOf();
  const [own, challenger] = [pool, pool.challenger].map(
    (each, model) => each && leadsIn({ ...binned, pool: each }, orders[model] ?? NO_ORDER, outcomes),
  );
  return own && { ...own, ...(challenger && { challenger }) };
}

const NO_ORDER: Order = { rows: new Int32Array(0), ranks: new Int32Array(0) };

function leadsIn(binned: Binned<BinaryPool>, { rows, ranks }: Order, outcomes: ArrayLike<number>): Leads {
  const { cells, population, score } = binned.pool;
  // Each group's rows so far in the present band, by outcome: those with a lower score, and those with the same.
  const splits = [{ groups: ['All'], groupOfProfile: [] }, ...population.partitions].map(
    ({ groups, groupOfProfile }) => ({
      groupOfProfile: Int32Array.from(
        { length: population.profiles },
        (_, profile) => groupOfProfile.at(profile) ?? 0,
      ),
      seen: groups.map(() => ({ band: -1, rank: -1, lower: [0, 0], tied: [0, 0], lead: 0 })),
    }),
  );
  let [rank, outcome] = [0, 0];
  const count = (cell: number, mass: number): void => {
    const { profile, band } = cells[cell];
    for (const { groupOfProfile, seen } of splits) {
      const own = seen[groupOfProfile[profile]];
      if (own.rank !== rank) {
        for (let each = 0; each < 2; each++) {
          own.lower[each] = own.band === band ? own.lower[each] + own.tied[each] : 0;
          own.tied[each] = 0;
        }
        own.band = band;
        own.rank = rank;
      }
      own.lead += (outcome - 0.5) * mass * own.lower[1 - outcome];
      own.tied[outcome] += mass;
    }
  };
  for (let place = 0; place < rows.length; place++) {
    rank = ranks[place];
    outcome = outcomes[rows[place]];
    if (outcome >= 0) forEachCellOf(binned, rows[place], count);
  }
  const [[overall], ...partitions] = splits.map(({ seen }) =>
    seen.map(({ lead }) => (score?.reversed ? 0 - lead : lead)),
  );
  return { overall, partitions };
}
