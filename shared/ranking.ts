import type { Checked, Estimate, Interval } from './estimates';

/** The share of those without and of those with the event whose score is at least as risky as one cut. */
export interface RocPoint {
  fpr: number;
  tpr: number;
}

/** What stands beside the gap in the outcome rate at equal score. */
export interface EqualScoreFigures {
  /** Mantel-Haenszel's, of the event, over the bands of score. Null where it has no finite interval. */
  oddsRatio: Estimate | null;
  /** The group's outcome rate, and the reference's at the group's scores. Their difference is the gap. */
  rate: number | null;
  referenceRate: number | null;
  /** The group's rows at scores that nobody in the reference has. They are left out. */
  unmatched: number;
  /** Why a gap within tolerance is not firm: the odds ratio is outside its own, or the gap at high or low scores is. */
  conceals?: 'odds' | 'scores';
}

export interface TierResult {
  name: string;
  rows: number;
  labelled: number;
  /** Among the labelled rows. */
  events: number;
  /** Of the event. Null for a tier that is empty, or whose outcomes are not known. */
  rate: Estimate | null;
  modelFree: Interval | null;
}

/** The error rates, were this tier and every riskier one predicted to have the event. */
export interface TierCut {
  from: string;
  fpr: Checked | null;
  fnr: Checked | null;
}

/** Of one group or of everybody. An audit with no score, and edition 1, has none of them. */
export interface RankingFigures {
  /** From the riskiest scores down, at the posterior mean. */
  roc?: RocPoint[] | null;
  /** In rising order of score. Only where tiers are set. */
  tiers?: TierResult[];
  tierCuts?: TierCut[];
}

export interface OverallResult extends RankingFigures {
  auc: Checked | null;
}
