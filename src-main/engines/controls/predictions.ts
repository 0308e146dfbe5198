import { dot, type CrossProducts } from '../../stats/cross-products';
import { logistic } from '../../stats/elementary';
import type { Design, Run } from './design';
import type { Regression } from './regression';
import { runColumn } from './runs';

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

/**
 * Gives each group's mean of anything, from its cross-products with the columns, by least squares on the groups alone.
 * For proxied groups that is the linear reading.
 */
export function groupMeans(
  { columnOfGroup }: Design,
  products: CrossProducts,
): (sumWith: (column: number) => number) => number[] {
  const columns = [0, ...columnOfGroup.filter((column) => column >= 0)];
  const groupsAlone = products.among(columns);
  return (sumWith) => {
    const found = groupsAlone.solve(columns.map(sumWith));
    return Array.from(
      columnOfGroup,
      (column) => found[0] + (column < 0 ? 0 : found[columns.indexOf(column)]),
    );
  };
}

/** A linear prediction's mean is the prediction at the mean, so this needs no pass over the rows. */
function predictAmounts(design: Design, { coefficients, products }: Regression): Predictions[] {
  const meansOf = groupMeans(design, products);
  const means = Array.from({ length: design.firstGroup }, (_, at) =>
    meansOf((column) => products.at(column, at)),
  );
  return Array.from(design.columnOfGroup, (column, group) => {
    const theirs = coefficients.map((_, at) => means.at(at)?.[group] ?? 0);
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
  const { size, masses, chances, columnOfGroup, firstGroup } = design;
  const ofControls = (vector: Float64Array): Float64Array => vector.slice().fill(0, firstGroup);
  const held = ofControls(coefficients);
  const average = held.map((_, at) => products.at(0, at) / products.at(0, 0));
  const anchor = dot(average, held);
  const anchorChance = logistic(anchor);
  // The rows are summed three ways: times the slope of either prediction, and the secant from the average person's.
  const [predictors, ...factors] = [runColumn(), runColumn(), runColumn(), runColumn()];
  const [ownSlopes, referenceSlopes, secants] = factors;
  const totals = Array.from(columnOfGroup, () => ({
    mass: 0,
    own: 0,
    asReference: 0,
    rows: factors.map(() => new Float64Array(size)),
  }));

  const add = (run: Run, group: number): void => {
    const total = totals[group];
    const effect = columnOfGroup[group] < 0 ? 0 : coefficients[columnOfGroup[group]];
    for (let at = 0, row = run.from; at < run.count; at++, row++) {
      const mass = chances ? masses[row] * chances[group][row] : masses[row];
      const distance = predictors[at] - anchor;
      const asReference = logistic(predictors[at]);
      const own = effect === 0 ? asReference : logistic(predictors[at] + effect);
      total.mass += mass;
      total.own += mass * own;
      total.asReference += mass * asReference;
      ownSlopes[at] = mass * slope(own);
      referenceSlopes[at] = mass * slope(asReference);
      secants[at] =
        mass * (Math.abs(distance) < 1e-6 ? slope(asReference) : (asReference - anchorChance) / distance);
    }
    factors.forEach((each, way) => design.addRows(run, each, total.rows[way]));
  };
  for (const run of design.runs()) {
    design.multiply(run, held, predictors);
    for (const group of chances ? chances.keys() : [run.group]) add(run, group);
  }

  return totals.map(({ mass, own, asReference, rows }, group) => {
    const [ours, theirs, shares] = rows.map((sums) => ofControls(sums).map((sum) => sum / mass));
    if (columnOfGroup[group] >= 0) ours[columnOfGroup[group]] = ours[0];
    return {
      own: { mean: own / mass, gradient: ours },
      asReference: { mean: asReference / mass, gradient: theirs },
      shifts: shares.map((sum, at) => held[at] * (sum - shares[0] * average[at])),
    };
  });
}
