import type { Estimate } from '../../../../../shared/estimates';
import type { CalibrationCurve } from '../../../../../shared/results';
import { betaQuantile } from '../../stats/distributions';
import { summarise } from '../../../../stats/summaries';
import type { FairnessPool } from '../pool';
import { countBy, SIDES, type Count } from '../tallies';
import type { Evidence } from './evidence';

const BANDS = 12;

/** How many cells' draws a partition's curves may read. Past that, evenly spaced cells stand for the rest of a band. */
const CELL_BUDGET = 600;

/** Each group's curve over the scores at which it has rows whose outcomes can be seen. */
export function calibrationCurves(evidence: Evidence, partition: number): (CalibrationCurve | null)[] {
  const { pool, labels, posterior, unseen, analysis } = evidence;
  const { groups, groupOfProfile } = pool.population.partitions[partition];
  if (!pool.score || !posterior) return groups.map(() => null);

  const bandOfBin = bandsOf(pool);
  const keyOf = ({ profile, bin, predicted }: FairnessPool['cells'][number]): number =>
    SIDES[predicted] === unseen ? -1 : groupOfProfile[profile] * BANDS + bandOfBin[bin];
  const counts = countBy(pool, labels, groups.length * BANDS, keyOf);
  const members = counts.map((): number[] => []);
  pool.cells.forEach((cell, index) => {
    if (keyOf(cell) >= 0) members[keyOf(cell)].push(index);
  });
  const cellsPerBand = Math.ceil(CELL_BUDGET / counts.length);
  const fitted = posterior.chanceInCell;
  const chanceInCell = fitted && ((cell: number): Float64Array => fitted(cell, partition));

  return groups.map((_, group) => {
    const bands = Array.from({ length: BANDS }, (_, band) => group * BANDS + band)
      .filter((key) => counts[key].rows > 0)
      .map((key) => ({
        ...counts[key],
        cells: members[key],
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
          : jeffreys(band, analysis.level)),
      })),
      bins: bands
        .filter(({ labelled }) => labelled > 0)
        .map(({ score, rows, labelled, events }) => ({ score, rows, labelled, positives: events })),
    };
  });
}

/** Halfway between equal widths, which starve the tails of rows, and equal counts, which hide a sparse middle. */
function bandsOf(pool: FairnessPool): number[] {
  const { bins } = pool;
  if (bins.length <= BANDS) return bins.map((_, bin) => bin);
  const sizes = countBy(pool, [], bins.length, ({ bin }) => bin).map(({ rows }) => rows);
  const total = sizes.reduce((sum, size) => sum + size);
  const range = bins[bins.length - 1].high - bins[0].low;
  let below = 0;
  return bins.map(({ low, high }, bin) => {
    const rank = ((below += sizes[bin]) - sizes[bin] / 2) / total;
    const position = ((low + high) / 2 - bins[0].low) / range;
    return Math.min(BANDS - 1, Math.floor((BANDS * (rank + position)) / 2));
  });
}

function meanScore({ cells }: FairnessPool, members: readonly number[], { rows }: Count): number {
  return members.reduce((sum, cell) => sum + cells[cell].rows * cells[cell].scoreMean, 0) / rows;
}

/** At most `limit` cells with their shares of the rows: all of them, or those at evenly spaced rows in order of score. */
function spread(
  { cells }: FairnessPool,
  members: readonly number[],
  rows: number,
  limit: number,
): Map<number, number> {
  if (members.length <= limit) return new Map(members.map((cell) => [cell, cells[cell].rows / rows]));
  const shares = new Map<number, number>();
  let passed = 0;
  for (const cell of members.toSorted((a, b) => cells[a].bin - cells[b].bin)) {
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
function jeffreys({ labelled, events }: Count, level: number): Estimate {
  const [a, b] = [events + 0.5, labelled - events + 0.5];
  return {
    mean: a / (a + b),
    lower: betaQuantile((1 - level) / 2, a, b),
    upper: betaQuantile((1 + level) / 2, a, b),
  };
}
