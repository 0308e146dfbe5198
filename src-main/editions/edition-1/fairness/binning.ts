import { logistic, logit } from '../stats/distributions';
import { countBelow } from '../../../stats/summaries';
import type { BinaryCases, Binned } from '../../../engines/cases';
import type { FairnessCell, FairnessPool, ScoreBin } from './pool';
import { cutScores } from './score-bins';

/** Sorts the analysed rows into cells. Nothing in the pool depends on the order of the rows. */
export function binFairnessCases(cases: BinaryCases): Binned<FairnessPool> {
  const { score, population, recordedDecisions, favourable, unobservable } = cases;
  const bins = score
    ? cutScores(analysedScores(score.values, cases.profileOfRow).sort(), score.scale, score.threshold)
    : [{ low: 0, high: 0 }];
  const { cells, cellOfRow } = placeInCells(cases, bins);
  if (score) measureScores(cells, cellOfRow, score.values, bins);
  const pool = withProbabilities({
    population,
    score: score && { scale: score.scale, threshold: score.threshold, reversed: score.reversed },
    recordedDecisions,
    favourable,
    unobservable,
    bins,
    cells,
  });
  return { pool, cellOfRow };
}

/**
 * The pool as it would be if predictions followed another threshold, which must not fall inside a bin. The cells keep
 * their order, so labels carry over; two that differed only in a recorded decision become twins.
 */
export function withThreshold(pool: FairnessPool, threshold: number): FairnessPool {
  if (!pool.score) return pool;
  const { reversed } = pool.score;
  return withProbabilities({
    ...pool,
    score: { ...pool.score, threshold },
    recordedDecisions: false,
    cells: pool.cells.map((cell) => ({
      ...cell,
      predicted: pool.bins[cell.bin].low < threshold === reversed ? 1 : 0,
    })),
  });
}

function analysedScores(values: Float64Array, profileOfRow: Int32Array): Float64Array {
  const scores = new Float64Array(values.length);
  let count = 0;
  // Adding 0 turns -0 into 0, which JSON could not tell apart.
  for (let row = 0; row < values.length; row++) if (profileOfRow[row] >= 0) scores[count++] = values[row] + 0;
  return scores.subarray(0, count);
}

function placeInCells(
  { score, predicted, profileOfRow, population }: BinaryCases,
  bins: readonly ScoreBin[],
): { cells: FairnessCell[]; cellOfRow: Int32Array } {
  const highs = Float64Array.from(bins, ({ high }) => high);
  const cellOfRow = new Int32Array(profileOfRow.length).fill(-1);
  const rowsOfKey = new Int32Array(population.profiles * bins.length * 2);
  for (let row = 0; row < cellOfRow.length; row++) {
    if (profileOfRow[row] < 0) continue;
    const bin = score ? countBelow(highs, score.values[row]) : 0;
    cellOfRow[row] = (profileOfRow[row] * bins.length + bin) * 2 + predicted[row];
    rowsOfKey[cellOfRow[row]]++;
  }
  const cells: FairnessCell[] = [];
  const cellOfKey = rowsOfKey.map((rows, key) => {
    if (rows === 0) return -1;
    cells.push({
      profile: Math.floor((key >> 1) / bins.length),
      bin: (key >> 1) % bins.length,
      predicted: key & 1 ? 1 : 0,
      rows,
      probability: 0.5,
      scoreMean: 0,
      scoreSumOfSquares: 0,
    });
    return cells.length - 1;
  });
  for (let row = 0; row < cellOfRow.length; row++) {
    if (cellOfRow[row] >= 0) cellOfRow[row] = cellOfKey[cellOfRow[row]];
  }
  return { cells, cellOfRow };
}

/** Sums of multiples of 2^-28 between 0 and 1 are exact up to 33 million rows, and so the same in any order. */
const GRAIN = 2 ** 28;

function measureScores(
  cells: readonly FairnessCell[],
  cellOfRow: Int32Array,
  values: Float64Array,
  bins: readonly ScoreBin[],
): void {
  const lows = Float64Array.from(cells, ({ bin }) => bins[bin].low);
  const widths = Float64Array.from(cells, ({ bin }) => bins[bin].high - bins[bin].low);
  const sums = new Float64Array(cells.length);
  const squares = new Float64Array(cells.length);
  for (let row = 0; row < cellOfRow.length; row++) {
    const cell = cellOfRow[row];
    if (cell < 0 || widths[cell] === 0) continue;
    const position = (values[row] - lows[cell]) / widths[cell];
    sums[cell] += Math.floor(position * GRAIN + 0.5) / GRAIN;
    squares[cell] += Math.floor(position * position * GRAIN + 0.5) / GRAIN;
  }
  cells.forEach((cell, index) => {
    const spread = cell.rows > 1 ? Math.max(0, squares[index] - sums[index] ** 2 / cell.rows) : 0;
    cell.scoreMean = lows[index] + (widths[index] * sums[index]) / cell.rows;
    cell.scoreSumOfSquares = spread * widths[index] ** 2;
  });
}

function withProbabilities(pool: FairnessPool): FairnessPool {
  if (!pool.score) return pool;
  const { scale, threshold, reversed } = pool.score;
  const mapped = scale === 'points' ? mapPoints(pool, threshold) : null;
  const cells = pool.cells.map((cell) => {
    const rising = mapped ? mapped[cell.bin] : cell.scoreMean;
    return { ...cell, probability: reversed ? 1 - rising : rising };
  });
  return { ...pool, cells };
}

/** Each bin's mid-rank, shifted on the logit scale so that the threshold's rank falls at one half. */
function mapPoints({ bins, cells }: FairnessPool, threshold: number): number[] {
  const sizes = bins.map(() => 0);
  for (const { bin, rows } of cells) sizes[bin] += rows;
  let total = 0;
  const midRanks = sizes.map((size) => (total += size) - size / 2);
  const below = sizes.reduce((sum, size, bin) => (bins[bin].low < threshold ? sum + size : sum), 0);
  // A threshold beyond every score is put a quarter of a row beyond, so that the shift is finite.
  const shift = logit(Math.min(Math.max(below, 0.25), total - 0.25) / total);
  return midRanks.map((rank) => logistic(logit(rank / total) - shift));
}
