import type { ChallengerResults, ThresholdResult } from './challenger';
import type { ControlledResults } from './controls';
import type { Estimate, Histogram, Interval, Judged, JudgedRatio, Warning } from './estimates';
import type { ConfusionTable, Figure, PlannedFigure, ScoreFigure, Side } from './figures';
import type { OverrideFigures } from './overrides';
import type { EqualScoreFigures, OverallResult, RankingFigures } from './ranking';
import type { Agreement, Cohort, ErrorMargin } from './outcomes';
import type { ProxyBasis, ProxyGaps } from './proxies';
import type { Analysis, AuditKind, EditionNumber } from './settings';

/** The worst and best case over every value that the unseen outcomes could take. */
export type Bounds = Interval;

/** To be firm, one on outcomes also needs enough labels, an estimator whose intervals hold, and the model-free interval. */
export interface EstimatedGap extends Judged {
  /** It would be firm, but the cases that were not answered could overturn it. */
  overturnable?: true;
  /** From each group's own labels alone, whatever the score means. Edition 1 has none. */
  modelFree?: Interval;
}

export interface UnestimableGap {
  verdict: 'not-estimable';
  mean: null;
  lower: null;
  upper: null;
  pBelow: null;
  pWithin: null;
  pAbove: null;
  reason: string;
  bounds: Bounds | null;
}

export type Gap = EstimatedGap | UnestimableGap;

export interface CalibrationCurve {
  /** The chance of the event at a score, on the file's own scale, in rising order of score. */
  curve: (Estimate & { score: number })[];
  /** What the labels alone say in each band of scores that has any. */
  bins: { score: number; rows: number; labelled: number; positives: number }[];
}

/** The figures that examiners already use. They need no labels and no model. */
export interface ExaminerFigures {
  selectionRate: number;
  ratioToReference: number | null;
  ratioToHighest: number | null;
  /** Compared on the counts, before any rounding. Null where the ratio is undefined. */
  belowFourFifthsOfReference: boolean | null;
  belowFourFifthsOfHighest: boolean | null;
  /** How many more would have the favourable prediction at the reference group's rate. */
  shortfall: number | null;
  /** Two-sided, against the reference. */
  fisherP: number | null;
  /** Mean score minus the reference's, in pooled standard deviations. */
  standardisedScoreDifference: number | null;
  /** Too few rows for these figures to carry much weight. */
  small: boolean;
}

export interface GroupResult extends ControlledResults, RankingFigures, Partial<OverrideFigures> {
  name: string;
  rows: number;
  labelled: number;
  /** Rows with the favourable prediction. */
  favourable: number;
  /** Labelled rows only. */
  counts: ConfusionTable;
  /** Null where undefined or not estimable; `unavailable` says why. */
  metrics: Record<Figure, Estimate | null> & Partial<Record<ScoreFigure, Estimate | null>>;
  unavailable: Partial<Record<PlannedFigure, { reason: string; bounds: Bounds | null }>>;
  /** Group minus reference. The reference group has none. */
  gaps?: Record<Figure, Gap> & { auc?: Gap; riskAtEqualScore?: Gap & EqualScoreFigures };
  /** Group over reference. The reference group has none. */
  ratios?: Record<Figure, Estimate | null> & { unfavourableRate?: JudgedRatio | null };
  /** Of the favourable decision, against the reference. Edition 1 has none. */
  oddsRatio?: Estimate | null;
  /** The same figures from the labels alone. */
  crossCheck: Partial<Record<PlannedFigure, { metric: Estimate; gap: Estimate | null; disagrees: boolean }>>;
  posteriors: Partial<Record<Figure, { metric: Histogram; gap: Histogram | null }>>;
  /** Null with no score, no labels or a method that fits no curve. */
  calibration: CalibrationCurve | null;
  examiner: ExaminerFigures;
  /** For a proxied group other than the reference. Its counts are then expected numbers. */
  proxy?: ProxyGaps;
}

export interface AttributeResult {
  name: string;
  /** The attributes that it crosses: one for a plain attribute, more for an intersection. */
  parts: string[];
  reference: string;
  /** The group with the highest selection rate. */
  highest: string;
  proxy?: ProxyBasis;
  groups: GroupResult[];
}

export interface Diagnostics {
  chains: number;
  /** Kept draws over all chains. */
  draws: number;
  /** The worst over all that was monitored. Null where the draws were degenerate. */
  rHat: number | null;
  bulkEss: number | null;
  tailEss: number | null;
  divergences: number;
  /** More than one means that sampling was repeated with more care. */
  attempts: number;
  reliable: boolean;
}

/** The one object that the screen, the JSON and the PDF of a fairness audit all render. */
export interface Results extends Analysis {
  edition: EditionNumber;
  /** Edition 1 has none. */
  kind?: AuditKind;
  /** Rows analysed. */
  rows: number;
  /** With sampling weights: the effective sample size. */
  effectiveRows?: number;
  excluded: number;
  labelled: number;
  labelOrigins: { supplied: number; random: number; chosen: number };
  /** Null with decisions and no score. */
  scale: 'probability' | 'points' | null;
  threshold: number | null;
  favourable: Side;
  primaryFigures: PlannedFigure[];
  /** The probability that a verdict needs in order to be firm. */
  firmLevel: number;
  /** Planned verdicts that are not firm, and that more labels could settle. Edition 1 does not count them. */
  openVerdicts?: number;
  warnings: Warning[];
  /** Of everybody, where there is a score. Edition 1 has none. */
  overall?: OverallResult;
  attributes: AttributeResult[];
  /** Where there is a score. Null if accuracy cannot be known. */
  tradeOff?: ThresholdResult[] | null;
  challenger?: ChallengerResults;
  /** With a follow-up window. */
  cohorts?: Cohort[];
  /** Both once a second reader has answered. */
  agreement?: Agreement;
  errorMargins?: ErrorMargin[];
  otherOutcomes?: OutcomeResults[];
  /** Null where no sampler was needed. */
  diagnostics: Diagnostics | null;
  crossCheck: {
    stratified: boolean;
    /** How many more labels counting alone would need for intervals this narrow. Null where that has no meaning. */
    unlabelledWorth: number | null;
  };
}

/** As an audit of that outcome alone. Its warnings are among the main outcome's, and its open verdicts are counted there. */
export type OutcomeResults = { name: string } & Omit<Results, 'edition' | 'warnings' | 'otherOutcomes'>;
