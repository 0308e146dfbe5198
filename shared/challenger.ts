import type { Checked, Estimate } from './estimates';
import type { Figure } from './figures';
import type { OverallResult } from './ranking';
import type { AttributeResult } from './results';

/** The challenger's figure minus the audited model's, on the same cases. */
export type Change = Checked;

export interface GroupChanges {
  name: string;
  /** Null where either model's gap has no estimate, and for the base rate, which no model changes. */
  gaps: Record<Figure | 'auc', Change | null>;
  /** Of the favourable rate, over the reference's. */
  impactRatio: Change | null;
}

/** What a score would give with another threshold. */
export interface ThresholdResult {
  threshold: number;
  favourableRate: number;
  accuracy: Estimate;
  /** For each attribute that is no intersection: the lowest group's favourable rate over the highest's. */
  attributes: ({ lowest: string; highest: string; ratio: number } | null)[];
}

export interface ChallengerResults {
  threshold: number;
  /** The cases on which the two models predict differently. */
  disputed: { rows: number; labelled: number };
  /** The audited model's, over everybody. */
  auditedAccuracy: Estimate | null;
  overall: OverallResult & { accuracy: Estimate | null };
  /** As the audited model's. They are not among the planned comparisons, so none of their verdicts is firm. */
  attributes: AttributeResult[];
  /** Null where it is the audited model's own score. */
  tradeOff: ThresholdResult[] | null;
  changes: {
    accuracy: Change | null;
    auc: Change | null;
    /** Without the reference groups. */
    attributes: { name: string; groups: GroupChanges[] }[];
  };
}
