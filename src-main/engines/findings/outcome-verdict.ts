import type { Interval } from '../../../shared/estimates';
import { needsOutcomes, type PlannedFigure } from '../../../shared/figures';
import type { EstimatedGap, Gap, GroupResult } from '../../../shared/results';
import { verdictOf } from '../../stats/summaries';
import { isAvailable, type BinaryFit } from '../figures/group-rates';
import type { GapFigures } from '../figures/quantities';
import type { Unavailable } from '../figures/unavailable';
import { hasOnePrediction } from '../pool';
import type { Count } from '../tallies';
import { hasEnoughLabels, leadingRegion, likeliestRegion, supports, type Guard } from './guard';

/** Two intervals that miss each other by less than this would print as touching. */
const SLACK = 0.005;

const ANY_GAP = { lower: -1, upper: 1 };

export function apart(one: Interval, other: Interval): boolean {
  return Math.max(one.lower - other.upper, other.lower - one.upper) > SLACK;
}

export function unestimableGap({ reason, bounds }: Unavailable): Gap {
  const nothing = { mean: null, lower: null, upper: null, pBelow: null, pWithin: null, pAbove: null };
  return { ...nothing, verdict: 'not-estimable', reason, bounds };
}

/**
 * The probability that a verdict rests on. Where either group has no label, its figure is only the model's opinion,
 * however narrow. And the scores alone can make a gap look small, so `within` is no surer than the model-free check.
 */
export function sureness(
  gap: GapFigures,
  check: () => GapFigures | Unavailable,
  figure: PlannedFigure,
  pair: readonly { labelled: number }[],
): number {
  if (!needsOutcomes(figure)) return likeliestRegion(gap);
  if (pair.some(({ labelled }) => labelled === 0)) return 0;
  if (leadingRegion(gap) !== 'pWithin') return likeliestRegion(gap);
  const free = check();
  return isAvailable(free) ? Math.min(gap.pWithin, free.pWithin) : 0;
}

/** All that bears on the verdict of one figure, in one group against the reference. */
interface Evidence {
  figure: PlannedFigure;
  gap: GapFigures;
  /** The model-free gap. */
  check: GapFigures | Unavailable;
  /** Every outcome that the figure needs is known. */
  isExact: boolean;
  pair: readonly Omit<Count, 'events'>[];
  /** The group's entry in the results, which gains the model-free gap. */
  crossCheck: GroupResult['crossCheck'][PlannedFigure];
  /** Whether the verdict would stand whatever the unanswered cases had shown. */
  survives(): boolean;
}

export function ruleOnGap(
  { pool, analysis, plan, rules }: BinaryFit,
  guard: Guard,
  evidence: Evidence,
): EstimatedGap {
  const { figure, gap, check, isExact, pair, crossCheck } = evidence;
  const { level, tolerance } = analysis;
  const free = isAvailable(check) ? { lower: check.lower, upper: check.upper } : ANY_GAP;
  if (crossCheck && isAvailable(check)) {
    crossCheck.gap = { mean: check.mean, ...free };
    crossCheck.disagrees ||= apart(check, gap);
  }
  const isSure = !hasOnePrediction(pool) && sureness(gap, () => check, figure, pair) >= level;
  const verdict = isSure ? verdictOf(gap, level) : 'inconclusive';
  // The bar allows only for the planned comparisons, so it vouches for no other.
  const isSupported =
    verdict !== 'inconclusive' &&
    plan.primaryFigures.includes(figure) &&
    guard.soundDirection &&
    likeliestRegion(gap) >= guard.firmLevel &&
    supports(check, gap, guard, tolerance) &&
    (isExact ||
      (guard.soundOutcomes &&
        pair.every((each) => hasEnoughLabels(each, rules)) &&
        !crossCheck?.disagrees &&
        !apart(free, gap)));
  const firm = isSupported && (isExact || evidence.survives());
  const { mean, lower, upper, pBelow, pWithin, pAbove } = gap;
  return {
    ...{ mean, lower, upper, pBelow, pWithin, pAbove },
    verdict,
    firm,
    modelFree: free,
    ...(isSupported && !firm && { overturnable: true }),
  };
}
