import type { Estimate, JudgedRatio } from '../../../shared/estimates';
import type { Analysis } from '../../../shared/settings';
import { centreOf, complement, defined, ratioOf, type Quantity } from '../figures/quantities';
import type { Guard } from './guard';
import { fromDraws, judge, toleratedRatios } from './judge';

/** Where denials or overrides are rare, a small gap in points hides a large ratio. Null if neither group has any. */
export function judgeRatio(
  [own, theirs]: readonly [group: Quantity, reference: Quantity],
  analysis: Analysis,
  guard: Guard,
  mayBeFirm: boolean,
): JudgedRatio | null {
  const centre = centreOf(own) / centreOf(theirs);
  if (Number.isNaN(centre)) return null;
  const divisors = theirs.draws();
  const contrast = fromDraws(centre, defined(own.draws().map((rate, draw) => rate / divisors[draw])));
  const [one, other] = [own.beta, theirs.beta];
  // Draws are too coarse for the far tail that a firm verdict asks about.
  if (one && other) contrast.below = (ratio) => one.below(other, 0, ratio);
  const judged = judge(contrast, toleratedRatios(analysis), analysis, guard, mayBeFirm);
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return { ...judged, mean: finite(judged.mean), lower: finite(judged.lower), upper: finite(judged.upper) };
}

function oddsOf(rate: Quantity): Quantity {
  return {
    draws: () => rate.draws().map((share) => share / (1 - share)),
    counted: centreOf(rate) / centreOf(complement(rate)),
  };
}

/** Null where the reference's odds are not finite, since the ratio would then read as an exact zero. */
export function oddsRatioOf(own: Quantity, theirs: Quantity, level: number): Estimate | null {
  const base = oddsOf(theirs);
  return Number.isFinite(base.counted) ? ratioOf(oddsOf(own), base, level) : null;
}
