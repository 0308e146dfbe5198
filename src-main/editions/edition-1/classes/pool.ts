import { EvenhandError } from '../../../../shared/errors';
import type { BinaryCases, Binned, ClassCases } from '../../../engines/cases';
import type { Population } from '../../../engines/population';

/** The rows that share a predicted class, a band of confidence and a profile. Only cells that have rows are kept. */
export interface ClassCell {
  predicted: number;
  /** The bin of the reliability diagram. */
  bin: number;
  /** The bins again, but cut also at 0.99 and 0.999, where a confident model keeps most of its rows. */
  band: number;
  profile: number;
  rows: number;
  /** The mean; 0.5 for a model that states none. */
  confidence: number;
}

export interface ClassPool {
  classes: string[];
  population: Population;
  bins: number;
  hasConfidence: boolean;
  /** Rows of the file that are not analysed. */
  excluded: number;
  /** The binary prediction whose rows were left out because their outcome can never be seen. */
  unobservable: 'favourable' | 'unfavourable' | null;
  /** By predicted class: the other classes that the model thinks likeliest, with their shares of its doubt. */
  rivals: { truth: number; share: number }[][];
  /** In rising order of predicted class, then band, then profile. */
  cells: ClassCell[];
}

export interface AssessedCases extends ClassCases {
  unobservable?: 'favourable' | 'unfavourable';
}

const FINE_CUTS = [0.99, 0.999];
/** Keeps the pool small at 1,000 classes. The other classes share the remaining doubt equally. */
const MAX_RIVALS = 32;
/** 1 - 0.7 is a hair above 0.3, yet belongs in the bin that ends there. */
const ROUNDING = 1e-9;
const MAX_DENSE_KEYS = 2 ** 24;

export function binClassCases(cases: AssessedCases, bins: number): Binned<ClassPool> {
  const { predicted, confidence, profileOfRow, population, classes } = cases;
  const bands = bins + FINE_CUTS.length;
  const { profiles } = population;
  const keys = classes.length * bands * profiles;
  const dense = keys <= MAX_DENSE_KEYS ? new Int32Array(keys).fill(-1) : null;
  const sparse = new Map<number, number>();
  const found: ClassCell[] = [];
  const cellOfRow = new Int32Array(predicted.length).fill(-1);
  let excluded = 0;

  for (let row = 0; row < predicted.length; row++) {
    const profile = profileOfRow[row];
    if (profile < 0) {
      excluded++;
      continue;
    }
    const stated = confidence ? confidence[row] : 0.5;
    const bin = Math.min(bins - 1, Math.max(0, Math.ceil(stated * bins - ROUNDING) - 1));
    const band = bin + Number(stated > FINE_CUTS[0]) + Number(stated > FINE_CUTS[1]);
    const key = (predicted[row] * bands + band) * profiles + profile;
    let cell = dense ? dense[key] : (sparse.get(key) ?? -1);
    if (cell < 0) {
      cell = found.push({ predicted: predicted[row], bin, band, profile, rows: 0, confidence: 0 }) - 1;
      if (dense) dense[key] = cell;
      else sparse.set(key, cell);
    }
    found[cell].rows++;
    found[cell].confidence += stated;
    cellOfRow[row] = cell;
  }
  if (found.length === 0) {
    throw new EvenhandError(
      'bad-mapping',
      'No row is left to assess. Check the columns that hold the prediction, and the exclusions.',
    );
  }

  for (const cell of found) cell.confidence /= cell.rows;
  const pool: ClassPool = {
    classes,
    population,
    bins,
    hasConfidence: confidence !== null,
    excluded,
    unobservable: cases.unobservable ?? null,
    rivals: classes.map((_, index) => rivalsOf(cases, index)),
    cells: sortCells(found, cellOfRow),
  };
  return { pool, cellOfRow };
}

/** Renumbers `cellOfRow` to match, so that the order of the rows changes no result. */
function sortCells(found: readonly ClassCell[], cellOfRow: Int32Array): ClassCell[] {
  const sorted = found
    .map((cell, first) => ({ cell, first }))
    .sort(
      ({ cell: a }, { cell: b }) => a.predicted - b.predicted || a.band - b.band || a.profile - b.profile,
    );
  const renumbered = new Int32Array(found.length);
  sorted.forEach(({ first }, index) => (renumbered[first] = index));
  for (let row = 0; row < cellOfRow.length; row++) {
    if (cellOfRow[row] >= 0) cellOfRow[row] = renumbered[cellOfRow[row]];
  }
  return sorted.map(({ cell }) => cell);
}

function rivalsOf(
  { classes, meanProbabilities }: ClassCases,
  predicted: number,
): ClassPool['rivals'][number] {
  if (!meanProbabilities) return [];
  const others = classes
    .map((_, truth) => ({ truth, share: meanProbabilities[predicted * classes.length + truth] }))
    .filter(({ truth, share }) => truth !== predicted && share > 0);
  const doubt = others.reduce((sum, { share }) => sum + share, 0);
  return others
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_RIVALS)
    .map(({ truth, share }) => ({ truth, share: share / doubt }));
}

/**
 * A binary model as a classifier: class 0 is negative and class 1 positive. The confidence is the stated chance of
 * the prediction that was made, so it is below a half where a threshold or a recorded decision goes against the score.
 */
export function asClassCases(
  cases: BinaryCases,
  names: { negative: string; positive: string },
): AssessedCases {
  const { score, predicted, unobservable } = cases;
  const confidence =
    score?.scale === 'probability'
      ? score.values.map((value, row) => ((predicted[row] === 1) !== score.reversed ? value : 1 - value))
      : null;
  const hidden = Number(unobservable === 'positive');
  return {
    kind: 'classes',
    classes: [names.negative, names.positive],
    population: cases.population,
    profileOfRow: unobservable
      ? cases.profileOfRow.map((profile, row) => (predicted[row] === hidden ? -1 : profile))
      : cases.profileOfRow,
    predicted: Uint16Array.from(predicted),
    confidence,
    meanProbabilities: null,
    outcome: cases.outcome,
    ...(unobservable && { unobservable: unobservable === cases.favourable ? 'favourable' : 'unfavourable' }),
  };
}
