import { CrossProducts, dot, quadraticForm } from '../../stats/cross-products';
import { exp, log, logistic, square } from '../../stats/elementary';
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

/** The mean for a linear predictor, and the slope of that mean. */
export const LINKS = {
  rate: { mean: logistic, slope: (mean: number): number => mean * (1 - mean) },
  amount: { mean: (predictor: number): number => predictor, slope: (): number => 1 },
};

/** Far too weak to move a printed digit. Where the likelihood has no maximum, it keeps every coefficient finite. */
const RIDGE = 1e-5;
/** A coefficient that the data do bound has a variance of a few units at most, unless it is nearly collinear. */
const UNBOUNDED = { variance: 50, growth: 100 };
const CONVERGED = 1e-8;
const MOST_STEPS = 200;

interface Expansion {
  curvature: Float64Array;
  score: Float64Array;
  loss: number;
}

function expand(design: Design, coefficients: Float64Array): Expansion {
  const { size, complete } = design;
  const { kind, values } = design.measure;
  const [curvature, score] = [new Float64Array(size * size), new Float64Array(size)];
  let loss = 0;
  for (let row = 0; row < complete.length; row++) {
    if (!complete[row]) continue;
    const count = design.load(row);
    const mass = design.frequencyOf(row) * design.weightOf(row);
    const predictor = design.predict(coefficients, count);
    let mean = predictor;
    let slope = 1;
    if (kind === 'rate') {
      const odds = exp(-Math.abs(predictor));
      const likelier = 1 / (1 + odds);
      mean = predictor > 0 ? likelier : odds * likelier;
      slope = odds * likelier * likelier;
      loss += mass * (Math.max(predictor, 0) - values[row] * predictor - log(likelier));
    }
    design.addRow(score, count, mass * (values[row] - mean));
    design.addSquare(curvature, count, mass * slope);
  }
  return { curvature, score, loss };
}

/** The middle of the sandwich. A frequency repeats a residual, where a sampling weight magnifies it. */
function meatOf(design: Design, coefficients: Float64Array): Float64Array {
  const { size, complete, measure } = design;
  const { mean } = LINKS[measure.kind];
  const meat = new Float64Array(size * size);
  for (let row = 0; row < complete.length; row++) {
    if (!complete[row]) continue;
    const count = design.load(row);
    const residual = measure.values[row] - mean(design.predict(coefficients, count));
    design.addSquare(meat, count, design.frequencyOf(row) * square(design.weightOf(row) * residual));
  }
  return meat;
}

function withRidge(matrix: Float64Array, size: number): Float64Array {
  return matrix.map((entry, at) => (at % (size + 1) === 0 ? entry + RIDGE : entry));
}

/** Least squares with HC1 errors, or logistic regression. Null if too few people are left, or it does not converge. */
export function regress(design: Design): Regression | null {
  const { size, people } = design;
  const start = expand(design, new Float64Array(size));
  const products = new CrossProducts(start.curvature, size);
  const freedom = people - (size - products.dropped.length);
  if (!(freedom > 0)) return null;
  if (design.measure.kind === 'rate') return fitLogistic(design, start, products);
  const coefficients = products.solve(start.score);
  const meat = meatOf(design, coefficients);
  const variance = (gradient: Float64Array): number =>
    (quadraticForm(meat, products.solve(gradient)) * people) / freedom;
  return { coefficients, products, separating: [], variance };
}

/** Newton's method, halving any step that does not lower the loss. */
function fitLogistic(design: Design, start: Expansion, products: CrossProducts): Regression | null {
  const { size, members } = design;
  let best = { coefficients: new Float64Array(size), loss: Infinity };
  let coefficients = best.coefficients;
  for (let step = 0; step < MOST_STEPS; step++) {
    const here = step === 0 ? start : expand(design, coefficients);
    const loss = here.loss + (RIDGE * dot(coefficients, coefficients)) / 2;
    if (!(loss <= best.loss * (1 + 1e-10))) {
      coefficients = coefficients.map((value, at) => (value + best.coefficients[at]) / 2);
      continue;
    }
    best = { coefficients, loss };
    const bread = new CrossProducts(withRidge(here.curvature, size), size, products.dropped);
    const score = coefficients.map((value, at) => here.score[at] - RIDGE * value);
    const move = bread.solve(score);
    coefficients = coefficients.map((value, at) => value + move[at]);
    if (dot(move, score) > CONVERGED) continue;

    const separating = [...coefficients.keys()].filter((column) => {
      const variance = bread.inverseAt(column);
      return variance > UNBOUNDED.variance && variance > UNBOUNDED.growth * products.inverseAt(column);
    });
    const meat = (members.weight ?? members.chances) && withRidge(meatOf(design, coefficients), size);
    const variance = (gradient: Float64Array): number =>
      meat ? quadraticForm(meat, bread.solve(gradient)) : dot(gradient, bread.solve(gradient));
    return { coefficients, products, separating, variance };
  }
  return null;
}
