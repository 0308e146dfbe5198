import { byFigure, FIGURES, needsOutcomes, type Figure } from '../../../shared/figures';
import type { AttributeResult, Gap, GroupResult } from '../../../shared/results';
import { histogramOf } from '../../stats/summaries';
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
import { complement, defined, estimateOf, once, ratioOf } from '../figures/quantities';
import { canBeAboveZero } from '../figures/unavailable';
import { hasOnePrediction, hasPredictions } from '../pool';
import { rankingGroupings, withRanking } from '../ranking/describe';
import { bothSides, labelledTable, tallyGroups } from '../tallies';
import { unweighted } from '../weights';
import { judgeRatio, oddsRatioOf } from './decision-ratios';
import type { Guard } from './guard';
import { apart, ruleOnGap, unestimableGap } from './outcome-verdict';
import { filledFits, survivalTest } from './unanswered';

const ONE_PREDICTION =
  'Everybody gets the same prediction, so no comparison says anything of the model. Check the threshold and the columns.';

/** The audit's fit, the model-free one, and those in which the cases that were not answered are filled in. */
type Fits = Record<'fit' | 'free', BinaryFit> & { filled: () => BinaryFit[]; guard: Guard };

export function describeAttributes(fit: BinaryFit, guard: Guard): AttributeResult[] {
  const fits = { fit, free: modelFree(fit), filled: once(() => filledFits(fit)), guard };
  return ratesByPartition(fit, rankingGroupings(fit)).map((rates) =>
    withRanking(fit, guard, rates.partition, describeAttribute(fits, rates)),
  );
}

/** Every figure of every group of one partition, against the reference, with the model-free check beside it. */
function describeAttribute({ fit, free, filled, guard }: Fits, rates: GroupRates): AttributeResult {
  const { pool, analysis, plan } = fit;
  const { level } = analysis;
  const { partition } = rates;
  const heads = unweighted(fit);
  const tallies = tallyGroups(heads.pool, heads.labels, pool.population.partitions[partition]);
  const { name, parts, groups, reference } = pool.population.partitions[partition];
  const checks = new GroupRates(free, partition);
  const base = { rates: rates.of(reference), checks: checks.of(reference) };
  const survives = survivalTest(fit, filled, partition, guard);
  const examiner = examine(
    pool,
    pool.population.partitions[partition],
    analysis,
    rates.proxied.map((rate) => rate?.counted),
  );
  const curves = calibrationCurves(fit, partition);
  const isOneSided = hasPredictions(pool) && hasOnePrediction(pool);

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
      const shapes = result.posteriors[figure];
      if (shapes) shapes.gap = histogramOf(gap.draws());
      const evidence = { figure, gap, check, isExact, pair, crossCheck: result.crossCheck[figure] };
      return ruleOnGap(fit, guard, { ...evidence, survives: () => survives(group, figure, gap) });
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
    const unfavourableRate = judgeRatio([complement(ours), complement(theirs)], analysis, guard, isPlanned);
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
