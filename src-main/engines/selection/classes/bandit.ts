import type { ClassStrategy } from '../../../../shared/settings';
import { log } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import type { Choice } from '../selector';
import type { BanditArms } from './arms';
import type { Availability } from './availability';
import { highest, type ClassSelector, type Goal } from './goal';

const EPSILON = 0.1;
/** Bayesian UCB looks at the 97.5% point of the reward, taken as Normal. */
const UPPER_DEVIATIONS = 1.96;
/** Top-two sampling would redraw for ever once the answer is clear, so it then takes a draw's runner-up. */
const MOST_REDRAWS = 10;

/** The published strategies. Each round names the best m arms, and one random case is labelled from each. */
export class Bandit implements ClassSelector {
  private open: number[];
  private round: number[] = [];
  private shuffled = false;
  private readonly reward: Float64Array;
  /** By slice: handed out by this selector, and not yet observed. */
  private readonly pending: Int32Array;

  constructor(
    readonly belief: BanditArms,
    private readonly goal: Goal,
    private readonly available: Availability,
    private readonly strategy: Exclude<ClassStrategy, 'default'>,
  ) {
    this.open = goal.arms.filter((slice) => available.inSlice[slice] > 0);
    this.reward = new Float64Array(available.inSlice.length);
    this.pending = new Int32Array(available.inSlice.length);
  }

  choose(random: Random): Choice | null {
    const { available, goal } = this;
    if (available.total === 0) return null;
    if (this.open.length === 0) return { cell: available.takeAny(random), origin: 'chosen' };
    if (this.strategy === 'random' && goal.question.task !== 'compare') {
      return { cell: available.takeAny(random), origin: 'random' };
    }
    if (this.round.length === 0) this.round = this.nextRound(random);
    // In random order, since the live queue may take only one pick from a round.
    const [slice] = this.round.splice(random.integer(this.round.length), 1);
    const cell = available.takeFrom(slice, random);
    this.pending[slice]++;
    if (available.inSlice[slice] === 0) this.open = this.open.filter((arm) => arm !== slice);
    return { cell, origin: 'chosen' };
  }

  observe(cell: number, outcome: number): void {
    const slice = this.goal.slicing.partOfCell[cell];
    if (this.pending[slice] > 0) this.pending[slice]--;
    this.belief.observe(cell, outcome);
  }

  private nextRound(random: Random): number[] {
    const { top } = this.goal;
    if (!this.shuffled) this.shuffle(random);
    switch (this.strategy) {
      case 'thompson':
        return this.belief.drawBest(this.open, top, random);
      case 'top-two':
        return this.topTwo(random);
      case 'bayes-ucb':
        return this.bestBounded(UPPER_DEVIATIONS);
      case 'epsilon-greedy':
        if (random.uniform() >= EPSILON) return this.bestBounded(0);
        for (const slice of this.open) this.reward[slice] = random.uniform();
        return highest(this.reward, this.open, top);
      case 'random':
        // A uniformly random case of the slices compared: exponential clocks, each at its slice's size.
        for (const slice of this.open)
          this.reward[slice] = log(random.uniform()) / this.available.inSlice[slice];
        return highest(this.reward, this.open, 1);
    }
  }

  /** So that ties are not settled by the order of the names. */
  private shuffle(random: Random): void {
    const { open } = this;
    for (let last = open.length - 1; last > 0; last--) {
      const other = random.integer(last + 1);
      [open[last], open[other]] = [open[other], open[last]];
    }
    this.shuffled = true;
  }

  /** Cases still out count against an arm, or a rule without chance would fill a whole batch from one arm. */
  private bestBounded(deviations: number): number[] {
    for (const slice of this.open) {
      this.reward[slice] = this.belief.bound(slice, deviations - Math.sqrt(this.pending[slice]) / 2);
    }
    return highest(this.reward, this.open, this.goal.top);
  }

  /** Half the time the leaders of a draw; otherwise those who displace them in the first draw that differs. */
  private topTwo(random: Random): number[] {
    const { top } = this.goal;
    const leaders = this.belief.drawBest(this.open, top, random);
    if (this.open.length <= top || random.uniform() < 0.5) return leaders;
    const isChallenger = (slice: number): boolean => !leaders.includes(slice);
    for (let redraw = 0; redraw < MOST_REDRAWS; redraw++) {
      const challengers = this.belief.drawBest(this.open, top, random).filter(isChallenger);
      if (challengers.length > 0) return challengers;
    }
    return this.belief.drawBest(this.open, top + 1, random).filter(isChallenger);
  }
}
