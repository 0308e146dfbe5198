import type { Random } from '../../../stats/random';
import type { Choice } from '../../selector';
import type { ClassInput } from '../input';
import { Forecast } from './forecast';
import { highest, type ClassSelector, type Goal } from './goal';
import type { Stock } from './stock';

/** These picks check the model where the rule would never look, and anchor the figures for the whole pool. */
const RANDOM_SHARE = 0.1;
/** Keeps every case within reach, however sure the model is of it. */
const LEAST_DOUBT = 1e-9;

/**
 * The default strategy. For a ranking it takes the slice that lies the fewest standard deviations from the cut between
 * the answer and the rest; for an estimate, the one whose variance would fall most. Within the slice it favours the
 * cases whose outcome is most in doubt.
 */
export class BoundaryRule implements ClassSelector {
  readonly belief: Forecast;
  private readonly signed: Float64Array;
  /** The slice of the last pick, if its forecast does not yet know that the case is out. */
  private stale = -1;

  constructor(
    input: ClassInput,
    private readonly goal: Goal,
    private readonly stock: Stock,
  ) {
    this.belief = new Forecast(input, goal, stock);
    this.signed = new Float64Array(stock.inSlice.length);
  }

  choose(random: Random): Choice | null {
    if (this.stock.total === 0) return null;
    if (this.stale >= 0) this.belief.update(this.stale);
    const choice = this.pick(random);
    this.stale = this.goal.slicing.partOfCell[choice.cell];
    return choice;
  }

  observe(cell: number, outcome: number): void {
    if (this.goal.slicing.partOfCell[cell] === this.stale) this.stale = -1;
    this.belief.observe(cell, outcome);
  }

  private pick(random: Random): Choice {
    const { question } = this.goal;
    if (question.task !== 'compare' && random.uniform() < RANDOM_SHARE) {
      return { cell: this.stock.takeAny(random), origin: 'random' };
    }
    const slice = 'top' in question ? this.nearestCut() : this.greatestGain();
    return {
      cell: slice < 0 ? this.stock.takeAny(random) : this.takeDoubtful(slice, random),
      origin: 'chosen',
    };
  }

  private nearestCut(): number {
    const { signed } = this;
    const { arms, sign, top } = this.goal;
    const { estimate, variance, varianceLeft } = this.belief;
    const { inSlice } = this.stock;
    if (top >= arms.length) return this.greatestGain();
    for (let slice = 0; slice < signed.length; slice++) signed[slice] = sign * estimate[slice];
    const leaders = highest(signed, arms, top + 1);
    const [last, next] = [leaders[top - 1], leaders[top]];
    // Equally many standard deviations from each of the two.
    const above = Math.sqrt(variance[last]) + LEAST_DOUBT;
    const below = Math.sqrt(variance[next]) + LEAST_DOUBT;
    const cut = (signed[last] * below + signed[next] * above) / (above + below);

    let [nearest, least] = [-1, Infinity];
    for (const slice of arms) {
      if (inSlice[slice] === 0) continue;
      // The squared distance that is expected once the cases that are out have come back, so that a batch spreads.
      const distance = (signed[slice] - cut) ** 2 + variance[slice] - varianceLeft[slice] + LEAST_DOUBT;
      if (distance < least * varianceLeft[slice]) {
        least = distance / varianceLeft[slice];
        nearest = slice;
      }
    }
    return nearest;
  }

  private greatestGain(): number {
    const { arms, slicing, question } = this.goal;
    const { gain } = this.belief;
    const weighted = question.task !== 'compare';
    let [best, greatest] = [-1, -1];
    for (const slice of arms) {
      const value = weighted ? gain[slice] * slicing.rows[slice] : gain[slice];
      if (value > greatest && this.stock.inSlice[slice] > 0) {
        greatest = value;
        best = slice;
      }
    }
    return best;
  }

  private takeDoubtful(slice: number, random: Random): number {
    const { inCell, cellsOf } = this.stock;
    const { doubt } = this.belief;
    let [total, chosen] = [0, -1];
    // Each cell replaces the choice so far in proportion to its weight, which needs no array of weights.
    for (const cell of cellsOf[slice]) {
      if (inCell[cell] === 0) continue;
      const weight = inCell[cell] * (doubt[cell] + LEAST_DOUBT);
      total += weight;
      if (random.uniform() * total < weight) chosen = cell;
    }
    return this.stock.take(chosen);
  }
}
