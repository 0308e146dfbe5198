import type { Interval, Judged, Regions } from '../../../shared/estimates';
import { FOUR_FIFTHS, type Analysis } from '../../../shared/settings';
import { normalCdf, normalQuantile } from '../../stats/distributions';
import { exp, log } from '../../stats/elementary';
import { summarise, verdictOf } from '../../stats/summaries';
import { around, centreOf, type Quantity } from '../figures/quantities';
import { leadingRegion, type Guard } from './guard';

/** The posterior of one comparison, however it was reached. */
export interface Contrast {
  centre: number;
  interval(level: number): Interval;
  below(value: number): number;
}

export function fromDraws(centre: number, draws: Float64Array): Contrast {
  return {
    centre,
    interval: (level) => summarise(draws, level),
    below: (value) => draws.reduce((count, draw) => count + Number(draw < value), 0) / draws.length,
  };
}

/** One rate minus another. Closed forms give the far tails, which draws are too coarse for. */
export function gapOf(one: Quantity, other: Quantity, analysis: Analysis): Contrast {
  const [theirs, { beta }] = [other.draws(), one];
  const drawn = fromDraws(
    centreOf(one) - centreOf(other),
    one.draws().map((draw, at) => draw - theirs[at]),
  );
  const second = other.beta;
  if (!beta || !second) return drawn;
  return {
    ...drawn,
    interval: (level) => beta.minus(second, level, analysis.tolerance),
    below: (gap) => beta.below(second, gap),
  };
}

/** With no error, as in the scope of the file alone, it is exact. */
export function fromNormal(centre: number, error: number): Contrast {
  return {
    centre,
    interval(level) {
      const reach = error * normalQuantile((1 + level) / 2);
      return { lower: centre - reach, upper: centre + reach };
    },
    below: (value) => (error > 0 ? normalCdf((value - centre) / error) : Number(centre < value)),
  };
}

/** A ratio, from the posterior of its logarithm. */
export function exponentiated({ centre, interval, below }: Contrast): Contrast {
  return {
    centre: exp(centre),
    interval(level) {
      const { lower, upper } = interval(level);
      return { lower: exp(lower), upper: exp(upper) };
    },
    below: (value) => (value > 0 ? below(log(value)) : 0),
  };
}

export function eitherWay(tolerance: number): Interval {
  return { lower: -tolerance, upper: tolerance };
}

export function toleratedRatios({ ratioTolerance = FOUR_FIFTHS }: Analysis): Interval {
  return { lower: ratioTolerance, upper: 1 / ratioTolerance };
}

/** A value on the tolerance is within it, whatever the rounding. */
const ROUNDING = 1e-12;

export function regionsAround(contrast: Contrast, tolerated: Interval): Regions {
  const pBelow = contrast.below(tolerated.lower - ROUNDING);
  const pAbove = 1 - contrast.below(tolerated.upper + ROUNDING);
  return { pBelow, pWithin: Math.max(0, 1 - pBelow - pAbove), pAbove };
}

/** Beyond either end of the tolerance, by Bonferroni's bar for so many comparisons. */
export function isClearlyOutside(
  contrast: Contrast,
  tolerated: Interval,
  level: number,
  comparisons: number,
): boolean {
  const { pBelow, pAbove } = regionsAround(contrast, tolerated);
  return Math.max(pBelow, pAbove) >= 1 - (1 - level) / (2 * comparisons);
}

/** For a comparison that needs no outcomes. `mayBeFirm` is false outside the plan, and wherever the method is in doubt. */
export function judge(
  contrast: Contrast,
  tolerated: Interval,
  { level }: Analysis,
  guard: Guard,
  mayBeFirm: boolean,
): Judged {
  const regions = regionsAround(contrast, tolerated);
  const estimate = around(contrast.centre, contrast.interval(level));
  const verdict = verdictOf(regions, level);
  const regionOf = (end: number): keyof typeof regions =>
    end < tolerated.lower - ROUNDING ? 'pBelow' : end > tolerated.upper + ROUNDING ? 'pAbove' : 'pWithin';
  const region = leadingRegion(regions);
  const firm =
    mayBeFirm &&
    guard.soundDirection &&
    regions[region] >= guard.firmLevel &&
    [estimate.lower, estimate.upper].every((end) => regionOf(end) === region);
  return { ...estimate, ...regions, verdict, firm };
}
