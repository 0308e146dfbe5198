import { BINARY_OUTCOMES } from '../../shared/trail';
import { logistic, logit, square } from '../stats/elementary';
import { countBelow } from '../stats/summaries';
import type { BinaryCases, Binned, Cases, ClassCases } from './cases';
import { binWithChallenger } from './challenger/cells';
import { statesConfidence, type BinaryPool, type Cell, type Pool, type ScoreBand } from './pool';
import type { BinningRules } from './rules';
import { cutScores } from './score-bands';

/** 1 - 0.7 is a hair above 0.3, yet belongs in the bin that ends there. */
const ROUNDING = 1e-9;

/** Sorts the analysed rows into cells. Nothing in the pool depends on the order of the rows. */
export function binCases(cases: Cases, bins: number, rules: BinningRules): Binned<Pool> {
  return binWithChallenger(cases, (own, keyOfRow) => binOneModel(own, bins, rules, keyOfRow));
}

/** `keyOfRow` cuts finer than the model's own cells, and puts the cells in its order. */
function binOneModel(cases: Cases, bins: number, rules: BinningRules, keyOfRow?: Float64Array): Binned<Pool> {
  const design = cases.kind === 'binary' ? binaryDesign(cases, rules) : classDesign(cases, rules);
  const scores = cases.kind === 'binary' ? (cases.score?.values ?? null) : cases.confidence;
  const { population, profileOfRow, predicted, frequency } = cases;
  const highs = Float64Array.from(design.bands, ({ high }) => high);
  const states = statesConfidence(design);

  const found: Cell[] = [];
  const cellOfKey = new Map<number, number>();
  const cellOfRow = new Int32Array(profileOfRow.length).fill(-1);
  for (let row = 0; row < cellOfRow.length; row++) {
    const profile = profileOfRow[row];
    if (profile < 0) continue;
    const band = scores ? countBelow(highs, scores[row]) : 0;
    const confidence = scores && states ? confidenceOf(design, predicted[row], scores[row]) : 0.5;
    const bin = Math.min(bins - 1, Math.max(0, Math.ceil(confidence * bins - ROUNDING) - 1));
    const key =
      keyOfRow?.[row] ??
      ((profile * design.classes.length + predicted[row]) * highs.length + band) * bins + bin;
    let cell = cellOfKey.get(key);
    if (cell === undefined) {
      cell = found.push({ profile, predicted: predicted[row], band, bin, ...UNMEASURED }) - 1;
      cellOfKey.set(key, cell);
    }
    found[cell].rows += frequency ? frequency[row] : 1;
    cellOfRow[row] = cell;
  }

  const order = [...cellOfKey].sort(([a], [b]) => a - b).map(([, cell]) => cell);
  const renumbered = new Int32Array(order.length);
  order.forEach((cell, place) => (renumbered[cell] = place));
  for (let row = 0; row < cellOfRow.length; row++)
    if (cellOfRow[row] >= 0) cellOfRow[row] = renumbered[cellOfRow[row]];
  const cells = order.map((cell) => found[cell]);
  if (scores) measureScores(cells, cellOfRow, scores, design.bands, frequency);
  const people = frequency?.reduce((sum, count) => sum + count) ?? cellOfRow.length;
  const excluded = cells.reduce((rest, { rows }) => rest - rows, people);
  const pool = withProbabilities({ ...design, population, excluded, bins, cells });
  return { pool, cellOfRow, ...(frequency && { weighing: { frequency, grain: 1 } }) };
}

export const UNMEASURED = { rows: 0, probability: 0.5, confidence: 0.5, scoreMean: 0, scoreSumOfSquares: 0 };

type Unbinned<Own> = Own extends Pool ? Omit<Own, 'population' | 'excluded' | 'bins' | 'cells'> : never;

function binaryDesign(cases: BinaryCases, rules: BinningRules): Unbinned<Pool> {
  const { kind, score, recordedDecisions, favourable, unobservable, profileOfRow } = cases;
  const design = {
    kind,
    classes: [...BINARY_OUTCOMES],
    rivals: [[], []],
    recordedDecisions,
    favourable,
    unobservable,
  };
  if (!score) return { ...design, score, bands: [{ low: 0, high: 0 }] };
  const { values, scale, threshold, reversed, tiers } = score;
  const analysed = new Float64Array(values.length);
  let count = 0;
  // Adding 0 turns -0 into 0, which JSON could not tell apart.
  for (let row = 0; row < values.length; row++)
    if (profileOfRow[row] >= 0) analysed[count++] = values[row] + 0;
  const sorted = analysed.subarray(0, count).sort();
  const cuts = [threshold, ...(tiers?.cuts ?? [])];
  const bands = cutScores(sorted, scale, cuts, rules, quantilesOfPeople(sorted, values, cases));
  return { ...design, score: { scale, threshold, reversed }, bands, ...(tiers && { tiers }) };
}

/** With frequencies, the quantiles that the file would have with a row for each person. */
function quantilesOfPeople(
  sorted: Float64Array,
  values: Float64Array,
  { frequency, profileOfRow }: Cases,
): ((share: number) => number) | undefined {
  if (!frequency) return undefined;
  const passed = new Float64Array(sorted.length);
  for (let row = 0; row < values.length; row++)
    if (profileOfRow[row] >= 0) passed[countBelow(sorted, values[row])] += frequency[row];
  for (let at = 1; at < passed.length; at++) passed[at] += passed[at - 1];
  return (share) => sorted[countBelow(passed, Math.floor(share * passed[passed.length - 1]) + 1)];
}

function classDesign(
  { kind, classes, confidence, meanProbabilities }: ClassCases,
  rules: BinningRules,
): Unbinned<Pool> {
  const rivals = classes.map((_, predicted) => {
    const stated =
      meanProbabilities?.subarray(predicted * classes.length, (predicted + 1) * classes.length) ?? [];
    const others = Array.from(stated, (share, truth) => ({ truth, share })).filter(
      ({ truth, share }) => truth !== predicted && share > 0,
    );
    const doubt = others.reduce((sum, { share }) => sum + share, 0);
    return others
      .sort((a, b) => b.share - a.share)
      .slice(0, rules.rivals)
      .map(({ truth, share }) => ({ truth, share: share / doubt }));
  });
  const highs = [...rules.confidenceCuts, 1];
  const bands = highs.map((high, band) => ({ low: highs[band - 1] ?? 0, high }));
  const score = confidence && { scale: 'probability' as const, threshold: 0, reversed: false };
  return { kind, classes, rivals, bands, score };
}

/** The stated chance of the prediction that was made. It is below a half where a decision goes against the score. */
function confidenceOf(
  { kind, score }: Pick<Pool, 'kind' | 'score'>,
  predicted: number,
  value: number,
): number {
  return kind === 'classes' || (predicted === 1) !== score?.reversed ? value : 1 - value;
}

/**
 * The pool as it would be if predictions followed another threshold, which must not fall inside a band. The cells keep
 * their order and their bins, so labels carry over and gaps can be read, but calibration cannot.
 */
export function withThreshold(pool: BinaryPool, threshold: number): BinaryPool {
  if (!pool.score) return pool;
  const { reversed } = pool.score;
  return withProbabilities({
    ...pool,
    score: { ...pool.score, threshold },
    recordedDecisions: false,
    // These were read from the predictions as they were.
    proxies: undefined,
    cells: pool.cells.map((cell) => ({
      ...cell,
      predicted: Number(pool.bands[cell.band].low < threshold === reversed),
    })),
  });
}

/** Sums of multiples of 2^-28 between 0 and 1 are exact up to 33 million rows, and so the same in any order. */
const GRAIN = 1 << 28;

function toGrain(share: number): number {
  return Math.floor(share * GRAIN + 0.5) / GRAIN;
}

function measureScores(
  cells: readonly Cell[],
  cellOfRow: Int32Array,
  values: Float64Array,
  bands: readonly ScoreBand[],
  frequency?: Float64Array,
): void {
  const lows = Float64Array.from(cells, ({ band }) => bands[band].low);
  const widths = Float64Array.from(cells, ({ band }) => bands[band].high - bands[band].low);
  const sums = new Float64Array(cells.length);
  // What rounding took from the sums, magnified and summed in the same way.
  const remainders = new Float64Array(cells.length);
  const squares = new Float64Array(cells.length);
  for (let row = 0; row < cellOfRow.length; row++) {
    const cell = cellOfRow[row];
    if (cell < 0 || widths[cell] === 0) continue;
    const position = (values[row] - lows[cell]) / widths[cell];
    const people = frequency ? frequency[row] : 1;
    sums[cell] += people * toGrain(position);
    remainders[cell] += people * toGrain((position - toGrain(position)) * GRAIN);
    squares[cell] += people * toGrain(position * position);
  }
  cells.forEach((cell, index) => {
    const spread = cell.rows > 1 ? Math.max(0, squares[index] - square(sums[index]) / cell.rows) : 0;
    cell.scoreMean = lows[index] + (widths[index] * (sums[index] + remainders[index] / GRAIN)) / cell.rows;
    cell.scoreSumOfSquares = spread * square(widths[index]);
  });
}

export function withProbabilities<Own extends Pool>(pool: Own): Own {
  if (!pool.score) return pool;
  const { scale, threshold, reversed } = pool.score;
  const mapped = scale === 'points' ? mapPoints(pool, threshold) : null;
  const cells = pool.cells.map((cell) => {
    const rising = mapped ? mapped[cell.band] : cell.scoreMean;
    const confidence = mapped ? 0.5 : confidenceOf(pool, cell.predicted, rising);
    return { ...cell, probability: reversed ? 1 - rising : rising, confidence };
  });
  return { ...pool, cells };
}

/** Each band's mid-rank, shifted on the logit scale so that the threshold's rank falls at one half. */
function mapPoints({ bands, cells }: Pool, threshold: number): number[] {
  const sizes = bands.map(() => 0);
  for (const { band, rows } of cells) sizes[band] += rows;
  let total = 0;
  const midRanks = sizes.map((size) => (total += size) - size / 2);
  const below = sizes.reduce((sum, size, band) => (bands[band].low < threshold ? sum + size : sum), 0);
  // A threshold beyond every score is put a quarter of a row beyond, so that the shift is finite.
  const shift = logit(Math.min(Math.max(below, 0.25), total - 0.25) / total);
  return midRanks.map((rank) => logistic(logit(rank / total) - shift));
}
