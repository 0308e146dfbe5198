import { z } from 'zod';
import { precedentSchema, type Precedent } from './next-year';
import type { Agreement } from './outcomes';
import { storedSettingsSchema, type Settings } from './settings';
import type { SourceInfo } from './source';

export const SKIP_REASONS = ['not-found', 'pending', 'unclear', 'other'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** Binary outcomes are stored under these names, and classes under their own. */
export const BINARY_OUTCOMES = ['negative', 'positive'] as const;

/** What a newly described outcome is to the labels collected. With `unstated`, nobody said, and it counts as `same`. */
export const LABEL_MEANINGS = ['same', 'opposite', 'new-question', 'unstated'] as const;
export type LabelMeaning = (typeof LABEL_MEANINGS)[number];

/** `row` counts the file's data rows from 0. */
const caseRef = z.object({ row: z.number(), id: z.string() });
/** `of` names an outcome other than the main one. */
const subject = caseRef.extend({ of: z.string().optional() });
const answer = z.union([
  subject.extend({ outcome: z.string() }),
  subject.extend({ skipped: z.enum(SKIP_REASONS), note: z.string() }),
]);

export type CaseRef = z.output<typeof caseRef>;
export type Answer = z.output<typeof answer>;

/**
 * Everything that can happen to a project. Its whole state is these, in order, applied to the imported rows.
 * Entries are sealed and never rewritten, so this reads those of every format: a later key is optional.
 */
export const trailEventSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('imported'),
    projectId: z.string(),
    source: z.custom<SourceInfo>((source) => source instanceof Object),
    /** SHA-256 of each stored column, in the order of `source.layout.columns`, and then of the line numbers. */
    digests: z.array(z.string()),
    /** The column of a synthetic sample that holds the hidden outcomes. */
    answerKey: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('settings'),
    settings: storedSettingsSchema,
    reason: z.string(),
    meaning: z.enum(LABEL_MEANINGS).optional(),
  }),
  z.object({ kind: z.literal('followed'), precedent: precedentSchema }),
  z.object({ kind: z.literal('plan-fixed') }),
  z.object({
    kind: z.literal('picked'),
    cases: z.array(caseRef.extend({ origin: z.enum(['random', 'chosen']) })),
    /** They are labelled already, and go to a second reader. */
    second: z.literal(true).optional(),
  }),
  z.object({
    kind: z.literal('answered'),
    answers: z.array(answer),
    from: z.union([
      z.object({ fileName: z.string(), sha256: z.string() }),
      z.enum(['keyboard', 'answer-key', 'earlier-project']),
    ]),
    second: z.literal(true).optional(),
    /** The second reader, if not whoever made the entry. */
    reader: z.string().optional(),
    /** Why it takes the place of an earlier answer, as a correction or a ruling between two readers. */
    reason: z.string().optional(),
  }),
  z.object({
    kind: z.literal('undone'),
    entry: z.number(),
    /** Left out, the whole entry is taken back. */
    only: subject.optional(),
    reason: z.string().optional(),
  }),
  z.object({ kind: z.literal('reported'), sha256: z.string(), signer: z.string() }),
]);

export type TrailEvent = z.output<typeof trailEventSchema>;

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
  /** An answer that has since been taken back, corrected or set aside. */
  withdrawn: boolean;
  /** The one case whose present answer this is. */
  standing: (CaseRef & Pick<Answer, 'of'>) | null;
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

/** What an amendment is worded from. A change to the report's text alone is one of these, and no amendment. */
export interface SettingsChange extends Omit<Amendment, 'changes'> {
  before: Settings;
  after: Settings;
  meaning?: LabelMeaning;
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
  /** Cases with an outcome that cannot be known yet. Left out where there are none. */
  pending?: number;
  undone: number;
  /** Asked for or labelled, and now left out of the analysis by the settings. */
  leftOut: number;
  /** Labels that contradict the outcome in the file, and are used in its place. */
  overruling: number;
  /** Could still be asked for. */
  available: number;
  /** With several outcomes, the other counts are of cases, and these are of each outcome's answers. */
  byOutcome?: { of?: string; labelled: number; skipped: number }[];
  /** From the first draw for a second reader. `due` is how many more the usual share would take. */
  secondReading?: { drawn: number; open: number; due: number; agreements: (Agreement & { of?: string })[] };
  byGroup: {
    attribute: string;
    groups: { name: string; requested: number; labelled: number; notFound: number; skipped: number }[];
  }[];
}

export interface PlanRecord {
  /** Null until the plan is fixed. */
  fixed: { entry: number; at: string; actor: string; settings: Settings } | null;
  amendments: Amendment[];
  precedent?: Precedent;
}
