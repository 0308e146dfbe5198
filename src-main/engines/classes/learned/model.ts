import { logistic, logit } from '../../../stats/distributions';
import type { Random } from '../../../stats/random';
import type { ClassInput, Tally } from '../input';
import { trustsConfidence } from '../priors';
import { effectPrecision, factorsOf, learnSpread, type Factor } from './factors';

/** The variance of a cell's own departure from the model, in log odds. */
export const CELL_NOISE = 0.25 ** 2;
/** In the learned model, the prior on how a prediction's mistakes divide weighs as much as this many mistakes. */
export const MISTAKE_WEIGHT = 2;
/** No Newton step moves a cell's log odds further than this. */
export const LONGEST_STEP = 4;

const CONFIDENCE_LIMIT = 1e-4;
const INTERCEPT_DEVIATION = 1.2;
const SLOPE_DEVIATION = 0.5;
const DEFAULT_STRENGTH = 2;
const FIRST_SWEEPS = 8;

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
 * logit P(right) = intercept + slope x logit(confidence) + one effect from each factor + the cell's noise.
 * It knows everything that a strategy can choose by, so chosen labels do not mislead it.
 */
export class LearnedModel {
  readonly factors: Factor[];
  private intercept = 0;
  private slope: number;
  private readonly priorSlope: number;
  private readonly interceptPrecision: number;
  private readonly slopePrecision: number;
  private readonly stated: Float64Array;
  /** The labelled cells, with the curvature and gradient of each one's log likelihood. */
  private seen: number[] = [];
  private readonly curvature: Float64Array;
  private readonly gradient: Float64Array;
  /** For each factor, its effects' prior precisions at the mode. */
  private readonly precisions: Float64Array[];

  /** Fits the labels so far. `tally` may grow afterwards, and `refit` then follows it. */
  constructor(
    input: ClassInput,
    private readonly tally: Tally,
  ) {
    const { cells } = input.pool;
    const trust = input.options.strength / DEFAULT_STRENGTH;
    this.slope = this.priorSlope = Number(trustsConfidence(input));
    this.interceptPrecision = trust / INTERCEPT_DEVIATION ** 2;
    this.slopePrecision = trust / SLOPE_DEVIATION ** 2;
    this.stated = new Float64Array(cells.length);
    for (let cell = 0; cell < cells.length; cell++) {
      this.stated[cell] = logit(
        Math.min(1 - CONFIDENCE_LIMIT, Math.max(CONFIDENCE_LIMIT, cells[cell].confidence)),
      );
    }
    this.factors = factorsOf(input.pool);
    this.precisions = this.factors.map(({ effect }) => new Float64Array(effect.length));
    this.curvature = new Float64Array(cells.length);
    this.gradient = new Float64Array(cells.length);
    this.refit(FIRST_SWEEPS);
  }

  logOdds(cell: number): number {
    const { factors } = this;
    let sum = this.intercept + this.slope * this.stated[cell];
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
      this.factors.forEach((factor, index) => this.move(factor, this.precisions[index], null));
    }
  }

  /**
   * Returns a function that moves the model to its next draw from the Laplace approximation at the present mode,
   * by the collapsed Gibbs sampler of Papaspiliopoulos, Roberts and Zanella (2020).
   */
  startDrawing(random: Random): () => void {
    this.linearise(false);
    return () => this.factors.forEach((factor, index) => this.move(factor, this.precisions[index], random));
  }

  private linearise(damped: boolean): void {
    const { labelled, correct } = this.tally;
    for (const cell of this.seen) {
      const chance = logistic(this.logOdds(cell));
      const share = 1 - ownWeight(labelled[cell], chance);
      const gradient = share * (correct[cell] - labelled[cell] * chance);
      const curvature = share * labelled[cell] * chance * (1 - chance);
      this.gradient[cell] = gradient;
      this.curvature[cell] = damped ? Math.max(curvature, Math.abs(gradient) / LONGEST_STEP) : curvature;
    }
  }

  /** Moves the intercept, the slope and one factor together: to their joint mode, or to a draw around it. */
  private move(factor: Factor, precision: Float64Array, random: Random | null): void {
    const { seen, curvature, gradient, stated } = this;
    const { levelOfCell, effect } = factor;
    const levels = effect.length;
    const information = new Float64Array(levels);
    const tilt = new Float64Array(levels);
    const score = new Float64Array(levels);
    // The 2 x 2 system [aa ab; ab bb] step = [ga gb] that is left once the levels are eliminated.
    let aa = this.interceptPrecision;
    let ab = 0;
    let bb = this.slopePrecision;
    let ga = -aa * this.intercept;
    let gb = -bb * (this.slope - this.priorSlope);
    for (const cell of seen) {
      const level = levelOfCell[cell];
      information[level] += curvature[cell];
      tilt[level] += curvature[cell] * stated[cell];
      score[level] += gradient[cell];
      bb += curvature[cell] * stated[cell] * stated[cell];
      gb += gradient[cell] * stated[cell];
    }
    if (!random) {
      factor.spread = learnSpread(factor, information, score);
      for (let level = 0; level < levels; level++)
        precision[level] = effectPrecision(factor.spread, effect[level]);
    }
    for (let level = 0; level < levels; level++) {
      const total = information[level] + precision[level];
      const pull = (score[level] - precision[level] * effect[level]) / total;
      aa += (information[level] * precision[level]) / total;
      ab += (tilt[level] * precision[level]) / total;
      bb -= (tilt[level] * tilt[level]) / total;
      ga += score[level] - information[level] * pull;
      gb -= tilt[level] * pull;
    }
    const slopePrecision = bb - (ab * ab) / aa;
    const slopeStep = (gb - (ab * ga) / aa) / slopePrecision + jitter(random, slopePrecision);
    const interceptStep = (ga - ab * slopeStep) / aa + jitter(random, aa);
    this.intercept += interceptStep;
    this.slope += slopeStep;

    const step = score;
    for (let level = 0; level < levels; level++) {
      const total = information[level] + precision[level];
      const explained = information[level] * interceptStep + tilt[level] * slopeStep;
      step[level] =
        (score[level] - precision[level] * effect[level] - explained) / total + jitter(random, total);
      effect[level] += step[level];
    }
    for (const cell of seen) {
      gradient[cell] -=
        curvature[cell] * (interceptStep + slopeStep * stated[cell] + step[levelOfCell[cell]]);
    }
  }
}

function jitter(random: Random | null, precision: number): number {
  return random ? random.normal() / Math.sqrt(precision) : 0;
}
