import { CrossProducts, dot, quadraticForm } from '../../stats/cross-products';
import { exp, log, logistic, square } from '../../stats/elementary';
import type { Design, Run } from './design';
import { runColumn } from './runs';

export interface Regression {
  coefficients: Float64Array;
  /** Of the design itself, from which collinearity is read. */
  products: CrossProducts;
  /** Of each column with the measure. */
  sums: Float64Array;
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

/** Fills in each row's residual and slope, times its mass, and returns the run's negative log likelihood. */
function weighLogistic(
  { values, masses }: Design,
  { from, count }: Run,
  predictors: Float64Array,
  residuals: Float64Array,
  slopes: Float64Array,
): number {
  let loss = 0;
  for (let at = 0; at < count; at++) {
    const predictor = predictors[at];
    const mass = masses[from + at];
    const odds = exp(-Math.abs(predictor));
    const likelier = 1 / (1 + odds);
    residuals[at] = mass * (values[from + at] - (predictor > 0 ? likelier : odds * likelier));
    slopes[at] = mass * odds * likelier * likelier;
    loss += mass * (Math.max(predictor, 0) - values[from + at] * predictor - log(likelier));
  }
  return loss;
}

/** About these coefficients of a logistic regression. With none, it is the sums that least squares needs. */
function expand(design: Design, coefficients: Float64Array | null, stride: number): Expansion {
  const { size, values, masses } = design;
  const [curvature, score] = [new Float64Array(size * size), new Float64Array(size)];
  const [predictors, residuals, slopes] = [runColumn(), runColumn(), runColumn()];
  let loss = 0;
  for (const run of design.runs(stride)) {
    if (coefficients) {
      design.multiply(run, coefficients, predictors);
      loss += weighLogistic(design, run, predictors, residuals, slopes);
    } else {
      for (let at = 0; at < run.count; at++)
        residuals[at] = (slopes[at] = masses[run.from + at]) * values[run.from + at];
    }
    design.addRows(run, residuals, score);
    design.addSquares(run, slopes, curvature);
  }
  return { curvature, score, loss };
}

/** The middle of the sandwich. A frequency repeats a residual, where a sampling weight magnifies it. */
function meatOf(design: Design, coefficients: Float64Array): Float64Array {
  const { size, values, frequencies, masses } = design;
  const isRate = design.measure.kind === 'rate';
  const [meat, factors] = [new Float64Array(size * size), runColumn()];
  for (const run of design.runs()) {
    design.multiply(run, coefficients, factors);
    for (let at = 0, row = run.from; at < run.count; at++, row++) {
      const residual = values[row] - (isRate ? logistic(factors[at]) : factors[at]);
      factors[at] = masses[row] > 0 ? square(masses[row] * residual) / frequencies[row] : 0;
    }
    design.addSquares(run, factors, meat);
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
  if (design.measure.kind === 'rate') return fitLogistic(design, products, start.score);
  const coefficients = products.solve(start.score);
  const meat = meatOf(design, coefficients);
  const variance = (gradient: Float64Array): number =>
    (quadraticForm(meat, products.solve(gradient)) * people) / freedom;
  return { coefficients, products, sums: start.score, separating: [], variance };
}

/** Newton's method on one row in `stride`, halving any step that does not lower the loss. */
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
    if (dot(move, score) < CONVERGED * design.values.length) return { coefficients, bread };
  }
  return null;
}

function fitLogistic(design: Design, products: CrossProducts, sums: Float64Array): Regression | null {
  const { size, members, values } = design;
  const stride = Math.floor(values.length / PILOT.rows);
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
  return { coefficients, products, sums, separating, variance };
}
