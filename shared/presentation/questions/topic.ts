import type { Estimate, Interval, Ruling } from '../../estimates';
import type { GroupResult } from '../../results';
import type { Block } from '../blocks';
import type { Subject } from '../compared-gaps';

export type QuestionKey = 'decisions' | 'terms' | 'errors' | 'scores' | 'alternatives';

/** One planned comparison of one group with the reference, in a form that can be ranked against any other. */
export interface Statement extends Ruling {
  /** "Denial ratio" */
  figure: string;
  group: GroupResult;
  /** Of the best estimate, on the group. `neither` where the figure has no better or worse side. */
  effect: 'harms' | 'favours' | 'neither';
  /** How many tolerances from no difference the nearer end of the interval lies. */
  severity: number;
  /** About how many of the group's people fared differently than they would have as the reference does. */
  affected: number | null;
  /** In the auditor's words, with the interval. Or why there is no estimate. */
  sentence: string;
  /** The `figure` of a statement that this one says better, and that a summary may leave out for the same group. */
  supersedes?: string[];
}

/** What one feature has to say. The app, the terminal and the PDF each go through all of them. */
export interface Topic {
  question: QuestionKey;
  statements?(subject: Subject): Statement[];
  /** What holds for the audit as a whole, said once before the attributes. */
  overall?(audit: Omit<Subject, 'attribute'>): Block[];
  /** At most a sentence, one chart and one table. Empty where the audit has nothing of the kind. */
  body?(subject: Subject): Block[];
  /** For the appendix. */
  details?(subject: Subject): Block[];
}

export function severityOf({ lower, upper }: Interval, tolerance: number): number {
  return Math.max(0, lower, -upper) / Math.max(tolerance, 1e-9);
}

export function effectOf(
  { mean }: Pick<Estimate, 'mean'>,
  worse: 'higher' | 'lower' | null,
): Statement['effect'] {
  if (worse === null || mean === 0) return 'neither';
  return mean > 0 === (worse === 'higher') ? 'harms' : 'favours';
}
