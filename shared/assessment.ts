import type { Estimate, Histogram, Regions, Verdict, Warning } from './estimates';
import type { Agreement } from './outcomes';
import type { Analysis, AssessmentOptions, ClassQuestion, Comparison, EditionNumber } from './settings';

/** A class or group needs this many labels, or all its rows, before anything about it is called settled. */
export const LEAST_LABELS = 10;

export interface ReliabilityBin {
  /** Confidence above `from`, up to and including `to`. */
  from: number;
  to: number;
  rows: number;
  labelled: number;
  correct: number;
  /** Both null for a bin with no rows. */
  confidence: number | null;
  accuracy: Estimate | null;
}

/** The rows predicted as one class, or the rows of one group. Figures are null where it has no rows. */
export interface SliceAssessment {
  name: string;
  rows: number;
  labelled: number;
  correct: number;
  /** Mean confidence. This and the calibration figures are null for a model that states none. */
  confidence: number | null;
  accuracy: Estimate | null;
  ece: Estimate | null;
  /**
   * From the labelled rows alone, unweighted, so it describes the pool only when they are a random sample. Each stands
   * at the mean confidence of all rows with its prediction, groups and band of confidence, not at its own. That is
   * exact in a fully labelled file, and otherwise off by less than a bin's width.
   */
  observedEce: number | null;
  expectedCost: Estimate | null;
  /** By accuracy among this file's rows, where 1 is the least accurate. */
  rank: (Estimate & { pWorst: number; pAmongWorst: number; pBest: number }) | null;
}

export interface ClassAssessment extends SliceAssessment {
  /** What these rows really were, likeliest first. With many classes, only the likeliest few and itself. */
  confusion: (Estimate & { truth: string; count: number })[];
}

export interface GroupAssessment extends SliceAssessment {
  reliability: ReliabilityBin[];
}

/** First minus second, in accuracy. */
export interface ComparisonResult extends Comparison, Estimate, Regions {
  /** Inconclusive, whatever the probabilities, while either is unexamined. */
  verdict: Verdict;
  /** Those of the two that are short of `LEAST_LABELS`. */
  unexamined: string[];
  posterior: Histogram;
}

/** How far the labels have answered the question that the queue serves. */
export interface Answer {
  question: ClassQuestion;
  /** For a ranking: the leading classes or groups, each with its chance of belonging in the answer. */
  leaders: { name: string; probability: number }[];
  comparison: ComparisonResult | null;
  /**
   * For a ranking or comparison: the chance that the current answer is right. A ranking is always of this file's
   * rows, whatever the scope, since no number of labels from the file could settle more than that.
   */
  certainty: number | null;
  /** For an estimate: the intervals' mean half-width, weighted by share of the pool. */
  margin: number | null;
  /** The classes or groups at stake that have too few labels to be vouched for. Nothing is settled while there are any. */
  unexamined: string[];
  /** For a ranking: those that are fully labelled and level, and too many for the places left in the answer. */
  tied: string[];
  /** It would be settled, but the cases that were not answered could overturn it. */
  overturnable?: true;
  settled: boolean;
}

/** The one object that the screen, the JSON and the PDF of a classifier's assessment all render. */
export interface Assessment extends Omit<AssessmentOptions, 'costs'> {
  edition: EditionNumber;
  /** Edition 1 has an estimator of its own for these figures. */
  method?: Analysis['method'];
  rows: number;
  excluded: number;
  labelled: number;
  level: number;
  tolerance: number;
  seed: number;
  scope: Analysis['scope'];
  /** The m of `pAmongWorst`. */
  worst: number;
  customCosts: boolean;
  /** Which figures the labels are no random sample for: none, those of the whole pool and the groups, or all. */
  adjusted: 'none' | 'totals' | 'all';
  warnings: Warning[];
  /** Once a second reader has answered. */
  agreement?: Agreement;
  accuracy: Estimate;
  ece: Estimate | null;
  observedEce: number | null;
  /** What the posterior mean of ECE would be, with these labels, for a perfectly calibrated model. */
  eceNoiseFloor: number | null;
  ecePosterior: Histogram | null;
  expectedCost: Estimate;
  reliability: ReliabilityBin[];
  /** By predicted class. */
  classes: ClassAssessment[];
  attributes: { name: string; groups: GroupAssessment[] }[];
  answer: Answer | null;
}
