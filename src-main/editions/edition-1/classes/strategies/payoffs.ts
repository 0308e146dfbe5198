import {
  addCost,
  costsOf,
  costSurprise,
  emptyCostTally,
  nextCost,
  shiftCost,
  type Costs,
  type CostTally,
} from '../costs';
import type { ClassInput } from '../input';
import { MISTAKE_WEIGHT } from '../learned/model';
import type { Goal } from './goal';

/** What one case adds to the goal's figure: 1 if right and 0 if wrong, or else its cost, as the labels reveal that. */
export class Payoffs {
  /** By predicted class. */
  readonly ifRight: Float64Array;
  readonly ifWrong: Float64Array;
  /** The variance of one mistake's cost, and the standard deviation of `ifWrong` itself. */
  readonly wrongVariance: Float64Array;
  readonly wrongError: Float64Array;
  readonly mistakes: CostTally[];
  /** By slice: what its labelled mistakes added. */
  readonly spent: Float64Array;
  private readonly costs: Costs | null;
  private surprise = 0;

  constructor(
    private readonly input: ClassInput,
    private readonly goal: Goal,
  ) {
    const { classes } = input.pool;
    this.ifRight = new Float64Array(classes.length).fill(1);
    this.ifWrong = new Float64Array(classes.length);
    this.wrongVariance = new Float64Array(classes.length);
    this.wrongError = new Float64Array(classes.length);
    this.mistakes = classes.map(emptyCostTally);
    this.spent = new Float64Array(goal.slicing.rows.length);
    this.costs = goal.figure === 'cost' ? costsOf(input) : null;
    for (const { cell, outcome, count } of input.labels) this.observe(cell, outcome, count);
  }

  observe(cell: number, outcome: number, count: number): void {
    const { predicted } = this.input.pool.cells[cell];
    if (outcome === predicted) return;
    const cost = this.costs?.of(outcome, predicted) ?? 0;
    addCost(this.mistakes[predicted], cost, count);
    this.spent[this.goal.slicing.partOfCell[cell]] += cost * count;
    this.price(predicted);
  }

  /** Lets every class learn from the mistakes of all. */
  refit(): void {
    if (!this.costs) return;
    this.surprise = costSurprise(this.costs.mistake, this.mistakes);
    this.mistakes.forEach((_, predicted) => this.price(predicted));
  }

  private price(predicted: number): void {
    if (!this.costs) return;
    const seen = this.mistakes[predicted];
    const { mean, square } = nextCost(
      shiftCost(this.costs.mistake[predicted], this.surprise),
      MISTAKE_WEIGHT,
      seen,
    );
    const variance = Math.max(0, square - mean * mean);
    this.ifRight[predicted] = this.costs.of(predicted, predicted);
    this.ifWrong[predicted] = mean;
    this.wrongVariance[predicted] = variance;
    this.wrongError[predicted] = Math.sqrt(variance / (seen.count + MISTAKE_WEIGHT + 1));
  }
}
