import {
  FRACTIONS,
  isRate,
  rateOf,
  type OutcomeFigure,
  type ScoreFigure,
  type Side,
} from '../../../shared/figures';
import { square } from '../../stats/elementary';
import { mean, summarise } from '../../stats/summaries';
import { ofFile } from '../estimators/estimators';
import { modelFree } from '../estimators/model-free';
import { streamFor } from '../estimators/posterior';
import { linearise } from '../figures/delta-method';
import type { BinaryFit } from '../figures/group-rates';
import { defined, subtract } from '../figures/quantities';
import { countComparisons, firmLevelOf, hasEnoughLabels } from '../findings/guard';
import { SIDES } from '../pool';
import { expectations, lineariseAuc, lineariseEqualScore, type Expected } from '../ranking/linearise';
import { ScoreFigures } from '../ranking/score-figures';
import { armsOf } from '../slices';
import { bothSides, tallyGroups, type Tally } from '../tallies';
import { remainingShare, type ArmDraws } from './learning';
import { firmBar, normalWidth, verdictCuts, type Outlook } from './outlook';

/** The group and its reference. */
export interface Pair {
  partition: number;
  groups: [number, number];
}

/** An arm with no labels is as uncertain, to the model-free interval, as one with this many. */
const NO_LABEL = 0.5;

/** The middle half of the draws. */
const CORE = 0.5;

/**
 * What further labels are expected to make of one gap. `split` divides them among the group's two sides and then the
 * reference's. Labels teach only about this file's rows; the process adds a variance of its own.
 */
export function learningOutlook(
  fit: BinaryFit,
  pair: Pair,
  figure: OutcomeFigure | ScoreFigure,
  split: (labels: number) => number[],
): Outlook {
  const { pool, analysis, labels, rules } = fit;
  const { level, tolerance } = analysis;
  const all = tallyGroups(pool, labels, pool.population.partitions[pair.partition]);
  const tallies = pair.groups.map((group) => all[group]);
  const { gaps, arms } = drawGap(ofFile(fit), pair, tallies, figure);
  const remaining = remainingShare(gaps, arms);
  const rates = arms.map((arm) => mean(arm.rates));
  const ratesOf = (index: number): Record<Side, number> => ({
    negative: rates[2 * index],
    positive: rates[2 * index + 1],
  });
  const expected = (): Expected[] => {
    const expect = expectations(pool, pool.population.partitions[pair.partition]);
    return pair.groups.map((group, index) => expect(group, ratesOf(index)));
  };
  const lines = isRate(figure)
    ? tallies.map((tally, index) => linearise(tally, ratesOf(index), figure))
    : figure === 'auc'
      ? expected().map(lineariseAuc)
      : lineariseEqualScore(expected());
  const floor =
    analysis.scope === 'file' ? 0 : lines.reduce((sum, line) => sum + (line?.processVariance ?? 0), 0);

  const centre = mean(gaps);
  // The posterior's tails are heavy, and most labels thin them, so the future follows its core more than its interval.
  const [intervalVariance, coreVariance] = [level, CORE].map((mass) => {
    const { lower, upper } = summarise(gaps, mass);
    return square((upper - lower) / normalWidth(1, mass));
  });
  const freeGaps = isRate(figure)
    ? drawGap(modelFree(fit), pair, tallies, figure).gaps
    : defined(new ScoreFigures(ofFile(fit), pair.partition).check().drawGap(figure, pair.groups));
  const freeMean = freeGaps.length > 0 ? mean(freeGaps) : centre;
  const freeVariance = (further: readonly number[]): number =>
    arms.reduce((sum, { rows, labelled }, arm) => {
      const slope = lines[arm >> 1]?.slopes[SIDES[arm & 1]] ?? 0;
      const known = labelled + further[arm];
      const noise = square(slope) * rates[arm] * (1 - rates[arm]);
      return sum + (noise * rows * (rows - known)) / Math.max(NO_LABEL, known);
    }, 0);
  const freeVarianceNow = freeVariance([0, 0, 0, 0]);

  // Whoever stops on a forecast stops off the plan's budget.
  const bar = { tolerance, level: firmBar(firmLevelOf(fit, countComparisons(fit, true), true), level) };
  const random = streamFor(analysis.seed, 'forecast');
  const luck = gaps.map(() => random.normal());

  /** The region in which a future posterior is firm, or NaN, if each draw were the truth. `share` of its variance is left. */
  const regions = (now: number, share: number, left: number): Float64Array => {
    const { within, gap } = verdictCuts(Math.sqrt(floor + left), bar);
    return gaps.map((truth, draw) => {
      const future = truth + share * (now - truth) + Math.sqrt(left * (1 - share)) * luck[draw];
      return Math.abs(future) <= within ? 0 : Math.abs(future) > gap ? Math.sign(future) : NaN;
    });
  };
  return (count) => {
    const further = split(count);
    const share = remaining(further);
    const left = share * (coreVariance + square(share) * (intervalVariance - coreVariance));
    const freeLeft = freeVariance(further);
    const credible = regions(centre, share, left);
    const free = regions(freeMean, freeLeft > 0 ? freeLeft / freeVarianceNow : 0, freeLeft);
    const hasLabels = tallies
      .map(bothSides)
      .every(({ rows, labelled }, index) =>
        hasEnoughLabels({ rows, labelled: labelled + further[2 * index] + further[2 * index + 1] }, rules),
      );
    const firm = hasLabels ? credible.filter((region, draw) => region === free[draw]).length : 0;
    return { width: normalWidth(Math.sqrt(floor + left), level), pVerdict: firm / gaps.length };
  };
}

/** The file's own gap and the event's rate in its four arms, in the draws where the gap is defined. */
function drawGap(
  fit: BinaryFit,
  { partition, groups }: Pair,
  tallies: readonly Tally[],
  figure: OutcomeFigure | ScoreFigure,
): { gaps: Float64Array; arms: ArmDraws[] } {
  const correct = fit.posterior?.correct([armsOf(fit.pool, partition)])[0] ?? [];
  const drawRate = ({ negative, positive }: Tally, group: number, rate: OutcomeFigure): Float64Array =>
    correct[2 * group].map((tn, draw) => {
      const tp = correct[2 * group + 1][draw];
      return rateOf({ tp, fp: positive.rows - tp, tn, fn: negative.rows - tn }, FRACTIONS[rate]);
    });
  const gaps = isRate(figure)
    ? subtract(drawRate(tallies[0], groups[0], figure), drawRate(tallies[1], groups[1], figure))
    : new ScoreFigures(fit, partition).drawGap(figure, groups);
  const arms = tallies.flatMap((tally, index) =>
    SIDES.map((side, predicted): ArmDraws => {
      const { rows } = tally[side];
      const rates = correct[2 * groups[index] + predicted]
        .filter((_, draw) => !Number.isNaN(gaps[draw]))
        .map((right) => (predicted ? right : rows - right) / Math.max(1, rows));
      return { ...tally[side], rates };
    }),
  );
  return { gaps: defined(gaps), arms };
}
