import type { Estimate, Judged } from './estimates';

/** The low side failed the cut-off and was approved anyway. The high side passed it and was denied. */
export const OVERRIDE_SIDES = ['lowSide', 'highSide'] as const;

export type Overrides = Record<(typeof OVERRIDE_SIDES)[number], { count: number; of: number }>;

/** Of an audit with both a score and a recorded decision. */
export interface OverrideFigures {
  overrides: Overrides;
  /** Null where nobody is on that side of the cut-off. The reference group has no gap. */
  overrideRates: Record<keyof Overrides, (Estimate & { gap: Judged | null }) | null>;
  /** The impact ratio if every decision had followed the score. */
  scoreImpactRatio: Estimate | null;
}
