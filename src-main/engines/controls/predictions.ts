import { dot } from '../../stats/cross-products';
import { logistic } from '../../stats/elementary';
import { addRows, BLOCK_ROWS, blockColumn, multiply } from './block';
import type { Design } from './design';
import type { Regression } from './regression';

/** A mean over one group's people, with its gradient in the coefficients. */
interface Prediction {
  mean: number;
  gradient: Float64Array;
}

interface Predictions {
  own: Prediction;
  asReference: Prediction;
  /** By column: how far it takes the group's mean prediction from a point that all groups share. */
  shifts: Float64Array;
}

/**
 * A prediction's distance from the average person's is shared among the controls as its linear predictor's is. These
 * are Aumann-Shapley values: they add up, depend on no order, and for an amount are Gelbach's decomposition.
 */
export function predict(design: Design, regression: Regression): Predictions[] {
  return (design.measure.kind === 'rate' ? predictRates : predictAmounts)(design, regression);
}

/** A linear prediction's mean is the prediction at the mean, and the cross-products hold each group's sums. */
function predictAmounts(
  { columnOfGroup, firstGroup }: Design,
  { coefficients, products }: Regression,
): Predictions[] {
  const others = [...columnOfGroup].filter((column) => column >= 0);
  return Array.from(columnOfGroup, (column) => {
    const sumOf = (at: number): number =>
      column >= 0
        ? products.at(column, at)
        : others.reduce((rest, other) => rest - products.at(other, at), products.at(0, at));
    const theirs = coefficients.map((_, at) => (at < firstGroup ? sumOf(at) / sumOf(0) : 0));
    const ours = theirs.map((mean, at) => (at === column ? 1 : mean));
    const [own, asReference] = [ours, theirs].map((gradient) => ({
      mean: dot(gradient, coefficients),
      gradient,
    }));
    return { own, asReference, shifts: theirs.map((mean, at) => mean * coefficients[at]) };
  });
}

function slope(chance: number): number {
  return chance * (1 - chance);
}

function predictRates(design: Design, { coefficients, products }: Regression): Predictions[] {
  const { size, controlSlots, masses, columnOfGroup, firstGroup } = design;
  const average = coefficients.map((_, at) => (at < firstGroup ? products.at(0, at) / products.at(0, 0) : 0));
  const anchor = dot(average, coefficients);
  const anchorMean = logistic(anchor);
  const effects = Float64Array.from(columnOfGroup, (column) => (column < 0 ? 0 : coefficients[column]));

  const [mass, ownSums, referenceSums] = [0, 0, 0].map(() => new Float64Array(effects.length));
  // By group and column: the rows, each times the slope of one prediction or the secant from the average person's.
  const [own, reference, secant] = [0, 0, 0].map(() => ({
    factors: blockColumn(),
    sums: new Float64Array(effects.length * size),
  }));
  const [predictors, starts] = [blockColumn(), new Int32Array(BLOCK_ROWS)];
  const weigh = (count: number, groups: Int32Array, chances: Float64Array): void => {
    for (let at = 0; at < count; at++) {
      const group = groups[at];
      const share = masses[at] * chances[at];
      const distance = predictors[at] - anchor;
      const asReference = logistic(predictors[at]);
      const asItIs = effects[group] === 0 ? asReference : logistic(predictors[at] + effects[group]);
      mass[group] += share;
      ownSums[group] += share * asItIs;
      referenceSums[group] += share * asReference;
      starts[at] = group * size;
      own.factors[at] = share * slope(asItIs);
      reference.factors[at] = share * slope(asReference);
      secant.factors[at] =
        share * (Math.abs(distance) < 1e-6 ? slope(asReference) : (asReference - anchorMean) / distance);
    }
  };
  for (const count of design.blocks()) {
    multiply(controlSlots, count, coefficients, predictors);
    for (const { groups, chances } of design.memberships) {
      weigh(count, groups, chances);
      for (const { factors, sums } of [own, reference, secant])
        addRows(controlSlots, count, factors, sums, starts);
    }
  }

  return Array.from(columnOfGroup, (column, group) => {
    const [ours, theirs, secants] = [own, reference, secant].map(({ sums }) =>
      sums.subarray(group * size, (group + 1) * size).map((sum) => sum / mass[group]),
    );
    if (column >= 0) ours[column] = ours[0];
    return {
      own: { mean: ownSums[group] / mass[group], gradient: ours },
      asReference: { mean: referenceSums[group] / mass[group], gradient: theirs },
      shifts: secants.map((sum, at) => coefficients[at] * (sum - secants[0] * average[at])),
    };
  });
}
