import { logistic, square } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import type { AuditInput, CellCounts } from '../../input';
import { effectPrecision, factorsOf, learnSpread, type Factor } from './factors';
import { dot, TERMS, Trend } from './trend';

/** The variance of a cell's own departure from the model, in log odds. */
export const CELL_NOISE = square(0.25);
/** In the learned model, the prior on how a prediction's mistakes divide weighs as much as this many mistakes. */
export const MISTAKE_WEIGHT = 2;
/** No Newton step moves a cell's log odds further than this. */
export const LONGEST_STEP = 4;

const FIRST_SWEEPS = 8;
const CENTRING_SWEEPS = 6;

/** The weight that a cell's own labels have against the model, once its noise is integrated out. */
export function ownWeight(labelled: number, chance: number): number {
  const information = CELL_NOISE * labelled * chance * (1 - chance);
  return information / (1 + information);
}

/** The chance that an unlabelled row of a cell is right, given the model's `chance` and the cell's own labels. */
export function cellRate(chance: number, labelled: number, correct: number): number {
  return labelled === 0 ? chance : chance + ownWeight(labelled, chance) * (correct / labelled - chance);
}

/**
 * logit P(right) = the trend in confidence + one effect from each factor + the cell's noise.
 * It knows everything that a strategy can choose by, so chosen labels do not mislead it.
 */
export class LearnedModel {
  readonly factors: Factor[];
  private readonly trend: Trend;
  /** The labelled cells, with the curvature and gradient of each one's log likelihood. */
  private seen: number[] = [];
  private readonly curvature: Float64Array;
  private readonly gradient: Float64Array;
  /** By cell: the posterior variance of its log odds, or 0 while the mode is sought. */
  private readonly variances: Float64Array;
  /** For each factor, its effects' prior precisions at the mode. */
  private readonly precisions: Float64Array[];

  /** Fits the labels so far. `tally` may grow afterwards, and `refit` then follows it. */
  constructor(
    input: AuditInput,
    private readonly tally: CellCounts,
    first: number | null = null,
  ) {
    const { cells } = input.pool;
    this.trend = new Trend(input);
    this.factors = factorsOf(input, first);
    this.precisions = this.factors.map(({ effect }) => new Float64Array(effect.length));
    this.curvature = new Float64Array(cells.length);
    this.gradient = new Float64Array(cells.length);
    this.variances = new Float64Array(cells.length);
    this.refit(FIRST_SWEEPS);
  }

  logOdds(cell: number): number {
    const { factors } = this;
    let sum = this.trend.logOdds(cell);
    for (let f = 0; f < factors.length; f++) sum += factors[f].effect[factors[f].levelOfCell[cell]];
    return sum;
  }

  /** Newton steps towards the mode, one factor at a time. */
  refit(sweeps: number): void {
    const { labelled } = this.tally;
    this.seen = [];
    for (let cell = 0; cell < labelled.length; cell++) if (labelled[cell] > 0) this.seen.push(cell);
    for (let sweep = 0; sweep < sweeps; sweep++) {
      this.linearise(true);
      this.sweep(null);
    }
  }

  /**
   * Returns a function that moves the model to its next draw from a Normal approximation of the posterior, by the
   * collapsed Gibbs sampler of Papaspiliopoulos, Roberts and Zanella (2020). Draws around the mode would expect more
   * mistakes than the labels show, so the centre first moves to where the likelihood, averaged over the draws, peaks.
   */
  startDrawing(random: Random): () => void {
    for (let round = 0; round < CENTRING_SWEEPS; round++) {
      this.measureVariances();
      this.refit(1);
    }
    this.linearise(false);
    return () => this.sweep(random);
  }

  private sweep(random: Random | null): void {
    this.factors.forEach((factor, index) => this.move(factor, this.precisions[index], random));
  }

  /** Averages over three Gauss-Hermite points, which are one point where there is no variance. */
  private linearise(damped: boolean): void {
    const { labelled, correct } = this.tally;
    for (const cell of this.seen) {
      const logOdds = this.logOdds(cell);
      let chance = logistic(logOdds);
      let bernoulli = chance * (1 - chance);
      if (this.variances[cell] > 0) {
        const reach = Math.sqrt(3 * this.variances[cell]);
        const [low, high] = [logistic(logOdds - reach), logistic(logOdds + reach)];
        chance = (low + 4 * chance + high) / 6;
        bernoulli = (low * (1 - low) + 4 * bernoulli + high * (1 - high)) / 6;
      }
      const share = 1 - ownWeight(labelled[cell], chance);
      const gradient = share * (correct[cell] - labelled[cell] * chance);
      const curvature = share * labelled[cell] * bernoulli;
      this.gradient[cell] = gradient;
      this.curvature[cell] = damped ? Math.max(curvature, Math.abs(gradient) / LONGEST_STEP) : curvature;
    }
  }

  /** Treats the trend and each factor as independent. No cell is less certain than its own labels would leave it. */
  private measureVariances(): void {
    const { seen, curvature, trend } = this;
    this.linearise(false);
    const totals = this.factors.map(({ levelOfCell }, index) => {
      const total = this.precisions[index].slice();
      for (const cell of seen) total[levelOfCell[cell]] += curvature[cell];
      return total;
    });
    for (const cell of seen) {
      const variance = this.factors.reduce(
        (sum, { levelOfCell }, index) => sum + 1 / totals[index][levelOfCell[cell]],
        trend.variance(cell),
      );
      this.variances[cell] = Math.min(variance, 1 / curvature[cell]);
    }
  }

  /** Moves the trend and one factor together: to their joint mode, or to a draw around it. */
  private move(factor: Factor, precision: Float64Array, random: Random | null): void {
    const { seen, curvature, gradient, trend } = this;
    const { terms } = trend;
    const { levelOfCell, effect } = factor;
    const levels = effect.length;
    const information = new Float64Array(levels);
    const score = new Float64Array(levels);
    // By level: the curvature across its effect and each of the trend's coefficients.
    const shared = new Float64Array(levels * TERMS);
    const equations = trend.startStep();
    for (const cell of seen) {
      const level = levelOfCell[cell];
      information[level] += curvature[cell];
      score[level] += gradient[cell];
      for (let term = 0; term < TERMS; term++) {
        shared[level * TERMS + term] += curvature[cell] * terms[cell * TERMS + term];
      }
      equations.add(terms, cell * TERMS, curvature[cell], gradient[cell]);
    }
    if (!random) {
      factor.spread = learnSpread(factor, information, score);
      for (let level = 0; level < levels; level++)
        precision[level] = effectPrecision(factor.spread, effect[level]);
    }
    // The levels are eliminated, the trend moves, and then they follow it.
    for (let level = 0; level < levels; level++) {
      const total = information[level] + precision[level];
      score[level] -= precision[level] * effect[level];
      if (information[level] > 0) equations.add(shared, level * TERMS, -1 / total, -score[level] / total);
    }
    const trendStep = trend.takeStep(equations, random);
    const step = score;
    for (let level = 0; level < levels; level++) {
      const total = information[level] + precision[level];
      step[level] = (score[level] - dot(shared, level * TERMS, trendStep)) / total;
      if (random) step[level] += random.normal() / Math.sqrt(total);
      effect[level] += step[level];
    }
    for (const cell of seen) {
      gradient[cell] -= curvature[cell] * (dot(terms, cell * TERMS, trendStep) + step[levelOfCell[cell]]);
    }
  }
}
