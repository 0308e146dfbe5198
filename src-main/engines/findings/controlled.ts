import type {
  AdjustedDecisions,
  AmountResult,
  Basis,
  ControlledResults,
  JudgedAverage,
} from '../../../shared/controls';
import type { Interval } from '../../../shared/estimates';
import type { AttributeResult } from '../../../shared/results';
import type { Normal } from '../../stats/stratified';
import type { AmountPlan, AmountSummary, Compared, PartitionSummary } from '../controls/summary';
import { SMALL_GROUP } from '../figures/examiner';
import type { BinaryFit } from '../figures/group-rates';
import type { Guard } from './guard';
import {
  eitherWay,
  exponentiated,
  fromNormal,
  isClearlyOutside,
  judge,
  toleratedRatios,
  type Contrast,
} from './judge';
import { MOST_LEFT_OUT } from './lost-rows';

/** With fewer people than this, a normal interval is too narrow to give any verdict. */
const FEWEST_PEOPLE = 10;

interface Bench extends Pick<BinaryFit, 'analysis'> {
  guard: Guard;
  proxied: boolean;
}

type Scale = 'gap' | 'logRatio';

function contrastOf({ centre, error }: Normal, scale: Scale): Contrast {
  return scale === 'gap' ? fromNormal(centre, error) : exponentiated(fromNormal(centre, error));
}

/** The strata or levels that are outside the tolerance, by a bar that allows for their number. */
function unevenParts({ parts = [] }: Compared, scale: Scale, tolerated: Interval, level: number): string[] {
  return parts.flatMap((part) => {
    const own = part[scale];
    return own && isClearlyOutside(contrastOf(own, scale), tolerated, level, parts.length) ? part.name : [];
  });
}

function rule(
  { analysis, guard, proxied }: Bench,
  compared: Compared,
  scale: Scale,
  tolerated: Interval,
): JudgedAverage | null {
  const found = compared[scale];
  if (!found) return null;
  const contrast = contrastOf(found, scale);
  const { evidence, fragile, givenAwayBy, lacking, unmatched, referenceLacking } = compared;
  const isExact = contrast.interval(analysis.level).lower === contrast.centre;
  const judged = judge(
    contrast,
    tolerated,
    analysis,
    guard,
    !fragile && !proxied && (isExact || evidence >= SMALL_GROUP),
  );
  const isOpen =
    (!isExact && evidence < FEWEST_PEOPLE) ||
    // With no tolerance both tails count, and one alone would call a tenth of all true zeros a gap.
    (judged.verdict === 'gap' && judged.lower <= tolerated.lower && judged.upper >= tolerated.upper);
  if (isOpen) return { ...judged, verdict: 'inconclusive', firm: false };
  if (judged.verdict !== 'within') return judged;
  const unevenIn = unevenParts(compared, scale, tolerated, analysis.level);
  if (unevenIn.length > 0) return { ...judged, verdict: 'inconclusive', firm: false, unevenIn };
  const leftOut = Math.max(
    (lacking + unmatched) / (compared.compared + lacking + unmatched),
    referenceLacking / (compared.referenceComplete + referenceLacking),
  );
  // Fewer can still hide a disparity, if they are the very people who fared worst.
  const restored = contrastOf({ ...found, centre: found.centre + (compared.shift?.[scale] ?? 0) }, scale);
  const { verdict } = judge(restored, tolerated, analysis, guard, false);
  const couldHide = givenAwayBy !== undefined || leftOut > MOST_LEFT_OUT || verdict !== 'within';
  return couldHide ? { ...judged, firm: false } : judged;
}

function basisOf({
  compared,
  lacking,
  referenceLacking,
  unmatched,
  rawGap,
  explained,
  reason,
}: Compared): Basis {
  return { compared, lacking, referenceLacking, unmatched, rawGap, explained, ...(reason && { reason }) };
}

function describeDecisions(bench: Bench, compared: Compared): AdjustedDecisions {
  const { analysis } = bench;
  const { logOddsRatio } = compared;
  const odds = logOddsRatio && contrastOf(logOddsRatio, 'logRatio');
  const interval = odds?.interval(analysis.level);
  const judged = rule(bench, compared, 'gap', eitherWay(analysis.tolerance));
  const ratio = rule(bench, compared, 'logRatio', toleratedRatios(analysis));
  const unfavourableRatio = ratio && Number.isFinite(ratio.upper) ? ratio : null;
  // A small gap in points may be an endless ratio, where the reference's likes were never refused.
  const isUnchecked = judged?.verdict === 'within' && !unfavourableRatio && judged.mean < 0;
  return {
    gap: isUnchecked
      ? { ...judged, verdict: judged.upper < 0 ? 'inconclusive' : 'within', firm: false }
      : judged,
    oddsRatio:
      odds && interval && Number.isFinite(interval.upper) ? { mean: odds.centre, ...interval } : null,
    unfavourableRatio,
    ...basisOf(compared),
  };
}

function describeAmount(
  bench: Bench,
  { placeholder, isLax, ...plan }: AmountPlan,
  summary: AmountSummary,
  group: number,
  reference: number,
): AmountResult {
  const isReference = group === reference;
  const isPatchy = [group, reference].some(
    (each) => summary.lacking[each] > MOST_LEFT_OUT * (summary.lacking[each] + summary.raw[each].compared),
  );
  const [raw, within, adjusted] = [summary.raw, summary.within, summary.adjusted].map(
    (groups) => groups?.[group],
  );
  const gapOf = (compared: Compared | undefined, isExact = false): JudgedAverage | null => {
    if (!compared?.gap) return null;
    const gap = isExact ? { ...compared.gap, error: 0 } : compared.gap;
    const fragile = compared.fragile === true || placeholder !== null;
    const judged = rule(bench, { ...compared, gap, fragile }, 'gap', eitherWay(plan.tolerance));
    return judged?.verdict === 'within' && (isPatchy || isLax) ? { ...judged, firm: false } : judged;
  };
  return {
    ...plan,
    rows: summary.raw[group].compared,
    lacking: summary.lacking[group],
    mean: summary.means[group],
    // What the same people would have had in another group is not in the file, so only the raw gap can be exact.
    gap: gapOf(raw, bench.analysis.scope === 'file' && !bench.proxied),
    ...(raw?.reason && { reason: raw.reason }),
    adjustedGap: gapOf(adjusted),
    withinGap: gapOf(within),
    ...(adjusted && !isReference && { adjusted: basisOf(adjusted) }),
    ...(within && !isReference && { within: basisOf(within) }),
  };
}

/** The groups' results, with their gaps between like and like and their amounts. */
export function withControlled(
  { controlled, analysis, pool }: BinaryFit,
  attributes: AttributeResult[],
  guard: Guard,
): AttributeResult[] {
  if (!controlled) return attributes;
  const describe = (
    { proxied, decisions, amounts }: PartitionSummary,
    group: number,
    reference: number,
  ): ControlledResults => {
    const bench = { analysis, guard, proxied };
    const [within, adjusted] =
      group === reference ? [] : [decisions.within?.[group], decisions.adjusted?.[group]];
    return {
      ...(within && { within: { ...describeDecisions(bench, within), strata: within.strata ?? [] } }),
      ...(adjusted && { adjusted: describeDecisions(bench, adjusted) }),
      ...(amounts.length > 0 && {
        amounts: amounts.map((summary, place) =>
          describeAmount(bench, controlled.amounts[place], summary, group, reference),
        ),
      }),
    };
  };
  return attributes.map((attribute, partition) => ({
    ...attribute,
    groups: attribute.groups.map((result, group) => ({
      ...result,
      ...describe(controlled.partitions[partition], group, pool.population.partitions[partition].reference),
    })),
  }));
}
