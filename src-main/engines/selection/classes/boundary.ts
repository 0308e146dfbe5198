import { log, square } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import type { AuditInput } from '../../input';
import { isUnexamined, sumByPart } from '../../slices';
import type { Choice } from '../selector';
import type { Availability } from './availability';
import { blindSpotEvidence } from './blind-spots';
import { LEAST_DOUBT, SliceForecast, type Cut } from './forecast';
import type { ClassSelector, Goal } from './goal';

/** These picks anchor the figures for the whole pool, whose intervals held too seldom with half as many. */
const RANDOM_SHARE = 0.2;
/** An estimate or comparison cannot settle while a slice is unexamined, so this share of the other picks goes to those. */
const EXAMINING_SHARE = 0.25;
/** Every slice is weighed again as a blind spot after this share more picks, since the cut and the model move. */
const REVIEW_GROWTH = 1.05;
/** Around z = 3, where answers settle, a Normal tail has -2 ln P = z^2 + 4. */
const TAIL_OFFSET = 4;
/** The prior expects this many blind spots among all the slices. */
const EXPECTED_BLIND_SPOTS = 0.2;

/**
 * The default strategy. For a ranking it takes the slice that lies the fewest standard deviations from the cut between
 * the answer and the rest; for an estimate, the one whose variance would fall most. Within the slice it favours the
 * cases whose outcome is most in doubt.
 */
export class BoundaryRule implements ClassSelector {
  readonly belief: SliceForecast;
  /** By slice: the squared distance that is as unlikely as its being a blind spot. NaN if outdated. */
  private readonly clearance: Float64Array;
  /** By slice: its labels at the start, and the picks since. */
  private readonly examined: Float64Array;
  /** The slice of the last pick, if its forecast does not yet know that the case is out. */
  private stale = -1;
  private picks = 0;
  private nextReview = 0;

  constructor(
    input: AuditInput,
    private readonly goal: Goal,
    private readonly available: Availability,
  ) {
    this.belief = new SliceForecast(input, goal, available);
    this.clearance = new Float64Array(available.inSlice.length);
    this.examined = sumByPart(goal.slicing, this.belief.tally.labelled);
  }

  choose(random: Random): Choice | null {
    if (this.available.total === 0) return null;
    if (this.stale >= 0) this.belief.update(this.stale);
    if (this.picks++ >= this.nextReview) {
      this.clearance.fill(NaN);
      this.nextReview = this.picks * REVIEW_GROWTH + 10;
    }
    const choice = this.pick(random);
    this.stale = this.goal.slicing.partOfCell[choice.cell];
    this.clearance[this.stale] = NaN;
    this.examined[this.stale]++;
    return choice;
  }

  observe(cell: number, outcome: number): void {
    const slice = this.goal.slicing.partOfCell[cell];
    if (slice === this.stale) this.stale = -1;
    this.clearance[slice] = NaN;
    this.belief.observe(cell, outcome);
  }

  private pick(random: Random): Choice {
    const { question } = this.goal;
    if (question.task !== 'compare' && random.uniform() < RANDOM_SHARE) {
      return { cell: this.available.takeAny(random), origin: 'random' };
    }
    const neglected = 'top' in question ? -1 : this.leastExamined();
    if (neglected >= 0 && random.uniform() < EXAMINING_SHARE) {
      return { cell: this.available.takeFrom(neglected, random), origin: 'chosen' };
    }
    const cut = 'top' in question ? this.belief.cut() : null;
    const cell =
      cut === null ? this.takeDoubtful(this.greatestGain(), random) : this.takeNearest(cut, random);
    return { cell, origin: 'chosen' };
  }

  private takeNearest(cut: Cut, random: Random): number {
    const { estimate, variance, varianceLeft } = this.belief;
    const { clearance } = this;
    const { inSlice } = this.available;
    const priorLogOdds = log(EXPECTED_BLIND_SPOTS / this.goal.arms.length);
    let nearest = -1;
    let least = Infinity;
    for (const slice of this.goal.arms) {
      if (inSlice[slice] === 0) continue;
      // The squared distance that is expected once the cases that are out have come back, so that a batch spreads.
      const distance = square(estimate[slice] - cut.at) + variance[slice] - varianceLeft[slice] + LEAST_DOUBT;
      if (distance < least * varianceLeft[slice]) {
        least = distance / varianceLeft[slice];
        nearest = slice;
      }
      if (Number.isNaN(clearance[slice]))
        clearance[slice] =
          -2 * (priorLogOdds + blindSpotEvidence(this.belief, slice, cut.across(slice))) - TAIL_OFFSET;
      if (clearance[slice] < least) {
        least = clearance[slice];
        nearest = slice;
      }
    }
    // The model's idea of which cases are doubtful is no guide to a blind spot.
    if (nearest >= 0 && least === clearance[nearest]) return this.available.takeFrom(nearest, random);
    return this.takeDoubtful(nearest, random);
  }

  /**
   * -1 if no unexamined slice has a case left. A comparison has no random picks, so it never stops examining: the
   * forecast is first-order, and takes a very confident slice for known long before the posterior does.
   */
  private leastExamined(): number {
    const { examined, goal, available } = this;
    const always = goal.question.task === 'compare';
    let least = -1;
    for (const slice of goal.arms) {
      if (available.inSlice[slice] === 0 || !(always || isUnexamined(goal.slicing, examined, slice)))
        continue;
      if (least < 0 || examined[slice] < examined[least]) least = slice;
    }
    return least;
  }

  private greatestGain(): number {
    const { arms, slicing, question } = this.goal;
    const { gain } = this.belief;
    const weighted = question.task !== 'compare';
    let [best, greatest] = [-1, -1];
    for (const slice of arms) {
      const value = weighted ? gain[slice] * slicing.rows[slice] : gain[slice];
      if (value > greatest && this.available.inSlice[slice] > 0) {
        greatest = value;
        best = slice;
      }
    }
    return best;
  }

  /** From anywhere, if no slice that bears on the question has a case left. */
  private takeDoubtful(slice: number, random: Random): number {
    if (slice < 0) return this.available.takeAny(random);
    const { inCell, cellsOf } = this.available;
    const { doubt } = this.belief;
    let [total, chosen] = [0, -1];
    // Each cell replaces the choice so far in proportion to its weight, which needs no array of weights.
    for (const cell of cellsOf[slice]) {
      if (inCell[cell] === 0) continue;
      const weight = inCell[cell] * (doubt[cell] + LEAST_DOUBT);
      total += weight;
      if (random.uniform() * total < weight) chosen = cell;
    }
    return this.available.take(chosen);
  }
}
