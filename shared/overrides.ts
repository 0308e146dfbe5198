import type { Estimate, Judged, JudgedRatio } from './estimates';

/** The low side failed the cut-off and was approved anyway. The high side passed it and was denied. */
export const OVERRIDE_SIDES = ['lowSide', 'highSide'] as const;

export type Overrides = Record<(typeof OVERRIDE_SIDES)[number], { count: number; of: number }>;

/** Of an audit with both a score and a recorded decision. */
export interface OverrideFigures {
  overrides: Overrides;
  /** Null where nobody is on that side of the cut-off. The reference group has no gap or ratio. */
  overrideRates: Record<
    keyof Overrides,
    (Estimate & { gap: Judged | null; ratio: JudgedRatio | null }) | null
  >;
  /** The impact ratio if every decision had followed the score. */
  scoreImpactRatio: Estimate | null;
}
