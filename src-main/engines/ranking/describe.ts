import type { Interval } from '../../../shared/estimates';
import type { ScoreFigure } from '../../../shared/figures';
import type { EqualScoreFigures, OverallResult, RankingFigures } from '../../../shared/ranking';
import type { AttributeResult, Gap, GroupResult } from '../../../shared/results';
import { isAvailable, type BinaryFit } from '../figures/group-rates';
import { estimateOf, once } from '../figures/quantities';
import { NO_LABELS } from '../figures/unavailable';
import { MOST_LEFT_OUT } from '../findings/lost-rows';
import { supports, type Guard } from '../findings/guard';
import { toleratedRatios } from '../findings/judge';
import { apart, ruleOnGap, unestimableGap } from '../findings/outcome-verdict';
import { wholePool, type Grouping } from '../slices';
import { rocCurve } from './auc';
import { EqualScore } from './equal-score';
import { ScoreFigures, type RankedGroup } from './score-figures';
import { isKnown, ScoreTables } from './score-tables';
import { describeTiers, tierTables, type Reported } from './tiers';

/** To be read in the same pass over the cells as the confusion tables. */
export function rankingGroupings(fit: BinaryFit): Grouping[] {
  if (!fit.pool.score || !fit.posterior) return [];
  const byScore = [null, ...fit.pool.population.partitions.keys()].flatMap((partition) =>
    [new ScoreTables(fit, partition), tierTables(fit, partition)].flatMap((tables) => tables?.grouping ?? []),
  );
  return [wholePool(fit.pool), ...byScore];
}

function curvesAndTiers(
  fit: BinaryFit,
  partition: number | null,
): (own: RankedGroup, reported?: Reported) => RankingFigures {
  const tiersOf = describeTiers(fit, partition);
  return ({ group, auc, means }, reported) => ({
    roc: isAvailable(auc()) ? rocCurve(means()) : null,
    ...tiersOf(group, reported),
  });
}

export function describeOverall(fit: BinaryFit): OverallResult {
  const figures = new ScoreFigures(fit, null);
  const everybody = figures.of(0);
  const [auc, rest] = [everybody.auc(), curvesAndTiers(fit, null)(everybody)];
  if (!isAvailable(auc)) return { auc: null, ...rest };
  const free = auc.counted === undefined ? figures.check().of(0).auc() : auc;
  const { lower, upper } = isAvailable(free) ? estimateOf(free, fit.analysis.level) : { lower: 0, upper: 1 };
  return { auc: { ...estimateOf(auc, fit.analysis.level), modelFree: { lower, upper } }, ...rest };
}

/** Adds each group's AUC, its tiers and its risk at equal score, where there is a score. */
export function withRanking(
  fit: BinaryFit,
  guard: Guard,
  partition: number,
  attribute: AttributeResult,
): AttributeResult {
  return fit.pool.score
    ? { ...attribute, groups: describeGroups(fit, guard, partition, attribute.groups) }
    : attribute;
}

/** Where the event is rare, a gap of a few points can be a risk several times as great. */
function concealedBy(
  oddsRatio: Interval | null,
  hasGapInPart: () => boolean,
  { analysis }: BinaryFit,
): EqualScoreFigures['conceals'] {
  const { lower, upper } = toleratedRatios(analysis);
  if (oddsRatio && (oddsRatio.upper < lower || oddsRatio.lower > upper)) return 'odds';
  return hasGapInPart() ? 'scores' : undefined;
}

function describeGroups(
  fit: BinaryFit,
  guard: Guard,
  partition: number,
  groups: readonly GroupResult[],
): GroupResult[] {
  const figures = new ScoreFigures(fit, partition);
  const [check, rest] = [once(() => figures.check()), curvesAndTiers(fit, partition)];
  const { level, tolerance } = fit.analysis;
  const base = figures.of(fit.pool.population.partitions[partition].reference);
  const freeBase = once(() => check().of(base.group));
  const isCounted = ({ group }: RankedGroup): boolean => isKnown(figures.tables.parts[group]);

  return groups.map((result, group) => {
    const own = group === base.group ? base : figures.of(group);
    const free = group === base.group ? freeBase : once(() => check().of(group));
    const [auc, pair, counts] = [own.auc(), [own, base], [result, groups[base.group]]];
    const metric = isAvailable(auc) ? estimateOf(auc, level) : null;
    const checked = metric && result.labelled > 0 && (isCounted(own) ? auc : free().auc());
    const crossCheck = { ...result.crossCheck };
    if (checked && isAvailable(checked)) {
      const estimate = checked === auc ? metric : estimateOf(checked, level);
      crossCheck.auc = { metric: estimate, gap: null, disagrees: apart(estimate, metric) };
    }

    const judge = (figure: ScoreFigure, isExact: boolean): Gap => {
      const gap = figures.gap(figure, pair);
      if (!isAvailable(gap)) return unestimableGap(gap);
      const freeGap = isExact
        ? gap
        : counts.every(({ labelled }) => labelled > 0)
          ? check().gap(figure, [free(), freeBase()], pair)
          : { reason: NO_LABELS, bounds: null };
      return ruleOnGap(fit, guard, {
        figure,
        gap,
        check: freeGap,
        isExact,
        pair: counts,
        crossCheck: crossCheck[figure],
        survives: () => figures.extremes(figure, pair).every((each) => supports(each, gap, guard, tolerance)),
      });
    };
    const atEqualScore = (): Gap & EqualScoreFigures => {
      const equal = new EqualScore(figures.tables, [group, base.group]);
      const gap = judge('riskAtEqualScore', equal.isExact);
      const { unmatched } = equal;
      if (gap.verdict === 'not-estimable')
        return { ...gap, oddsRatio: null, rate: null, referenceRate: null, unmatched };
      const outcomes = [own.outcomes(), base.outcomes()] as const;
      const means = [own.means(), base.means()] as const;
      const [[rate]] = equal.rates(means);
      // Resampled labels leave most bands with one group, which would bias the ratio.
      const hasOdds = equal.isExact || !figures.isModelFree;
      const oddsRatio = hasOdds ? equal.oddsRatio(outcomes, means) : null;
      const isWithin = gap.verdict === 'within';
      const conceals = isWithin && concealedBy(oddsRatio, () => equal.hasGapInPart(means), fit);
      const couldHide = isWithin && unmatched > MOST_LEFT_OUT * result.rows;
      return {
        ...gap,
        firm: gap.firm && !couldHide && !conceals,
        ...(conceals && { conceals }),
        oddsRatio,
        rate,
        referenceRate: Math.max(0, rate - gap.mean),
        unmatched,
      };
    };
    return {
      ...result,
      metrics: { ...result.metrics, auc: metric },
      unavailable: { ...result.unavailable, ...(!isAvailable(auc) && { auc }) },
      ...(result.gaps && {
        gaps: { ...result.gaps, auc: judge('auc', pair.every(isCounted)), riskAtEqualScore: atEqualScore() },
      }),
      crossCheck,
      ...rest(own, result),
    };
  });
}
