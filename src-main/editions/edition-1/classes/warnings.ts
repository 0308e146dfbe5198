import { formatPercent } from '../wording';
import type { Evidence } from './posterior/evidence';
import type { Assessment, Warning } from '../types';

type Figures = Omit<Assessment, 'warnings'>;

const FEW_LABELS = 30;
/** The reader is told once noise alone could make this share of the estimate. */
const NOTABLE_FLOOR = 0.25;
/** With ten bins and fewer labels than this, noise adds some two points or more to a slice's ECE. */
const LABELS_FOR_ECE = 1000;
/** Confidence is extreme when this share of the rows state more than `NEAR_CERTAIN`. */
const EXTREME_SHARE = 0.8;
const NEAR_CERTAIN = 0.99;
const LABELS_FOR_EXTREMES = 100;

const points = (share: number): string => `${(100 * share).toFixed(1)} points`;

function eceBias({ ece, eceNoiseFloor, classes, attributes }: Figures): string | null {
  if (!ece || eceNoiseFloor === null) return null;
  const cause =
    'Calibration error (ECE) adds up gaps whichever way they run, so chance pushes its estimate upwards.';
  if (eceNoiseFloor >= NOTABLE_FLOOR * ece.mean) {
    return `${cause} With these labels a perfectly calibrated model would show about ${points(eceNoiseFloor)}; this one shows ${points(ece.mean)}. The figures for classes and groups are pushed up further. More labels or fewer bins reduce the effect.`;
  }
  const slices = [...classes, ...attributes.flatMap(({ groups }) => groups)];
  if (slices.every(({ rows, labelled }) => rows === 0 || labelled >= LABELS_FOR_ECE)) return null;
  return `${cause} That matters little overall, but a class or group with few labels can look worse calibrated than it is.`;
}

function isThin({ labelled, rows }: Pick<Figures, 'labelled' | 'rows'>): boolean {
  return labelled < Math.min(rows, FEW_LABELS);
}

/** A class has nothing but its own few labels to correct a prior, or a learned model, that is too sure of it. */
function thinClasses({ classes, adjusted }: Figures): string | null {
  const thin = classes.filter(isThin).length;
  if (thin === 0) return null;
  const basis = adjusted === 'all' ? 'its stated confidence and the other classes' : 'the prior';
  return `${thin} of the ${classes.length} predicted classes ${thin === 1 ? 'has' : 'have'} fewer than ${FEW_LABELS} labels. The figures of such a class lean on ${basis}, and the intervals for its accuracy, its calibration error, its cost and mistakes not yet seen can be too narrow. They need more labels to be relied on.`;
}

function fewLabels(figures: Figures): string | null {
  if (!isThin(figures)) return thinClasses(figures);
  const { labelled } = figures;
  const count =
    labelled === 0 ? 'No case is' : `Only ${labelled} ${labelled === 1 ? 'case is' : 'cases are'}`;
  return `${count} labelled, so these figures rest largely on the prior. They need more labels to be relied on.`;
}

/** The uniform prior takes no notice of the stated confidence. */
function extremeConfidence({ pool }: Evidence, { rows, labelled, prior }: Figures): string | null {
  if (prior === 'uniform' || labelled >= Math.min(rows, LABELS_FOR_EXTREMES)) return null;
  const sure = pool.cells.reduce((sum, cell) => sum + (cell.confidence > NEAR_CERTAIN ? cell.rows : 0), 0);
  if (sure < EXTREME_SHARE * rows) return null;
  return `The model states a confidence above ${formatPercent(NEAR_CERTAIN, 0)} for ${formatPercent(sure / rows, 0)} of the cases. The assessment starts from its word, so if it is overconfident, accuracy is overstated and the intervals are far too narrow. They need at least ${LABELS_FOR_EXTREMES} labels, or the uniform prior, to be relied on.`;
}

function unevenLabels({ adjusted, labels }: Evidence): string | null {
  if (adjusted === 'none' || labels.some(({ origin }) => origin === 'chosen')) return null;
  return 'The outcomes supplied with the file fall too unevenly across predictions, confidence or groups to be a random sample. The figures allow for that, but not for anything else that decided which cases have an outcome. Label a random sample to check them.';
}

function unobservable({ pool }: Evidence): string | null {
  if (pool.unobservable === null) return null;
  return `No outcome can ever be seen for cases with the ${pool.unobservable} prediction, so they are left out. These figures describe the other cases only.`;
}

export function assessmentWarnings(evidence: Evidence, figures: Figures): Warning[] {
  const messages: [Warning['code'], string | null][] = [
    ['one-sided-labels', unobservable(evidence)],
    ['supplied-labels-not-random', unevenLabels(evidence)],
    ['extreme-scores', extremeConfidence(evidence, figures)],
    ['few-labels', fewLabels(figures)],
    ['ece-bias', eceBias(figures)],
  ];
  return messages.flatMap(([code, message]) => (message === null ? [] : [{ code, message }]));
}
