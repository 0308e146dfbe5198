import type { Estimate, Regions } from '../../../../../shared/estimates';
import type { Bounds, EstimatedGap, UnestimableGap } from '../../../../../shared/results';
import type { Analysis } from '../../../../../shared/settings';
import { mean, regionsOf, summarise, verdictOf } from '../../../../stats/summaries';
import { gapDraws } from '../posterior/figure-draws';
import { definedDraws, isDrawn, mostlyDefined, type Reading, type Unavailable } from './evidence';
import { NO_PERSON_LIKELY, ofReference } from './reasons';

/** The draws of group minus reference in which both are defined. */
export function readGap(group: Reading, reference: Reading, level: number): Float64Array | Unavailable {
  if (isDrawn(group) && isDrawn(reference)) {
    const draws = gapDraws(group.draws, reference.draws);
    return 2 * draws.length > group.draws.length ? draws : { reason: NO_PERSON_LIKELY, bounds: null };
  }
  const [own, theirs] = [rangeOf(group, level), rangeOf(reference, level)];
  const bounds = own && theirs && { lower: own.lower - theirs.upper, upper: own.upper - theirs.lower };
  const referenceIsTheCause = !isDrawn(reference) && (isDrawn(group) || (own !== null && theirs === null));
  if (referenceIsTheCause) return { reason: ofReference(reference.reason), bounds };
  return { reason: isDrawn(group) ? NO_PERSON_LIKELY : group.reason, bounds };
}

function rangeOf(reading: Reading, level: number): Bounds | null {
  return isDrawn(reading) ? summarise(definedDraws(reading.draws), level) : reading.bounds;
}

/** A prior lifts a rate of 0 in a small group above a low reference's, and the gap would then have the wrong sign. */
export function centredOn(counted: number | undefined, estimate: Estimate): Estimate {
  if (counted === undefined) return estimate;
  return {
    mean: counted,
    lower: Math.min(estimate.lower, counted),
    upper: Math.max(estimate.upper, counted),
  };
}

function ofCounts(
  pair: readonly Reading[],
  combine: (own: number, theirs: number) => number,
): number | undefined {
  const [own, theirs] = pair.map((reading) => (isDrawn(reading) ? reading.counted : undefined));
  return own === undefined || theirs === undefined ? undefined : combine(own, theirs);
}

/** `pair` is the group and the reference that `readGap` took the draws from. */
export function judgeGap(
  draws: Float64Array,
  { tolerance, level }: Analysis,
  pair: readonly Reading[] = [],
): Omit<EstimatedGap, 'firm'> {
  const regions = regionsOf(draws, tolerance);
  const counted = ofCounts(pair, (own, theirs) => own - theirs);
  return { ...centredOn(counted, summarise(draws, level)), ...regions, verdict: verdictOf(regions, level) };
}

export function likeliestRegion({ pBelow, pWithin, pAbove }: Regions): number {
  return Math.max(pBelow, pWithin, pAbove);
}

export function unestimableGap({ reason, bounds }: Unavailable): UnestimableGap {
  const nothing = { mean: null, lower: null, upper: null, pBelow: null, pWithin: null, pAbove: null };
  return { ...nothing, verdict: 'not-estimable', reason, bounds };
}

/**
 * Group over reference, or null where the interval has no upper end. A ratio of rates need have no posterior mean, so
 * its centre is the ratio of the two means, which a reader can also redo by hand.
 */
export function ratioOf(group: Reading, reference: Reading, level: number): Estimate | null {
  if (!isDrawn(group) || !isDrawn(reference) || reference.zero) return null;
  const ratios = new Float64Array(group.draws.length);
  for (let i = 0; i < ratios.length; i++) ratios[i] = group.draws[i] / reference.draws[i];
  if (!mostlyDefined(ratios)) return null;
  const { lower, upper } = summarise(definedDraws(ratios), level);
  if (!Number.isFinite(upper)) return null;
  const centre = mean(definedDraws(group.draws)) / mean(definedDraws(reference.draws));
  const counted = ofCounts([group, reference], (own, theirs) => own / theirs);
  return centredOn(counted, { mean: Math.min(upper, Math.max(lower, centre)), lower, upper });
}
