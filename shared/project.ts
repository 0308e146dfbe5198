import type { Warning } from './estimates';
import type { PopulationSummary } from './population';
import type { Settings } from './settings';
import type { SourceInfo } from './source';
import type { CaseRef, LabelTally, PlanRecord, TrailHead } from './trail';

export const PROJECT_EXTENSION = 'evenhand';

export const SAMPLES = ['lending', 'recidivism', 'credit-grades'] as const;
export type Sample = (typeof SAMPLES)[number];

export interface Audit {
  settings: Settings;
  /** The trail entry that holds these settings. A save must name it, so that no window overwrites another's change. */
  settingsEntry: number;
  population: PopulationSummary;
  plan: PlanRecord;
  tally: LabelTally;
  /** A request list is out, and its answers are what is awaited. */
  awaitsList: boolean;
  /** About the labelling itself, such as files that go missing more often in one group. */
  warnings: Warning[];
}

export interface ProjectView {
  path: string;
  name: string;
  id: string;
  source: SourceInfo;
  /** A synthetic sample, whose hidden outcomes can be filled in on request. */
  isSample: boolean;
  /** Changes whenever anything in the project does. */
  head: TrailHead;
  /** How often the open file was found replaced, as by a backup. Entry numbers from before then mean nothing. */
  reloads: number;
  /** A broken trail or altered rows, in words. Such a project can be read, but not added to or signed. */
  fault: string | null;
  /** Null until the columns are mapped. */
  audit: Audit | null;
}

/** A case as the labeller sees it: only the allowed columns. */
export interface OpenCase extends CaseRef {
  fields: { column: string; value: string }[];
  /** With several outcomes: those that are still wanted, null being the main one. */
  asks?: (string | null)[];
}

/** Between two readers of one case. `ruling` is the label given since, with a reason. */
export interface Disagreement extends CaseRef {
  of?: string;
  first: string;
  second: string;
  ruling: string | null;
}

export interface ReturnedLabels {
  /** Of the file as previewed, so that what is applied is what was seen. */
  sha256: string;
  /** New labels by outcome. */
  outcomes: { outcome: string; of?: string; rows: number }[];
  notFound: number;
  pending: number;
  /** Already recorded with the same answer. */
  unchanged: number;
  /** Left empty, and so still open. */
  blank: number;
  /** New labels for cases that were never asked for. They count as supplied. */
  unrequested: number;
  /** New labels for rows that the settings leave out. They are kept, and count if those rows come back. */
  excluded: number;
  /** With any problem, nothing is applied. Only the first hundred are listed. */
  problemCount: number;
  problems: { line: number; id: string; problem: string }[];
  /** Lines that are not empty and yet record nothing. They stop nothing. Only the first hundred are listed. */
  passedOverCount: number;
  passedOver: ReturnedLabels['problems'];
}
