import type { Assessment } from '../../../shared/assessment';
import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { Fit } from '../estimators/estimators';
import { predictionWord } from '../figures/unavailable';

type Figures = Omit<Assessment, 'edition' | 'warnings'>;

const FEW_LABELS = 30;
/** The reader is told once noise alone could make this share of the estimate. */
const NOTABLE_FLOOR = 0.25;
/** With ten bins and fewer labels than this, noise adds some two points or more to a slice's ECE. */
const LABELS_FOR_ECE = 1000;
/** Confidence is extreme when this share of the rows state more than `NEAR_CERTAIN`. */
const EXTREME_SHARE = 0.8;
const NEAR_CERTAIN = 0.99;
const LABELS_FOR_EXTREMES = 100;

function eceBias({ ece, eceNoiseFloor, classes, attributes }: Figures): Warning | null {
  if (!ece || eceNoiseFloor === null) return null;
  if (eceNoiseFloor >= NOTABLE_FLOOR * ece.mean)
    return warn('eceNoise', { floor: eceNoiseFloor, ece: ece.mean });
  const slices = [...classes, ...attributes.flatMap(({ groups }) => groups)];
  return slices.every(({ rows, labelled }) => rows === 0 || labelled >= LABELS_FOR_ECE)
    ? null
    : warn('sliceEceNoise', {});
}

function isThin({ labelled, rows }: Pick<Figures, 'labelled' | 'rows'>): boolean {
  return labelled < Math.min(rows, FEW_LABELS);
}

function fewLabels(figures: Figures): Warning | null {
  if (isThin(figures)) return warn('thinPool', { labelled: figures.labelled });
  const thin = figures.classes.filter(isThin).length;
  return thin === 0
    ? null
    : warn('thinClasses', { thin, classes: figures.classes.length, fewest: FEW_LABELS });
}

/** The uniform prior takes no notice of the stated confidence, and a binary audit has a warning of its own. */
function extremeConfidence({ pool }: Fit, { rows, labelled, prior }: Figures): Warning | null {
  if (pool.kind === 'binary' || prior === 'uniform' || labelled >= Math.min(rows, LABELS_FOR_EXTREMES))
    return null;
  const share =
    pool.cells.reduce((sum, cell) => sum + (cell.confidence > NEAR_CERTAIN ? cell.rows : 0), 0) / rows;
  return share < EXTREME_SHARE
    ? null
    : warn('extremeConfidence', { above: NEAR_CERTAIN, share, labels: LABELS_FOR_EXTREMES });
}

export function assessmentWarnings(fit: Fit, figures: Figures): Warning[] {
  const { pool } = fit;
  const oneSided =
    pool.kind === 'binary' && pool.unobservable
      ? warn('oneSideAssessed', { prediction: predictionWord(pool.unobservable, pool.favourable) })
      : null;
  return [oneSided, extremeConfidence(fit, figures), fewLabels(figures), eceBias(figures)].filter(
    (warning) => warning !== null,
  );
}
