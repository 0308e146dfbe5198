import type { Estimate, Verdict } from './estimates';
import type { Figure } from './figures';
import type { Method } from './settings';

export interface Alternative<Choice> {
  choice: Choice;
  gap: Estimate | null;
  verdict: Verdict;
  /** The verdict, or the direction of a gap, is not the audit's own. */
  flips: boolean;
}

/** One primary finding under choices that the auditor did not make. */
export interface FindingSensitivity {
  attribute: string;
  group: string;
  figure: Figure;
  gap: Estimate | null;
  verdict: Verdict;
  /** In rising order, the audit's own among them. Empty where decisions were recorded. */
  thresholds: Alternative<number>[];
  references: Alternative<string>[];
  methods: Alternative<Method>[];
  priorScales: Alternative<number>[];
}

export interface Sensitivity {
  findings: FindingSensitivity[];
  /** Attributes with proxied groups, whose findings are left out. */
  untested?: string[];
}
