import { byFigure, FIGURES, needsOutcomes, type Figure } from '../../../shared/figures';
import type { AttributeResult, Gap, GroupResult } from '../../../shared/results';
import { histogramOf, verdictOf } from '../../stats/summaries';
import { modelFree } from '../estimators/model-free';
import { calibrationCurves } from '../figures/curves';
import { examine } from '../figures/examiner';
import {
  gapBetween,
  GroupRates,
  isAvailable,
  ratesByPartition,
  type BinaryFit,
  type Reading,
} from '../figures/group-rates';
import { defined, estimateOf, once, ratioOf, type Difference } from '../figures/quantities';
import { canBeAboveZero, type Unavailable } from '../figures/unavailable';
import { bothSides, labelledTable, tallyGroups } from '../tallies';
import { unweighted } from '../weights';
import { oddsRatioOf, unfavourableRatio } from './decision-ratios';
import { hasEnoughLabels, leadingRegion, likeliestRegion, supports, type Guard } from './guard';
import { filledFits, survivalTest } from './unanswered';

/** Two intervals that miss each other by less than this would print as touching. */
const SLACK = 0.005;

const ONE_PREDICTION =
  'Everybody gets the same prediction, so no comparison says anything of the model. Check the threshold and the columns.';

const ANY_GAP = { lower: -1, upper: 1 };

function apart(one: Pick<Difference, 'lower' | 'upper'>, other: typeof one): boolean {
  return Math.max(one.lower - other.upper, other.lower - one.upper) > SLACK;
}

function unestimableGap({ reason, bounds }: Unavailable): Gap {
  const nothing = { mean: null, lower: null, upper: null, pBelow: null, pWithin: null, pAbove: null };
  return { ...nothing, verdict: 'not-estimable', reason, bounds };
}

/**
 * The probability that a verdict rests on. Where either group has no label, its figure is only the model's opinion,
 * however narrow. And the scores alone can make a gap look small, so `within` is no surer than the model-free check.
 */
export function sureness(
  gap: Difference,
  check: () => Difference | Unavailable,
  figure: Figure,
  pair: readonly { labelled: number }[],
): number {
  if (!needsOutcomes(figure)) return likeliestRegion(gap);
  if (pair.some(({ labelled }) => labelled === 0)) return 0;
  if (leadingRegion(gap) !== 'pWithin') return likeliestRegion(gap);
  const free = check();
  return isAvailable(free) ? Math.min(gap.pWithin, free.pWithin) : 0;
}

/** The audit's fit, the model-free one, and those in which the cases that were not answered are filled in. */
type Fits = Record<'fit' | 'free', BinaryFit> & { filled: () => BinaryFit[]; guard: Guard };

export function describeAttributes(fit: BinaryFit, guard: Guard): AttributeResult[] {
  const fits = { fit, free: modelFree(fit), filled: once(() => filledFits(fit)), guard };
  return ratesByPartition(fit).map((rates) => describeAttribute(fits, rates));
}

/** Every figure of every group of one partition, against the reference, with the model-free check beside it. */
function describeAttribute({ fit, free, filled, guard }: Fits, rates: GroupRates): AttributeResult {
  const { pool, analysis, plan } = fit;
  const { level, tolerance } = analysis;
  const { partition } = rates;
  const heads = unweighted(fit);
  const tallies = tallyGroups(heads.pool, heads.labels, pool.population.partitions[partition]);
  const { name, parts, groups, reference } = pool.population.partitions[partition];
  const checks = new GroupRates(free, partition);
  const base = { rates: rates.of(reference), checks: checks.of(reference) };
  const survives = survivalTest(fit, filled, partition, guard);
  const examiner = examine(pool, pool.population.partitions[partition], analysis);
  const curves = calibrationCurves(fit, partition);
  const isOneSided = pool.cells.every(({ predicted }) => predicted === pool.cells[0].predicted);

  const describeGroup = (groupName: string, group: number): GroupResult => {
    const tally = tallies[group];
    const own = group === reference ? base : { rates: rates.of(group), checks: checks.of(group) };
    const pair = [tally, tallies[reference]].map(bothSides);
    const result: GroupResult = {
      name: groupName,
      rows: bothSides(tally).rows,
      labelled: bothSides(tally).labelled,
      favourable: tally[pool.favourable].rows,
      counts: labelledTable(tally),
      metrics: byFigure(() => null),
      unavailable: {},
      crossCheck: {},
      posteriors: {},
      calibration: curves[group],
      examiner: examiner.figures[group],
    };
    const isCounted = (reading: Reading): boolean => isAvailable(reading) && reading.counted !== undefined;

    for (const figure of FIGURES) {
      const rate = own.rates(figure);
      if (!isAvailable(rate)) {
        result.unavailable[figure] = rate;
        continue;
      }
      const metric = (result.metrics[figure] = estimateOf(rate, level));
      result.posteriors[figure] = { metric: histogramOf(defined(rate.draws())), gap: null };
      if (!needsOutcomes(figure) || result.labelled === 0) continue;
      const check = isCounted(rate) ? rate : own.checks(figure);
      if (!isAvailable(check)) continue;
      const checked = check === rate ? metric : estimateOf(check, level);
      result.crossCheck[figure] = { metric: checked, gap: null, disagrees: apart(checked, metric) };
    }
    if (group === reference) return result;

    const judge = (figure: Figure): Gap => {
      if (isOneSided) return unestimableGap({ reason: ONE_PREDICTION, bounds: null });
      const readings = [own.rates(figure), base.rates(figure)];
      const gap = gapBetween(readings[0], readings[1], analysis);
      if (!isAvailable(gap)) return unestimableGap(gap);
      const isExact = readings.every(isCounted);
      const check = isExact ? gap : gapBetween(own.checks(figure), base.checks(figure), analysis);
      const { lower, upper } = isAvailable(check) ? check : ANY_GAP;
      const [shapes, crossCheck] = [result.posteriors[figure], result.crossCheck[figure]];
      if (shapes) shapes.gap = histogramOf(gap.draws());
      if (crossCheck && isAvailable(check)) {
        crossCheck.gap = { mean: check.mean, lower, upper };
        crossCheck.disagrees ||= apart(check, gap);
      }
      const { draws: _, ...figures } = gap;
      const verdict =
        sureness(gap, () => check, figure, pair) >= level ? verdictOf(gap, level) : 'inconclusive';
      // The bar allows only for the planned comparisons, so it vouches for no other.
      const isSupported =
        verdict !== 'inconclusive' &&
        plan.primaryFigures.includes(figure) &&
        guard.soundDirection &&
        likeliestRegion(gap) >= guard.firmLevel &&
        supports(check, gap, guard, tolerance) &&
        (isExact ||
          (guard.soundOutcomes &&
            pair.every((each) => hasEnoughLabels(each, fit.rules)) &&
            !crossCheck?.disagrees));
      const firm = isSupported && (isExact || survives(group, figure, gap));
      return {
        ...figures,
        verdict,
        firm,
        modelFree: { lower, upper },
        ...(isSupported && !firm && { overturnable: true }),
      };
    };
    const ratio = (figure: Figure): ReturnType<typeof ratioOf> => {
      const [above, below] = [own.rates(figure), base.rates(figure)];
      const isPossible =
        isAvailable(above) &&
        isAvailable(below) &&
        canBeAboveZero(tallies[reference], figure, pool.favourable);
      return isPossible ? ratioOf(above, below, level) : null;
    };
    const gaps = byFigure(judge);
    const [ours, theirs] = [own.rates('favourableRate'), base.rates('favourableRate')];
    if (isOneSided || !isAvailable(ours) || !isAvailable(theirs))
      return { ...result, gaps, ratios: { ...byFigure(ratio), unfavourableRate: null }, oddsRatio: null };
    const isPlanned = plan.primaryFigures.includes('favourableRate');
    const unfavourableRate = unfavourableRatio([ours, theirs], analysis, guard, isPlanned);
    const oddsRatio = oddsRatioOf(ours, theirs, level);
    return { ...result, gaps, ratios: { ...byFigure(ratio), unfavourableRate }, oddsRatio };
  };
  return {
    name,
    parts,
    reference: groups[reference],
    highest: groups[examiner.highest],
    groups: groups.map(describeGroup),
  };
}
