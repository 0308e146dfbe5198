import {
  addCost,
  costsOf,
  costSurprise,
  nextCost,
  shiftCost,
  emptyCostTally,
  type Costs,
  type CostTally,
} from '../costs';
import { tallyLabels, type ClassInput, type Tally } from '../input';
import { effectPrecision, type Factor } from '../learned/factors';
import {
  CELL_NOISE,
  cellRate,
  LearnedModel,
  LONGEST_STEP,
  MISTAKE_WEIGHT,
  ownWeight,
} from '../learned/model';
import { attributeOf } from '../slices';
import type { Belief, Goal } from './goal';
import type { Stock } from './stock';

/** The whole model is refitted each time the labels have grown by this factor. */
const REFIT_GROWTH = 1.15;
const REFIT_SWEEPS = 2;
const MEAN_SQUARE_OF_FOLD = 2 / Math.PI;

/**
 * What the learned model expects each slice's figure to be once the whole file is labelled. Between refits a label
 * moves only its own slice's effect, so that it costs no more than that slice's cells.
 */
export class Forecast implements Belief {
  readonly estimate: Float64Array;
  /** By slice: the figure's variance now, and once the cases that are out have come back. */
  readonly variance: Float64Array;
  readonly varianceLeft: Float64Array;
  /** By slice: the fall in that variance from one more label. */
  readonly gain: Float64Array;
  /** By cell: the variance of what one of its cases adds to the figure. */
  readonly doubt: Float64Array;

  private readonly tally: Tally;
  private readonly model: LearnedModel;
  private readonly factor: Factor;
  private readonly costs: Costs | null;
  private readonly mistakes: CostTally[];
  private readonly odds: Float64Array;
  /** By slice: how far its effect has moved since the refit, and the mistakes expected among its unlabelled rows. */
  private readonly drift: Float64Array;
  private readonly unseenMistakes: Float64Array;
  /** By slice: what its labelled mistakes cost. */
  private readonly spent: Float64Array;
  /** By class: what a case adds to the figure if right, and the mean and variance of what it adds if wrong. */
  private readonly ifRight: Float64Array;
  private readonly ifWrong: Float64Array;
  private readonly wrongVariance: Float64Array;
  /** By bin, for the slice in hand. Accuracy and cost use only the first. */
  private readonly sum: Float64Array;
  private readonly reach: Float64Array;
  private readonly noise: Float64Array;
  private surprise = 0;
  private labelled: number;
  private nextRefit = 0;

  constructor(
    private readonly input: ClassInput,
    private readonly goal: Goal,
    private readonly stock: Stock,
  ) {
    const { cells, classes, bins, population } = input.pool;
    const sized = (length: number) => (): Float64Array => new Float64Array(length);
    const [bySlice, byCell, byClass] = [goal.slicing.rows, cells, classes].map(({ length }) => sized(length));
    const byBin = sized(goal.figure === 'ece' ? bins : 1);
    [this.estimate, this.variance, this.varianceLeft, this.gain] = [
      bySlice(),
      bySlice(),
      bySlice(),
      bySlice(),
    ];
    [this.drift, this.unseenMistakes, this.doubt, this.odds] = [bySlice(), bySlice(), byCell(), byCell()];
    [this.ifRight, this.ifWrong, this.wrongVariance] = [byClass().fill(1), byClass(), byClass()];
    [this.sum, this.reach, this.noise] = [byBin(), byBin(), byBin()];
    this.tally = tallyLabels(input);
    this.labelled = this.tally.labelled.reduce((sum, count) => sum + count, 0);
    this.model = new LearnedModel(input, this.tally);
    const by = attributeOf(goal.question);
    this.factor = this.model.factors[1 + population.partitions.findIndex(({ name }) => name === by)];
    this.costs = goal.figure === 'cost' ? costsOf(input) : null;
    this.mistakes = classes.map(emptyCostTally);
    this.spent = bySlice();
    for (const { cell, outcome, count } of input.labels) this.recordMistake(cell, outcome, count);
    this.readModel();
  }

  priorWeight(predicted: number): number {
    const [seen, unseen] = [this.mistakes[predicted].count, this.unseenMistakes[predicted]];
    return seen === 0 ? 1 : (unseen * MISTAKE_WEIGHT) / ((seen + MISTAKE_WEIGHT) * (seen + unseen));
  }

  observe(cell: number, outcome: number): void {
    const { predicted } = this.input.pool.cells[cell];
    this.tally.labelled[cell]++;
    if (outcome === predicted) this.tally.correct[cell]++;
    this.recordMistake(cell, outcome, 1);
    this.price(predicted);
    if (++this.labelled < this.nextRefit) return this.update(this.goal.slicing.partOfCell[cell]);
    this.model.refit(REFIT_SWEEPS);
    this.readModel();
  }

  private recordMistake(cell: number, outcome: number, count: number): void {
    const { predicted } = this.input.pool.cells[cell];
    if (outcome === predicted) return;
    const cost = this.costs?.of(outcome, predicted) ?? 0;
    addCost(this.mistakes[predicted], cost, count);
    this.spent[this.goal.slicing.partOfCell[cell]] += cost * count;
  }

  private readModel(): void {
    const { costs, odds } = this;
    for (let cell = 0; cell < odds.length; cell++) odds[cell] = Math.exp(this.model.logOdds(cell));
    this.drift.fill(0);
    if (costs) {
      this.surprise = costSurprise(costs.mistake, this.mistakes);
      costs.mistake.forEach((_, predicted) => this.price(predicted));
    }
    for (const slice of this.goal.arms) this.update(slice);
    this.nextRefit = this.labelled * REFIT_GROWTH + 4;
  }

  private price(predicted: number): void {
    if (!this.costs) return;
    const prior = shiftCost(this.costs.mistake[predicted], this.surprise);
    const { mean, square } = nextCost(prior, MISTAKE_WEIGHT, this.mistakes[predicted]);
    this.ifRight[predicted] = this.costs.of(predicted, predicted);
    this.ifWrong[predicted] = mean;
    this.wrongVariance[predicted] = Math.max(0, square - mean * mean);
  }

  /** One Newton step for the slice's effect, then its figure and variance to first order in that effect. */
  update(slice: number): void {
    const { sum, reach, noise, tally, stock, costs } = this;
    const { cells } = this.input.pool;
    const ofEce = this.goal.figure === 'ece';
    const tilt = Math.exp(this.drift[slice]);
    for (let bin = 0; bin < sum.length; bin++) sum[bin] = reach[bin] = noise[bin] = 0;
    let score = 0;
    let information = 0;
    let damping = 0;
    let unseenMistakes = 0;
    let mixNoise = 0;
    let doubtUnlabelled = 0;
    let doubtAvailable = 0;
    let doubtSquares = 0;
    let informationOut = 0;

    for (const cell of stock.cellsOf[slice]) {
      const { predicted, bin, rows, confidence } = cells[cell];
      const labelled = tally.labelled[cell];
      const correct = tally.correct[cell];
      const unlabelled = rows - labelled;
      const chance = 1 - 1 / (1 + this.odds[cell] * tilt);
      const share = 1 - ownWeight(labelled, chance);
      const rate = cellRate(chance, labelled, correct);
      const toss = rate * (1 - rate);
      const gradient = share * (correct - labelled * chance);
      const curvature = share * labelled * chance * (1 - chance);
      score += gradient;
      information += curvature;
      damping += Math.max(curvature, Math.abs(gradient) / LONGEST_STEP);
      informationOut += share * (unlabelled - stock.inCell[cell]) * toss;

      const ifWrong = this.ifWrong[predicted];
      const swing = this.ifRight[predicted] - ifWrong;
      const doubt = (this.doubt[cell] = toss * swing * swing + (1 - rate) * this.wrongVariance[predicted]);
      const part = ofEce ? bin : 0;
      sum[part] += correct * this.ifRight[predicted] + unlabelled * (ifWrong + rate * swing);
      if (ofEce) sum[part] -= rows * confidence;
      reach[part] += unlabelled * share * toss * swing;
      noise[part] += unlabelled * doubt + CELL_NOISE * share * (unlabelled * toss * swing) ** 2;
      unseenMistakes += unlabelled * (1 - rate);
      doubtUnlabelled += unlabelled * doubt;
      doubtAvailable += stock.inCell[cell] * doubt;
      doubtSquares += stock.inCell[cell] * doubt * doubt;
      if (costs) {
        const seen = this.mistakes[predicted];
        mixNoise +=
          unlabelled *
          (1 - rate) *
          Math.sqrt(this.wrongVariance[predicted] / (seen.count + MISTAKE_WEIGHT + 1));
      }
    }

    const effect = this.factor.effect[slice] + this.drift[slice];
    const precision = effectPrecision(this.factor.spread, effect);
    const step = (score - precision * effect) / (damping + precision);
    const effectVariance = 1 / (information + precision);
    this.drift[slice] += step;

    let figure = this.spent[slice];
    let totalReach = 0;
    let totalNoise = mixNoise * mixNoise;
    for (let bin = 0; bin < sum.length; bin++) {
      const centre = sum[bin] + reach[bin] * step;
      // E|X| for a Normal X, exact at a mean of 0 and far from it.
      const folded = Math.sqrt(
        centre * centre + MEAN_SQUARE_OF_FOLD * (noise[bin] + reach[bin] ** 2 * effectVariance),
      );
      figure += ofEce ? folded : centre;
      totalReach += reach[bin];
      totalNoise += noise[bin];
    }
    const rows = this.goal.slicing.rows[slice];
    const open = doubtUnlabelled > 0 ? doubtAvailable / doubtUnlabelled : 0;
    const effectVarianceLeft = 1 / (information + informationOut + precision);
    this.estimate[slice] = figure / rows;
    this.variance[slice] = (totalNoise + totalReach ** 2 * effectVariance) / rows ** 2;
    this.varianceLeft[slice] =
      (totalNoise * open + (totalReach * open) ** 2 * effectVarianceLeft) / rows ** 2;
    const leverage = 1 + Math.abs(totalReach) * open * effectVarianceLeft;
    this.gain[slice] = doubtAvailable > 0 ? ((doubtSquares / doubtAvailable) * leverage ** 2) / rows ** 2 : 0;
    this.unseenMistakes[slice] = unseenMistakes;
  }
}
