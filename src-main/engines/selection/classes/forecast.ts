import { exp, square } from '../../../stats/elementary';
import { effectPrecision, type Factor } from '../../estimators/classes/factors';
import {
  CELL_NOISE,
  cellRate,
  LearnedModel,
  LONGEST_STEP,
  MISTAKE_WEIGHT,
  ownWeight,
} from '../../estimators/classes/model';
import { countByCell, type AuditInput, type CellCounts } from '../../input';
import type { Availability } from './availability';
import { highest, type Belief, type Goal } from './goal';
import { Payoffs } from './payoffs';

/** The whole model is refitted each time the labels have grown by this factor. */
const REFIT_GROWTH = 1.15;
const REFIT_SWEEPS = 2;
/** Added to the prior variance of a slice's effect when choosing, since the learned spread may be too narrow. */
const EXTRA_VARIANCE = 0.5;
/** Keeps every case within reach, however sure the model is of it. */
export const LEAST_DOUBT = 1e-9;

/** Where the answer to a ranking ends. A comparison's lies between its two slices. */
export interface Cut {
  /** The figure that is equally many standard deviations from the answer's last slice and from the next. */
  at: number;
  /** The figure of whichever of those two is on the other side from this slice. */
  across(slice: number): number;
}

/** Sums over one slice's cells. */
interface Survey {
  /** The gradient and curvature of the log likelihood in the slice's effect, and the curvature that a step uses. */
  score: number;
  information: number;
  damping: number;
  /** The curvature that the cases now out will add. */
  informationOut: number;
  /** The share of the unlabelled rows' doubt that can still be handed out, and the doubt of a typical pick. */
  open: number;
  doubtOfPick: number;
  /** The standard deviation that comes of not knowing what a mistake costs. */
  priceError: number;
}

/**
 * What the learned model expects each slice's figure to be once the whole file is labelled. Between refits a label
 * moves only its own slice's effect, so that it costs no more than that slice's cells.
 */
export class SliceForecast implements Belief {
  readonly estimate: Float64Array;
  /** By slice: the figure's variance now, and once the cases that are out have come back. */
  readonly variance: Float64Array;
  readonly varianceLeft: Float64Array;
  /** By slice: the fall in that variance from one more label. */
  readonly gain: Float64Array;
  /** By cell: the variance of what one of its cases adds to the figure. */
  readonly doubt: Float64Array;
  /** By cell: the model's chance that a case is right. */
  readonly chance: Float64Array;
  readonly tally: CellCounts;
  readonly payoffs: Payoffs;

  private readonly model: LearnedModel;
  private readonly factor: Factor;
  /** By slice: the estimate, signed so that the highest are sought. */
  private readonly signed: Float64Array;
  /** By cell, at the last refit. */
  private readonly odds: Float64Array;
  /** By slice: how far its effect has moved since then, and the mistakes expected among its unlabelled rows. */
  private readonly drift: Float64Array;
  private readonly unseenMistakes: Float64Array;
  /**
   * For the slice last surveyed: its total, that total's slope in the slice's effect, and its variance at a fixed
   * effect. ECE keeps them by bin; the other figures have one of each.
   */
  private readonly total: Float64Array;
  private readonly slope: Float64Array;
  private readonly noise: Float64Array;
  private labelled: number;
  private nextRefit = 0;

  constructor(
    readonly input: AuditInput,
    readonly goal: Goal,
    readonly available: Availability,
  ) {
    const { cells, bins } = input.pool;
    const slices = goal.slicing.rows.length;
    const terms = goal.figure === 'ece' ? bins : 1;
    this.estimate = new Float64Array(slices);
    this.variance = new Float64Array(slices);
    this.varianceLeft = new Float64Array(slices);
    this.gain = new Float64Array(slices);
    this.drift = new Float64Array(slices);
    this.unseenMistakes = new Float64Array(slices);
    this.doubt = new Float64Array(cells.length);
    this.signed = new Float64Array(slices);
    this.chance = new Float64Array(cells.length);
    this.odds = new Float64Array(cells.length);
    this.total = new Float64Array(terms);
    this.slope = new Float64Array(terms);
    this.noise = new Float64Array(terms);
    this.tally = countByCell(input);
    this.labelled = input.labels.reduce((sum, { count }) => sum + count, 0);
    this.model = new LearnedModel(input, this.tally, goal.slicing.partition);
    [this.factor] = this.model.factors;
    this.payoffs = new Payoffs(input, goal);
    this.readModel();
  }

  priorWeight(predicted: number): number {
    const [seen, unseen] = [this.payoffs.mistakes[predicted].count, this.unseenMistakes[predicted]];
    return seen === 0 ? 1 : (unseen * MISTAKE_WEIGHT) / ((seen + MISTAKE_WEIGHT) * (seen + unseen));
  }

  /** Null if the answer takes every slice. */
  cut(): Cut | null {
    const { arms, top } = this.goal;
    if (top >= arms.length) return null;
    const leaders = highest(this.signed, arms, top + 1);
    const [last, next] = leaders.slice(-2);
    const ofLast = Math.sqrt(this.variance[last]) + LEAST_DOUBT;
    const ofNext = Math.sqrt(this.variance[next]) + LEAST_DOUBT;
    const [inside, outside] = [this.estimate[last], this.estimate[next]];
    return {
      at: (inside * ofNext + outside * ofLast) / (ofLast + ofNext),
      across: (slice) => (slice !== next && leaders.includes(slice) ? outside : inside),
    };
  }

  observe(cell: number, outcome: number): void {
    this.tally.labelled[cell]++;
    if (outcome === this.input.pool.cells[cell].predicted) this.tally.correct[cell]++;
    this.payoffs.observe(cell, outcome, 1);
    if (++this.labelled < this.nextRefit) {
      this.update(this.goal.slicing.partOfCell[cell]);
    } else {
      this.model.refit(REFIT_SWEEPS);
      this.readModel();
    }
  }

  /** One Newton step for the slice's effect, then its figure and variance to first order in that effect. */
  update(slice: number): void {
    const { total, slope, noise } = this;
    const survey = this.survey(slice);
    const effect = this.factor.effect[slice] + this.drift[slice];
    const precision = effectPrecision(this.factor.spread, effect);
    const step = (survey.score - precision * effect) / (survey.damping + precision);
    this.drift[slice] += step;

    let figure = this.payoffs.spent[slice];
    let reach = 0;
    let scatter = square(survey.priceError);
    for (let term = 0; term < total.length; term++) {
      const centre = total[term] + slope[term] * step;
      const variance = noise[term] + square(slope[term]) / (survey.information + precision);
      // E|X| for a Normal X, exact at a mean of 0 and far from it.
      figure += this.goal.figure === 'ece' ? Math.sqrt(centre * centre + (2 / Math.PI) * variance) : centre;
      reach += slope[term];
      scatter += noise[term];
    }
    const { open } = survey;
    const rows = this.goal.slicing.rows[slice];
    const known = survey.information + 1 / (1 / precision + EXTRA_VARIANCE);
    const knownSoon = known + survey.informationOut;
    this.estimate[slice] = figure / rows;
    this.signed[slice] = (this.goal.sign * figure) / rows;
    this.variance[slice] = (scatter + square(reach) / known) / square(rows);
    this.varianceLeft[slice] = (scatter * open + square(reach * open) / knownSoon) / square(rows);
    this.gain[slice] = survey.doubtOfPick * square((1 + (Math.abs(reach) * open) / knownSoon) / rows);
  }

  private readModel(): void {
    const { odds } = this;
    for (let cell = 0; cell < odds.length; cell++) odds[cell] = exp(this.model.logOdds(cell));
    this.drift.fill(0);
    this.payoffs.refit();
    for (const slice of this.goal.arms) this.update(slice);
    this.nextRefit = this.labelled * REFIT_GROWTH + 4;
  }

  private survey(slice: number): Survey {
    const { total, slope, noise, tally, available } = this;
    const { ifRight, ifWrong, wrongVariance, wrongError } = this.payoffs;
    const ofEce = this.goal.figure === 'ece';
    const tilt = exp(this.drift[slice]);
    for (let term = 0; term < total.length; term++) total[term] = slope[term] = noise[term] = 0;
    let [score, information, damping, informationOut, priceError, mistakes] = [0, 0, 0, 0, 0, 0];
    let [doubtUnlabelled, doubtAvailable, doubtSquares] = [0, 0, 0];

    for (const cell of available.cellsOf[slice]) {
      const { predicted, bin, rows, confidence } = this.input.pool.cells[cell];
      const labelled = tally.labelled[cell];
      const correct = tally.correct[cell];
      const unlabelled = rows - labelled;
      const chance = (this.chance[cell] = 1 - 1 / (1 + this.odds[cell] * tilt));
      const share = 1 - ownWeight(labelled, chance);
      const rate = cellRate(chance, labelled, correct);
      const bernoulli = rate * (1 - rate);
      const gradient = share * (correct - labelled * chance);
      const curvature = share * labelled * chance * (1 - chance);
      score += gradient;
      information += curvature;
      damping += Math.max(curvature, Math.abs(gradient) / LONGEST_STEP);
      informationOut += share * (unlabelled - available.inCell[cell]) * bernoulli;

      const swing = ifRight[predicted] - ifWrong[predicted];
      const doubt = (this.doubt[cell] = bernoulli * swing * swing + (1 - rate) * wrongVariance[predicted]);
      const term = ofEce ? bin : 0;
      total[term] += correct * ifRight[predicted] + unlabelled * (ifWrong[predicted] + rate * swing);
      if (ofEce) total[term] -= rows * confidence;
      slope[term] += unlabelled * share * bernoulli * swing;
      noise[term] += unlabelled * doubt + CELL_NOISE * share * square(unlabelled * bernoulli * swing);
      mistakes += unlabelled * (1 - rate);
      priceError += unlabelled * (1 - rate) * wrongError[predicted];
      doubtUnlabelled += unlabelled * doubt;
      doubtAvailable += available.inCell[cell] * doubt;
      doubtSquares += available.inCell[cell] * doubt * doubt;
    }
    this.unseenMistakes[slice] = mistakes;
    const open = doubtAvailable > 0 ? doubtAvailable / doubtUnlabelled : 0;
    const doubtOfPick = doubtAvailable > 0 ? doubtSquares / doubtAvailable : 0;
    return { score, information, damping, informationOut, open, doubtOfPick, priceError };
  }
}
