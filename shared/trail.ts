import type { Settings } from './settings';
import type { SourceInfo } from './source';

/** `row` counts the file's data rows from 0. */
export interface CaseRef {
  row: number;
  id: string;
}

export const SKIP_REASONS = ['not-found', 'unclear', 'other'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** Binary outcomes are stored under these names, and classes under their own. */
export const BINARY_OUTCOMES = ['negative', 'positive'] as const;

export type Answer = CaseRef & ({ outcome: string } | { skipped: SkipReason; note: string });

/** Everything that can happen to a project. Its whole state is these, in order, applied to the imported rows. */
export type TrailEvent =
  | {
      kind: 'imported';
      projectId: string;
      source: SourceInfo;
      /** SHA-256 of each stored column, in the order of `source.layout.columns`, and then of the line numbers. */
      digests: string[];
      /** The column of a synthetic sample that holds the hidden outcomes. */
      answerKey: string | null;
    }
  | { kind: 'settings'; settings: Settings; reason: string }
  | { kind: 'plan-fixed' }
  | { kind: 'picked'; cases: (CaseRef & { origin: 'random' | 'chosen' })[] }
  | {
      kind: 'answered';
      answers: Answer[];
      from: { fileName: string; sha256: string } | 'keyboard' | 'answer-key';
    }
  | { kind: 'undone'; entry: number }
  | { kind: 'reported'; sha256: string; signer: string };

/** The last entry's number and hash vouch for all the entries before it. */
export interface TrailHead {
  entry: number;
  hash: string;
}

export interface TrailLine extends TrailHead {
  at: string;
  actor: string;
  kind: TrailEvent['kind'];
  description: string;
  /** A label, skip or file of labels that still stands. */
  undoable: boolean;
}

/** A change of settings after the plan was fixed. */
export interface Amendment {
  entry: number;
  at: string;
  actor: string;
  reason: string;
  /** Labels that had been added by then. */
  labels: number;
  changes: string[];
}

export interface LabelTally {
  /** Came with the file, or were returned for cases that nobody had asked for. */
  supplied: number;
  random: number;
  chosen: number;
  /** Asked for, and not yet answered. */
  open: number;
  notFound: number;
  /** For any other reason. */
  skipped: number;
  undone: number;
  /** Asked for or labelled, and now left out of the analysis by the settings. */
  leftOut: number;
  /** Labels that contradict the outcome in the file, and are used in its place. */
  overruling: number;
  /** Could still be asked for. */
  available: number;
  byGroup: {
    attribute: string;
    groups: { name: string; requested: number; labelled: number; notFound: number; skipped: number }[];
  }[];
}

export interface PlanRecord {
  /** Null until the plan is fixed. */
  fixed: { entry: number; at: string; actor: string; settings: Settings } | null;
  amendments: Amendment[];
}
