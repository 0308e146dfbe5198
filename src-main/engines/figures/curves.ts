import type { Estimate } from '../../../shared/estimates';
import type { CalibrationCurve } from '../../../shared/results';
import { Beta } from '../../stats/beta';
import { summarise } from '../../stats/summaries';
import { SIDES, type BinaryPool } from '../pool';
import { countBy, rowsByBand, type Count } from '../tallies';
import { squared, unweighted, worthOf } from '../weights';
import type { BinaryFit } from './group-rates';
import { around } from './quantities';

const BANDS = 12;

/** How many cells' draws a partition's curves may read. Past that, evenly spaced cells stand for the rest of a band. */
const CELL_BUDGET = 600;

/** Each group's curve over the scores at which it has rows whose outcomes can be seen. */
export function calibrationCurves(fit: BinaryFit, partition: number): (CalibrationCurve | null)[] {
  const { pool, labels, posterior, unseen, analysis } = fit;
  const { groups, groupOfProfile } = pool.population.partitions[partition];
  if (!pool.score || labels.length === 0) return groups.map(() => null);

  const merged = bandsOf(pool);
  const keyOf = ({ profile, band, predicted }: BinaryPool['cells'][number]): number =>
    SIDES[predicted] === unseen ? -1 : groupOfProfile[profile] * BANDS + merged[band];
  const counts = countBy(pool, labels, groups.length * BANDS, keyOf);
  const [heads, squares] = [unweighted(fit), squared(fit)].map((each) =>
    each === fit ? counts : countBy(each.pool, each.labels, counts.length, keyOf),
  );
  const members = counts.map((): number[] => []);
  pool.cells.forEach((cell, index) => {
    if (keyOf(cell) >= 0) members[keyOf(cell)].push(index);
  });
  const cellsPerBand = Math.ceil(CELL_BUDGET / counts.length);
  const fitted = posterior?.chanceOfEvent;
  const chanceInCell = fitted && ((cell: number): Float64Array => fitted(cell, partition));

  return groups.map((_, group) => {
    const bands = Array.from({ length: BANDS }, (_, band) => group * BANDS + band)
      .filter((key) => counts[key].rows > 0)
      .map((key) => ({
        ...counts[key],
        cells: members[key],
        heads: heads[key],
        worth: worthOf(counts[key].rows, squares[key].rows),
        score: meanScore(pool, members[key], counts[key]),
      }));
    const complete = bands.every(({ rows, labelled }) => rows === labelled);
    if (bands.length === 0 || (!chanceInCell && !complete)) return null;
    return {
      curve: bands.map((band) => ({
        score: band.score,
        ...(chanceInCell
          ? summarise(
              meanChance(spread(pool, band.cells, band.rows, cellsPerBand), chanceInCell),
              analysis.level,
            )
          : counted(band, band.worth, fit)),
      })),
      bins: bands
        .filter(({ labelled }) => labelled > 0)
        .map(({ score, heads: { rows, labelled, events } }) => ({
          score,
          rows,
          labelled,
          positives: events,
        })),
    };
  });
}

/** Halfway between equal widths, which starve the tails of rows, and equal counts, which hide a sparse middle. */
function bandsOf(pool: BinaryPool): number[] {
  const { bands } = pool;
  if (bands.length <= BANDS) return [...bands.keys()];
  const sizes = rowsByBand(pool);
  const total = sizes.reduce((sum, size) => sum + size);
  const range = bands[bands.length - 1].high - bands[0].low;
  let below = 0;
  return bands.map(({ low, high }, band) => {
    const rank = ((below += sizes[band]) - sizes[band] / 2) / total;
    const position = ((low + high) / 2 - bands[0].low) / range;
    return Math.min(BANDS - 1, Math.floor((BANDS * (rank + position)) / 2));
  });
}

function meanScore({ cells }: BinaryPool, members: readonly number[], { rows }: Count): number {
  return members.reduce((sum, cell) => sum + cells[cell].rows * cells[cell].scoreMean, 0) / rows;
}

/** At most `limit` cells with their shares of the rows: all of them, or those at evenly spaced rows in order of score. */
function spread(
  { cells }: BinaryPool,
  members: readonly number[],
  rows: number,
  limit: number,
): Map<number, number> {
  if (members.length <= limit) return new Map(members.map((cell) => [cell, cells[cell].rows / rows]));
  const shares = new Map<number, number>();
  let passed = 0;
  for (const cell of members.toSorted((a, b) => cells[a].band - cells[b].band)) {
    const before = Math.round((passed * limit) / rows);
    const hits = Math.round(((passed += cells[cell].rows) * limit) / rows) - before;
    if (hits > 0) shares.set(cell, hits / limit);
  }
  return shares;
}

function meanChance(shares: Map<number, number>, chanceInCell: (cell: number) => Float64Array): Float64Array {
  let total = new Float64Array(0);
  for (const [cell, share] of shares) {
    const chances = chanceInCell(cell);
    if (total.length === 0) total = new Float64Array(chances.length);
    for (let draw = 0; draw < total.length; draw++) total[draw] += share * chances[draw];
  }
  return total;
}

/** With every outcome known no curve is fitted, and each band speaks for itself. */
function counted({ labelled, events }: Count, worth: number, { analysis, rules }: BinaryFit): Estimate {
  const prior = rules.priors.process;
  return around(
    events / labelled,
    new Beta(events * worth + prior, (labelled - events) * worth + prior).estimate(analysis.level),
  );
}
