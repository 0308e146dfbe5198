import { logit } from '../../stats/distributions';
import type { Random } from '../../stats/random';
import type { ClassInput } from '../input';
import { trustsConfidence } from '../priors';
import { sliceBy, sumByPart } from '../slices';

const CONFIDENCE_LIMIT = 1e-4;
const DEFAULT_STRENGTH = 2;
/** The prior standard deviations of the three coefficients, at the default strength. */
const DEVIATIONS = [1.5, 0.7, 0.35];
export const TERMS = DEVIATIONS.length;

/** A Normal distribution for a step in the coefficients: its precision matrix, and that times its mean. */
export class StepEquations {
  readonly precision = new Float64Array(TERMS * TERMS);
  readonly score = new Float64Array(TERMS);

  /** Adds `weight` x x' to the precision and `pull` x to the score, for the x that starts at `values[from]`. */
  add(values: Float64Array, from: number, weight: number, pull: number): void {
    for (let row = 0; row < TERMS; row++) {
      const value = values[from + row];
      this.score[row] += pull * value;
      for (let column = 0; column <= row; column++) {
        this.precision[row * TERMS + column] += weight * value * values[from + column];
      }
    }
  }
}

/**
 * The part of a cell's log odds that its confidence explains: an intercept, a slope on its stated log odds, and one on
 * how far its class's mean stands from the pool's. A strategy goes first to the classes that the model doubts, and
 * without the last term their faults would be charged to all the others.
 */
export class Trend {
  /** At `cell * TERMS`: what the coefficients multiply. */
  readonly terms: Float64Array;
  private readonly coefficients: Float64Array;
  private readonly priorMean: Float64Array;
  private readonly priorPrecision: number[];
  /** The lower Cholesky factor of the last step's precision. */
  private readonly root = new Float64Array(TERMS * TERMS);

  constructor(input: ClassInput) {
    const { cells } = input.pool;
    const stated = cells.map(({ confidence }) =>
      logit(Math.min(1 - CONFIDENCE_LIMIT, Math.max(CONFIDENCE_LIMIT, confidence))),
    );
    const classes = sliceBy(input.pool, null);
    const sums = sumByPart(
      classes,
      stated.map((logOdds, cell) => logOdds * cells[cell].rows),
    );
    const overall = sums.reduce((sum, each) => sum + each) / classes.rows.reduce((sum, each) => sum + each);
    this.terms = new Float64Array(cells.length * TERMS);
    cells.forEach(({ predicted }, cell) => {
      this.terms[cell * TERMS] = 1;
      this.terms[cell * TERMS + 1] = stated[cell];
      this.terms[cell * TERMS + 2] = sums[predicted] / classes.rows[predicted] - overall;
    });
    this.priorMean = Float64Array.of(0, Number(trustsConfidence(input)), 0);
    this.priorPrecision = DEVIATIONS.map(
      (deviation) => input.options.strength / DEFAULT_STRENGTH / deviation ** 2,
    );
    this.coefficients = this.priorMean.slice();
  }

  logOdds(cell: number): number {
    return dot(this.terms, cell * TERMS, this.coefficients);
  }

  /** The variance of those log odds, under the last step's equations. */
  variance(cell: number): number {
    const whitened = this.forward(this.terms.slice(cell * TERMS, (cell + 1) * TERMS));
    return dot(whitened, 0, whitened);
  }

  /** The prior's part, to which the labels add theirs. */
  startStep(): StepEquations {
    const equations = new StepEquations();
    this.priorPrecision.forEach((precision, term) => {
      equations.precision[term * TERMS + term] = precision;
      equations.score[term] = precision * (this.priorMean[term] - this.coefficients[term]);
    });
    return equations;
  }

  /** Moves by the step's mean, or by a draw of it, and returns the move. */
  takeStep({ precision, score }: StepEquations, random: Random | null): Float64Array {
    const { root } = this;
    for (let row = 0; row < TERMS; row++) {
      for (let column = 0; column <= row; column++) {
        let rest = precision[row * TERMS + column];
        for (let k = 0; k < column; k++) rest -= root[row * TERMS + k] * root[column * TERMS + k];
        root[row * TERMS + column] = row === column ? Math.sqrt(rest) : rest / root[column * TERMS + column];
      }
    }
    const step = this.forward(score);
    for (let row = TERMS - 1; row >= 0; row--) {
      if (random) step[row] += random.normal();
      for (let k = row + 1; k < TERMS; k++) step[row] -= root[k * TERMS + row] * step[k];
      step[row] /= root[row * TERMS + row];
      this.coefficients[row] += step[row];
    }
    return step;
  }

  /** Solves root y = vector, in place. */
  private forward(vector: Float64Array): Float64Array {
    for (let row = 0; row < TERMS; row++) {
      for (let k = 0; k < row; k++) vector[row] -= this.root[row * TERMS + k] * vector[k];
      vector[row] /= this.root[row * TERMS + row];
    }
    return vector;
  }
}

export function dot(values: Float64Array, from: number, vector: Float64Array): number {
  let sum = 0;
  for (let term = 0; term < TERMS; term++) sum += values[from + term] * vector[term];
  return sum;
}
