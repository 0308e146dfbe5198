import type { ControlsReading } from './controls';
import type { Warning } from './estimates';

export interface GroupCount {
  name: string;
  rows: number;
}

export interface AttributeSummary {
  name: string;
  reference: string;
  /** Analysed rows. */
  groups: GroupCount[];
  /** What there is to rename or merge: each value or band, with the group that it went to. */
  values: { value: string; group: string; rows: number }[];
  /** Spellings that differ only in case, spacing or Unicode form, and were read as one value. */
  merges: { value: string; spellings: string[] }[];
  /** Rows whose group is known, and others that the proxy is nearly sure of. The groups' rows are then expected numbers. */
  proxy?: { known: number; sure: number };
}

/** One step on the way from the rows read to the rows analysed. */
export interface WaterfallStep {
  kind: 'read' | 'excluded' | 'unusable' | 'analysed';
  /** The auditor's reason for an exclusion, or the cause that made rows unusable. Never quotes a row. */
  label: string;
  rows: number;
  byGroup: { attribute: string; groups: GroupCount[] }[];
}

/** The counts with which the auditor's choices are read back. It holds no single case's data. */
export interface PopulationSummary {
  /** With a frequency, every count is of people. */
  inPeople?: true;
  read: number;
  analysed: number;
  /** With sampling weights: the effective sample size. */
  weights?: { effective: number };
  /** With a column of persons: the rows left out as repeats, and those kept for lack of a key. */
  repeats?: { removed: number; unnamed: number };
  /** Analysed rows whose outcome came with the file. */
  supplied: number;
  /** Null for a model with classes, and with amounts alone. */
  binary: {
    predictedPositive: number;
    onThreshold: number;
    suppliedPositive: number;
    otherOutcomes?: { supplied: number; suppliedPositive: number }[];
    /** `disputed` where it and the audited model predict differently. */
    challenger?: { predictedPositive: number; disputed: number };
    /** Recorded decisions that the score and threshold would not have given. Null unless there are both. */
    overridden: number | null;
    /** The rows in each tier, where there are tiers. */
    tiers?: number[];
  } | null;
  /** Predicted classes, and then true ones that are never predicted. Empty for a binary model. */
  classes: GroupCount[];
  controls?: ControlsReading;
  attributes: AttributeSummary[];
  /** Edition 1 does not list them. */
  intersections?: Pick<AttributeSummary, 'name' | 'reference' | 'groups'>[];
  waterfall: WaterfallStep[];
  warnings: Warning[];
}

export interface UnusableRow {
  line: number;
  id: string;
  cause: string;
}
