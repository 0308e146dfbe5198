import { logit } from '../../../stats/elementary';
import { countByCell, type CellCounts, type Sample } from '../../input';
import type { BinaryPool } from '../../pool';
import { asEvidence } from '../../weights';
import { pointOf, type CurveModel, type Point } from './model';

/** Cells of one profile and prediction whose scores are too close for a curve to tell apart, at their rows' mean. */
export interface Stratum extends Required<Point> {
  rows: number;
  labelled: number;
  positives: number;
  cells: number[];
}

/** Beyond this many strata the bands of log odds are widened, so that thousands of profiles stay affordable. */
const MOST_STRATA = 3000;
const WIDEST_BAND = 2;

/** In order of profile. */
export function stratify(
  sample: Sample<BinaryPool>,
  model: Pick<CurveModel, 'clip' | 'resolution' | 'pointOf'>,
): Stratum[] {
  const { resolution } = model;
  const counts = countByCell(asEvidence(sample));
  const points = sample.pool.cells.map((_, cell) => pointOf(model, sample.pool, cell));
  let strata = mergeCells(sample.pool, counts, points, resolution);
  for (let width = 2 * resolution; strata.length > MOST_STRATA && width <= WIDEST_BAND; width *= 2) {
    strata = mergeCells(sample.pool, counts, points, width);
  }
  return strata.sort((a, b) => a.profile - b.profile);
}

/** More than the bands that fit between any two clipped scores. */
const BANDS = 256;

function mergeCells(
  { cells }: BinaryPool,
  { labelled, correct }: CellCounts,
  points: readonly Point[],
  width: number,
): Stratum[] {
  const strata = new Map<number, Stratum>();
  points.forEach(({ profile, predicted, probability, lead = 0 }, cell) => {
    const { rows } = cells[cell];
    const band = (2 * profile + predicted) * BANDS + Math.floor(logit(probability) / width);
    const key = band * BANDS + Math.floor(lead / width);
    const stratum = strata.get(key) ?? {
      profile,
      predicted,
      probability,
      lead,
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
    stratum.lead += ((lead - stratum.lead) * rows) / stratum.rows;
  });
  return [...strata.values()];
}
