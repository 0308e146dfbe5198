import { CrossProducts, dot, quadraticForm } from '../../stats/cross-products';
import { exp, log, logistic, square } from '../../stats/elementary';
import { addRows, addSquares, blockColumn, multiply } from './block';
import type { Design } from './design';

export interface Regression {
  coefficients: Float64Array;
  /** Of the design itself, from which collinearity is read. */
  products: CrossProducts;
  /** Columns whose coefficients only the ridge keeps finite. */
  separating: number[];
  /** Of a function of the coefficients, from its gradient. */
  variance(gradient: Float64Array): number;
}

/** Far too weak to move a printed digit. Where the likelihood has no maximum, it keeps every coefficient finite. */
const RIDGE = 1e-5;
/** A coefficient that the data do bound has a variance of a few units at most, unless it is nearly collinear. */
const UNBOUNDED = { variance: 50, growth: 400 };
/** Of Newton's decrement, for each row. The step that follows leaves an error of about its square. */
const CONVERGED = 1e-11;
const MOST_STEPS = 200;
/** A fit to some of a large file's rows saves most passes over all of them. Its ridge tames the levels that it barely sees. */
const PILOT = { rows: 25_000, ridge: 1 };

interface Expansion {
  curvature: Float64Array;
  score: Float64Array;
  loss: number;
}

/** About these coefficients of a logistic regression. With none, it is the sums that least squares needs. */
function expand(design: Design, coefficients: Float64Array | null, stride: number): Expansion {
  const { size, slots, values, masses } = design;
  const [curvature, score] = [new Float64Array(size * size), new Float64Array(size)];
  const [predictors, residuals, slopes] = [blockColumn(), blockColumn(), blockColumn()];
  const weighLogistic = (count: number): number => {
    let loss = 0;
    for (let at = 0; at < count; at++) {
      const predictor = predictors[at];
      const odds = exp(-Math.abs(predictor));
      const likelier = 1 / (1 + odds);
      residuals[at] = masses[at] * (values[at] - (predictor > 0 ? likelier : odds * likelier));
      slopes[at] = masses[at] * odds * likelier * likelier;
      loss += masses[at] * (Math.max(predictor, 0) - values[at] * predictor - log(likelier));
    }
    return loss;
  };
  let loss = 0;
  for (const count of design.blocks(stride)) {
    if (coefficients) {
      multiply(slots, count, coefficients, predictors);
      loss += weighLogistic(count);
    } else for (let at = 0; at < count; at++) residuals[at] = masses[at] * values[at];
    addRows(slots, count, residuals, score);
    addSquares(slots, count, coefficients ? slopes : masses, curvature);
  }
  return { curvature, score, loss };
}

/** The middle of the sandwich. A frequency repeats a residual, where a sampling weight magnifies it. */
function meatOf(design: Design, coefficients: Float64Array): Float64Array {
  const { size, slots, values, weights, masses } = design;
  const isRate = design.measure.kind === 'rate';
  const [meat, factors] = [new Float64Array(size * size), blockColumn()];
  for (const count of design.blocks()) {
    multiply(slots, count, coefficients, factors);
    for (let at = 0; at < count; at++)
      factors[at] =
        masses[at] * weights[at] * square(values[at] - (isRate ? logistic(factors[at]) : factors[at]));
    addSquares(slots, count, factors, meat);
  }
  return meat;
}

function withRidge(matrix: Float64Array, size: number, ridge: number): Float64Array {
  return matrix.map((entry, at) => (at % (size + 1) === 0 ? entry + ridge : entry));
}

/** Least squares with HC1 errors, or logistic regression. Null if too few people are left, or it does not converge. */
export function regress(design: Design): Regression | null {
  const { size, people } = design;
  const start = expand(design, null, 1);
  const products = new CrossProducts(start.curvature, size);
  const freedom = people - (size - products.dropped.length);
  if (!(freedom > 0)) return null;
  if (design.measure.kind === 'rate') return fitLogistic(design, products);
  const coefficients = products.solve(start.score);
  const meat = meatOf(design, coefficients);
  const variance = (gradient: Float64Array): number =>
    (quadraticForm(meat, products.solve(gradient)) * people) / freedom;
  return { coefficients, products, separating: [], variance };
}

/** Newton's method on every `stride`th row, halving any step that does not lower the loss. */
function maximise(
  design: Design,
  start: Float64Array,
  dropped: readonly number[],
  ridge: number,
  stride: number,
): { coefficients: Float64Array; bread: CrossProducts } | null {
  let best = { coefficients: start, loss: Infinity };
  let coefficients = start;
  for (let step = 0; step < MOST_STEPS; step++) {
    const here = expand(design, coefficients, stride);
    const loss = here.loss + (ridge * dot(coefficients, coefficients)) / 2;
    if (!(loss <= best.loss * (1 + 1e-10))) {
      coefficients = coefficients.map((value, at) => (value + best.coefficients[at]) / 2);
      continue;
    }
    best = { coefficients, loss };
    const bread = new CrossProducts(withRidge(here.curvature, design.size, ridge), design.size, dropped);
    const score = coefficients.map((value, at) => here.score[at] - ridge * value);
    const move = bread.solve(score);
    coefficients = coefficients.map((value, at) => value + move[at]);
    if (dot(move, score) < CONVERGED * design.complete.length) return { coefficients, bread };
  }
  return null;
}

function fitLogistic(design: Design, products: CrossProducts): Regression | null {
  const { size, members, complete } = design;
  const stride = Math.floor(complete.length / PILOT.rows);
  const zeros = new Float64Array(size);
  const pilot = stride > 2 ? maximise(design, zeros, products.dropped, PILOT.ridge, stride) : null;
  const found = maximise(design, pilot?.coefficients ?? zeros, products.dropped, RIDGE, 1);
  if (!found) return null;
  const { coefficients, bread } = found;
  const separating = [...coefficients.keys()].filter((column) => {
    const variance = bread.inverseAt(column);
    return variance > UNBOUNDED.variance && variance > UNBOUNDED.growth * products.inverseAt(column);
  });
  const meat = (members.weight ?? members.chances) && withRidge(meatOf(design, coefficients), size, RIDGE);
  const variance = (gradient: Float64Array): number =>
    meat ? quadraticForm(meat, bread.solve(gradient)) : dot(gradient, bread.solve(gradient));
  return { coefficients, products, separating, variance };
}
