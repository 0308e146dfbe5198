import type { Fit } from '../estimators/estimators';
import { streamFor } from '../estimators/posterior';
import { sumByPart, type Slicing } from '../slices';
import {
  addCost,
  costsOf,
  costSurprise,
  emptyCostTally,
  fixedCost,
  shiftCost,
  tallyMistakeCosts,
} from './cost-matrix';
import { drawBounded, meanValue, unlabelledMistakes, type ValuedCases } from './moments';
import { complement, once, type Quantity } from './quantities';

/** By slice: accuracy x the mean cost of being right + (1 - accuracy) x the mean cost of a mistake, draw by draw. */
export function expectedCosts(fit: Fit, slicing: Slicing, accuracy: readonly Quantity[]): Quantity[] {
  if (!fit.assessment.costs) return accuracy.map(complement);
  const { pool, labels, counts, analysis } = fit;
  const costs = costsOf(fit);
  const shift = costSurprise(costs.mistake, tallyMistakeCosts(fit, costs));
  const wrong = unlabelledMistakes(fit);

  const byPrediction = slicing.names.map(() => new Map<number, Record<'right' | 'wrong', ValuedCases>>());
  pool.cells.forEach(({ predicted, rows }, cell) => {
    if (slicing.partOfCell[cell] < 0) return;
    const ofSlice = byPrediction[slicing.partOfCell[cell]];
    const pair = ofSlice.get(predicted) ?? {
      right: { seen: emptyCostTally(), unseen: 0, prior: fixedCost(costs.of(predicted, predicted)) },
      wrong: { seen: emptyCostTally(), unseen: 0, prior: shiftCost(costs.mistake[predicted], shift) },
    };
    ofSlice.set(predicted, pair);
    pair.right.unseen += rows - counts.labelled[cell] - wrong[cell];
    pair.wrong.unseen += wrong[cell];
  });
  for (const { cell, outcome, count } of labels) {
    const { predicted } = pool.cells[cell];
    const pair = byPrediction[slicing.partOfCell[cell]]?.get(predicted);
    if (pair)
      addCost(pair[outcome === predicted ? 'right' : 'wrong'].seen, costs.of(outcome, predicted), count);
  }

  const labelled = sumByPart(slicing, counts.labelled);
  return byPrediction.map((ofSlice, slice) => {
    const pairs = [...ofSlice.values()];
    const rows = slicing.rows[slice];
    const isKnown = labelled[slice] === rows;
    const draws = once(() => {
      const random = streamFor(isKnown ? 0 : analysis.seed, slicing.key, slicing.names[slice], 'cost');
      const [ifRight, ifWrong] = (['right', 'wrong'] as const).map((kind) =>
        meanValue(
          fit,
          pairs.map((pair) => pair[kind]),
        ),
      );
      return accuracy[slice]
        .draws()
        .map((rate) => rate * drawBounded(random, ifRight) + (1 - rate) * drawBounded(random, ifWrong));
    });
    const spent = pairs.reduce((sum, pair) => sum + pair.right.seen.sum + pair.wrong.seen.sum, 0);
    return { draws, counted: isKnown ? spent / rows : undefined };
  });
}
