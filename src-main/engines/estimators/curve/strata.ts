import { logit } from '../../../stats/elementary';
import { countByCell, type CellCounts, type Sample } from '../../input';
import type { BinaryPool } from '../../pool';
import type { CurveModel } from './model';

/** Cells of one profile and prediction whose scores are too close for a curve to tell apart. */
export interface Stratum {
  profile: number;
  predicted: number;
  /** The mean over its rows of the clipped score. */
  probability: number;
  rows: number;
  labelled: number;
  positives: number;
  cells: number[];
}

/** Beyond this many strata the bands of log odds are widened, so that thousands of profiles stay affordable. */
const MOST_STRATA = 3000;
const WIDEST_BAND = 2;

export function clipped(probability: number, clip: number): number {
  return Math.min(Math.max(probability, clip), 1 - clip);
}

/** In order of profile. */
export function stratify(
  sample: Sample<BinaryPool>,
  { clip, resolution }: Pick<CurveModel, 'clip' | 'resolution'>,
): Stratum[] {
  const counts = countByCell(sample);
  let strata = mergeCells(sample.pool, counts, clip, resolution);
  for (let width = 2 * resolution; strata.length > MOST_STRATA && width <= WIDEST_BAND; width *= 2) {
    strata = mergeCells(sample.pool, counts, clip, width);
  }
  return strata;
}

/** More than the bands that fit between any two clipped scores. */
const BANDS = 256;

function mergeCells(
  { cells }: BinaryPool,
  { labelled, correct }: CellCounts,
  clip: number,
  width: number,
): Stratum[] {
  const strata = new Map<number, Stratum>();
  cells.forEach(({ profile, predicted, rows, probability: raw }, cell) => {
    const probability = clipped(raw, clip);
    const key = (2 * profile + predicted) * BANDS + Math.floor(logit(probability) / width);
    const stratum = strata.get(key) ?? {
      profile,
      predicted,
      probability,
      rows: 0,
      labelled: 0,
      positives: 0,
      cells: [],
    };
    strata.set(key, stratum);
    stratum.cells.push(cell);
    stratum.rows += rows;
    stratum.labelled += labelled[cell];
    stratum.positives += predicted ? correct[cell] : labelled[cell] - correct[cell];
    stratum.probability += ((probability - stratum.probability) * rows) / stratum.rows;
  });
  return [...strata.values()];
}
