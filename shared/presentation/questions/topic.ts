import type { Estimate, Interval, Ruling } from '../../estimates';
import type { Unit } from '../../format';
import type { GroupResult } from '../../results';
import type { Block } from '../blocks';
import type { Subject } from '../compared-gaps';
import type { Effect } from '../harm';

export type QuestionKey = 'decisions' | 'terms' | 'errors' | 'scores' | 'outcomes' | 'alternatives';

/** One planned comparison of one group with the reference, in a form that can be ranked against any other. */
export interface Statement extends Ruling {
  /** "Denial ratio" */
  figure: string;
  group: GroupResult;
  /** Of the best estimate. */
  effect: Effect;
  /** How many tolerances from no difference the nearer end of the interval lies. */
  severity: number;
  /** About how many of the group's people fared differently than they would have as the reference does. */
  affected: number | null;
  /** Where the figure is of some of the group only: how many they are, and what marks them out. */
  among?: { people: number; who: string };
  /** What befell those who were affected, if it is the worse thing: "were denied". */
  fate?: string;
  /** In the auditor's words, with the interval. Or why there is no estimate. */
  sentence: string;
  /** The `figure` of a statement that this one says better, and that a summary may leave out for the same group. */
  supersedes?: string[];
  /** The figure itself in each group, for the summary's chart. */
  measure?: { label: string; unit: Unit; finest?: number; of: (group: GroupResult) => Estimate | null };
  /** What most limits this finding. The summary gives it if the finding leads. */
  limit?: string;
  /** It is within tolerance only on the surface, as its sentence says. */
  conceals?: true;
}

/** What the model's owner could truly say against a gap. The summary gives the strongest. */
export interface Defence {
  sentence: string;
  /** From 0 to 1. Any verdict of "within" for the same group counts 0.6, and equal predictive values 0.85. */
  strength: number;
}

/** What one feature has to say. The app, the terminal and the PDF each go through all of them. */
export interface Topic {
  question: QuestionKey;
  /** It says for itself how it reads a proxy. Any other topic gives the weighted reading, and is marked so. */
  readsProxy?: true;
  statements?(subject: Subject): Statement[];
  /** What holds for the audit as a whole, said once before the attributes. */
  overall?(audit: Omit<Subject, 'attribute'>): Block[];
  /** At most a sentence, one chart and one table. Empty where the audit has nothing of the kind. */
  body?(subject: Subject): Block[];
  /** For the appendix. */
  details?(subject: Subject): Block[];
  /** Charts of every group, of which the report prints only a few. */
  onScreen?(subject: Subject): Block[];
  defence?(subject: Subject, group: GroupResult): Defence[];
}

export function severityOf({ lower, upper }: Interval, tolerance: number): number {
  return Math.max(0, lower, -upper) / Math.max(tolerance, 1e-9);
}

export function effectOf({ mean }: Pick<Estimate, 'mean'>, worse: 'higher' | 'lower' | null): Effect {
  if (worse === null || mean === 0) return 'neither';
  return mean > 0 === (worse === 'higher') ? 'harms' : 'favours';
}
