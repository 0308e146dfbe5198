import { logit } from '../../stats/distributions';
import type { LabelCount } from '../../../../engines/cases';
import type { FairnessPool } from '../pool';
import type { CurveModel } from './curve-model';

/** Cells of one profile and prediction whose scores are too close for a curve to tell apart. */
export interface Stratum {
  profile: number;
  predicted: 0 | 1;
  /** The mean over its rows of the clipped score. */
  probability: number;
  rows: number;
  labelled: number;
  positives: number;
}

interface Strata {
  /** In order of profile. */
  strata: Stratum[];
  stratumOfCell: Int32Array;
}

/** Beyond this many strata the bands of log odds are widened, so that thousands of profiles stay affordable. */
const MOST_STRATA = 3000;
const WIDEST_BAND = 2;

export function clipped(probability: number, clip: number): number {
  return Math.min(Math.max(probability, clip), 1 - clip);
}

export function stratify(
  pool: FairnessPool,
  labels: readonly LabelCount[],
  { clip, resolution }: Pick<CurveModel, 'clip' | 'resolution'>,
): Stratum[] {
  let merged = mergeCells(pool, clip, resolution);
  for (let width = 2 * resolution; merged.strata.length > MOST_STRATA && width <= WIDEST_BAND; width *= 2) {
    merged = mergeCells(pool, clip, width);
  }
  for (const { cell, outcome, count } of labels) {
    const stratum = merged.strata[merged.stratumOfCell[cell]];
    stratum.labelled += count;
    stratum.positives += outcome * count;
  }
  return merged.strata;
}

/** More than the bands that fit between any two clipped scores. */
const BANDS = 256;

function mergeCells({ cells }: FairnessPool, clip: number, width: number): Strata {
  const strata: Stratum[] = [];
  const stratumOfKey = new Map<number, number>();
  const stratumOfCell = new Int32Array(cells.length);
  cells.forEach(({ profile, predicted, rows, probability: raw }, cell) => {
    const probability = clipped(raw, clip);
    const key = (2 * profile + predicted) * BANDS + Math.floor(logit(probability) / width);
    const index =
      stratumOfKey.get(key) ??
      strata.push({ profile, predicted, probability, rows: 0, labelled: 0, positives: 0 }) - 1;
    stratumOfKey.set(key, index);
    stratumOfCell[cell] = index;
    const stratum = strata[index];
    stratum.rows += rows;
    stratum.probability += ((probability - stratum.probability) * rows) / stratum.rows;
  });
  return { strata, stratumOfCell };
}
