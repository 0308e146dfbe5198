import type { Estimate } from '../../../../../shared/estimates';
import { FIGURES, type Figure, type Side } from '../../figures';
import { Random } from '../../stats/random';
import { quantile, summarise } from '../../../../stats/summaries';
import { drawBeta } from '../../stats/variates';
import type { Partition } from '../../../../engines/population';
import { needsOutcomes, outcomeFraction, sumOf, valueOf, type OutcomeFigure } from '../fractions';
import { gapDraws } from '../posterior/figure-draws';
import type { Effort } from '../posterior/posterior';
import {
  countBy,
  countOrigins,
  labelledTable,
  tableAtRates,
  tallyPool,
  bothSides,
  type Count,
  type Tally,
} from '../tallies';
import type { Evidence } from './evidence';
import { STREAMS } from './streams';
import type { AttributeResult, GroupResult } from '../../types';

/** One group's figures from its labels alone. A figure with no label in its denominator is left out. */
export type LabelsOnly = Partial<Record<Figure, Float64Array>>;

const DRAWS: Record<Effort, number> = { full: 2000, quick: 500 };

/** A partition with more groups than this takes the quick number of draws, which is enough for a check. */
const MANY_GROUPS = 50;

/** Two intervals that miss each other by less than this would print as touching. */
const SLACK = 0.005;

export function isStratified({ labels }: Evidence): boolean {
  return countOrigins(labels).chosen > 0;
}

/** Gives a function that draws any group of the partition, so that only two groups' draws are held at once. */
export function labelsOnlyDrawer(evidence: Evidence, partition: number): (group: number) => LabelsOnly {
  const { pool, analysis, effort } = evidence;
  const arms = isStratified(evidence) ? weighArms(evidence, pool.population.partitions[partition]) : null;
  const count = DRAWS[evidence.tallies[partition].length > MANY_GROUPS ? 'quick' : effort];
  return (group) => {
    const tally = evidence.tallies[partition][group];
    const table = labelledTable(tally);
    const figures = FIGURES.filter(needsOutcomes).filter(
      (figure) => sumOf(table, outcomeFraction(figure).denominator) > 0,
    );
    if (figures.length === 0) return {};
    const random = new Random(analysis.seed, STREAMS.crossCheck, partition, group);
    const draw = arms
      ? stratifiedDrawer(tally, arms[group], count, random)
      : countingDrawer(tally, count, random);
    return Object.fromEntries(figures.map((figure) => [figure, draw(figure)]));
  };
}

type Drawer = (figure: OutcomeFigure) => Float64Array;

function countingDrawer(tally: Tally, count: number, random: Random): Drawer {
  const table = labelledTable(tally);
  return (figure) => {
    const { numerator, denominator } = outcomeFraction(figure);
    const hits = sumOf(table, numerator);
    const misses = sumOf(table, denominator) - hits;
    return new Float64Array(count).map(() => drawBeta(random, hits + 1, misses + 1));
  };
}

/** Jeffreys' Beta for each arm, weighted by the arm's rows. */
function stratifiedDrawer(tally: Tally, arms: Tally, count: number, random: Random): Drawer {
  const drawRate = (side: Side): number =>
    drawBeta(random, arms[side].events + 0.5, arms[side].labelled - arms[side].events + 0.5);
  const tables = Array.from({ length: count }, () =>
    tableAtRates(tally, { positive: drawRate('positive'), negative: drawRate('negative') }),
  );
  return (figure) => {
    const fraction = outcomeFraction(figure);
    return new Float64Array(count).map((_, draw) => valueOf(tables[draw], fraction));
  };
}

/**
 * Labels chosen for one attribute are uneven within another's groups, but even within each profile and side. So each
 * label stands for the rows of its profile and side, and an arm's labels count as Kish's effective number. With one
 * attribute the weights in an arm are equal and the counts are unchanged.
 */
function weighArms({ pool, labels }: Evidence, { groups, groupOfProfile }: Partition): Tally[] {
  const strata = countBy(
    pool,
    labels,
    2 * pool.population.profiles,
    (cell) => 2 * cell.profile + cell.predicted,
  );
  const sums = Array.from({ length: 2 * groups.length }, () => ({ weights: 0, squares: 0, events: 0 }));
  strata.forEach(({ rows, labelled, events }, stratum) => {
    if (labelled === 0) return;
    const arm = sums[2 * groupOfProfile[stratum >> 1] + (stratum & 1)];
    arm.weights += rows;
    arm.squares += rows ** 2 / labelled;
    arm.events += (rows * events) / labelled;
  });
  const effective = sums.map(({ weights, squares, events }): Count => {
    const scale = squares > 0 ? weights / squares : 0;
    return { rows: weights, labelled: weights * scale, events: events * scale };
  });
  return groups.map((_, group) => ({ negative: effective[2 * group], positive: effective[2 * group + 1] }));
}

/** A figure of groups that are `complete` rests on no model, so there is nothing for the check to doubt. */
export function crossCheckOf(
  own: LabelsOnly,
  reference: LabelsOnly,
  { metrics, gaps }: Pick<GroupResult, 'metrics' | 'gaps'>,
  complete: { own: boolean; reference: boolean },
  level: number,
): GroupResult['crossCheck'] {
  const checks: GroupResult['crossCheck'] = {};
  for (const figure of FIGURES) {
    const [draws, base, modelled, modelledGap] = [
      own[figure],
      reference[figure],
      metrics[figure],
      gaps?.[figure],
    ];
    if (!draws || !modelled) continue;
    const metric = summarise(draws, level);
    const disagrees = !complete.own && apart(metric, modelled);
    checks[figure] = { metric, gap: null, disagrees };
    if (!base || !modelledGap || modelledGap.verdict === 'not-estimable') continue;
    const gap = summarise(gapDraws(draws, base), level);
    const gapDisagrees = !(complete.own && complete.reference) && apart(gap, modelledGap);
    checks[figure] = { metric, gap, disagrees: disagrees || gapDisagrees };
  }
  return checks;
}

export function apart(one: Estimate, other: Estimate): boolean {
  return Math.max(one.lower - other.upper, other.lower - one.upper) > SLACK;
}

/**
 * Counting's variance falls as one over the labels, so it needs r times as many to match intervals whose squared
 * widths are r times smaller. r is the median over the gaps in the primary figures, or in all if none needs outcomes.
 */
export function unlabelledWorth(evidence: Evidence, attributes: readonly AttributeResult[]): number | null {
  const { pool, labels, analysis, plan } = evidence;
  const { rows, labelled } = bothSides(tallyPool(pool, labels));
  if (analysis.method === 'counts' || labelled === rows) return null;
  const figures = plan.primaryFigures.some(needsOutcomes) ? plan.primaryFigures : FIGURES;
  const ratios = attributes
    .flatMap(({ groups }) => groups)
    .flatMap(({ gaps, crossCheck }) =>
      figures.flatMap((figure) => {
        const [modelled, counted] = [gaps?.[figure], crossCheck[figure]?.gap];
        if (!counted || !modelled || modelled.verdict === 'not-estimable') return [];
        const width = modelled.upper - modelled.lower;
        return width > 0 ? [((counted.upper - counted.lower) / width) ** 2] : [];
      }),
    );
  if (ratios.length === 0) return null;
  const matching = labelled * quantile(Float64Array.from(ratios).sort(), 0.5);
  // Of a finite file, counting's variance goes as 1 / labels - 1 / rows.
  const needed = analysis.scope === 'file' ? 1 / (1 / matching + 1 / rows) : matching;
  return Math.round(Math.max(0, Math.min(needed, rows) - labelled));
}
