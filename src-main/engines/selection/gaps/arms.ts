import { FRACTIONS, type OutcomeFigure, type Quadrant } from '../../../../shared/figures';
import { square } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import { drawBeta } from '../../../stats/variates';
import type { BinaryPool } from '../../pool';
import { ArmBands } from './arm-bands';

/** What the scores and the other groups are worth to an arm, in labels. */
const PRIOR_STRENGTH = 12;

/** The model's own chances are trusted only this far from 0 and 1, so that no arm is written off unseen. */
const PRIOR_MARGIN = 0.1;

/** An intersection's gaps count for this much beside those of a plain attribute. */
const INTERSECTION_WEIGHT = 0.5;

/** A figure's numerator or denominator, as weights on tp, fp, tn and fn. */
type Sum = readonly [number, number, number, number];

/**
 * A Beta belief about the event's rate in each arm: one side of the threshold within one group of one partition. It
 * stands in for the full posterior, which would take too long to refit between labels. Arm 2g is the predicted
 * negative side of group g, counting groups through all partitions, and arm 2g + 1 its predicted positive side.
 */
export class ArmBeliefs {
  private readonly firstArm: number[] = [];
  private readonly fractions: (readonly [Sum, Sum])[];
  private readonly groupWeights: Float64Array;
  private readonly rows: Float64Array;
  private readonly open: Float64Array;
  private readonly events: Float64Array;
  private readonly nonEvents: Float64Array;
  /** Labels, answered or still out. Counting those still out spreads a batch as if its answers were in. */
  private readonly committed: Float64Array;
  private readonly committedInCell: Int32Array;
  /** Only of the arms that have been picked. */
  private readonly bands = new Map<number, ArmBands>();
  /** By figure, then arm: the arm's part in the gaps' variance, were it worth one label. */
  private readonly stakes: Float64Array[];

  /** Reads `available` but leaves it to the caller to keep up to date. */
  constructor(
    private readonly pool: BinaryPool,
    private readonly available: Int32Array,
    figures: readonly OutcomeFigure[],
  ) {
    let count = 0;
    for (const { groups } of pool.population.partitions) {
      this.firstArm.push(count);
      count += 2 * groups.length;
    }
    this.fractions = figures
      .map((figure) => FRACTIONS[figure])
      .map(({ hits, misses }) => [asSum(hits), asSum([...hits, ...misses])]);
    this.stakes = figures.map(() => new Float64Array(count));
    this.rows = new Float64Array(count);
    this.open = new Float64Array(count);
    this.events = new Float64Array(count);
    this.nonEvents = new Float64Array(count);
    this.committed = new Float64Array(count);
    this.committedInCell = new Int32Array(pool.cells.length);
    this.startBeliefs();
    this.groupWeights = this.weighGroups();
  }

  commit(cell: number, count: number): void {
    this.add(this.committed, cell, count);
    this.committedInCell[cell] += count;
  }

  handOut(cell: number): void {
    this.commit(cell, 1);
    this.add(this.open, cell, -1);
  }

  observe(cell: number, outcome: number, count: number): void {
    this.add(outcome === 1 ? this.events : this.nonEvents, cell, count);
  }

  /** The cell of a random available case in the best arm, or -1 where no arm's label would narrow a gap. */
  chooseCell(random: Random): number {
    const arm = this.bestArm(random);
    return arm < 0 ? -1 : this.bandsOf(arm).chooseCell(this.available, this.committedInCell, random);
  }

  private bandsOf(arm: number): ArmBands {
    let bands = this.bands.get(arm);
    if (!bands) {
      const { cells } = this.pool;
      const partition = this.firstArm.findLastIndex((first) => first <= arm);
      const members = [...cells.keys()].filter((cell) => this.armOf(cell, partition) === arm);
      this.bands.set(arm, (bands = new ArmBands(cells, members)));
    }
    return bands;
  }

  /**
   * By the delta method a figure's gaps have variance V = sum of stake / n over the arms, less a constant, where n is an
   * arm's worth in labels. One more label takes stake / (n (n + 1)) off it. Falls are divided by the root of V, which
   * makes them falls in width: as falls in variance, the noisiest figure would get every label.
   */
  private bestArm(random: Random): number {
    const { stakes, committed, open } = this;
    this.drawStakes(random);
    const spreads = stakes.map((stake) =>
      Math.sqrt(stake.reduce((sum, value, arm) => sum + value / (PRIOR_STRENGTH + committed[arm]), 0)),
    );
    let [best, bestReward] = [-1, 0];
    for (let arm = 0; arm < open.length; arm++) {
      if (open[arm] === 0) continue;
      const worth = PRIOR_STRENGTH + committed[arm];
      let reward = 0;
      for (let figure = 0; figure < stakes.length; figure++) {
        if (spreads[figure] > 0) reward += stakes[figure][arm] / spreads[figure] / (worth * (worth + 1));
      }
      if (reward > bestReward) [best, bestReward] = [arm, reward];
    }
    return best;
  }

  /**
   * The stake is weight x (d figure / d events)^2 x rate (1 - rate) x (rows + prior strength)^2, at rates drawn from the
   * beliefs. The last factor is the beta-binomial's: in a small arm a label also settles a good share of the rows.
   */
  private drawStakes(random: Random): void {
    const { rows, events, nonEvents, fractions, stakes, groupWeights } = this;
    for (let arm = 0; arm < rows.length; arm += 2) {
      const negativeRate = drawBeta(random, events[arm], nonEvents[arm]);
      const positiveRate = drawBeta(random, events[arm + 1], nonEvents[arm + 1]);
      const fn = rows[arm] * negativeRate;
      const tn = rows[arm] - fn;
      const tp = rows[arm + 1] * positiveRate;
      const fp = rows[arm + 1] - tp;
      const negativeNoise = negativeRate * (1 - negativeRate) * square(rows[arm] + PRIOR_STRENGTH);
      const positiveNoise = positiveRate * (1 - positiveRate) * square(rows[arm + 1] + PRIOR_STRENGTH);
      for (let figure = 0; figure < fractions.length; figure++) {
        const [top, bottom] = fractions[figure];
        const denominator = bottom[0] * tp + bottom[1] * fp + bottom[2] * tn + bottom[3] * fn;
        const value = (top[0] * tp + top[1] * fp + top[2] * tn + top[3] * fn) / denominator;
        const weight = groupWeights[arm / 2] / square(denominator);
        const negativeSlope = top[3] - top[2] - value * (bottom[3] - bottom[2]);
        const positiveSlope = top[0] - top[1] - value * (bottom[0] - bottom[1]);
        stakes[figure][arm] = denominator > 0 ? weight * square(negativeSlope) * negativeNoise : 0;
        stakes[figure][arm + 1] = denominator > 0 ? weight * square(positiveSlope) * positiveNoise : 0;
      }
    }
  }

  private startBeliefs(): void {
    const { rows, events, nonEvents, open, available } = this;
    this.pool.cells.forEach((cell, index) => {
      for (let partition = 0; partition < this.firstArm.length; partition++) {
        const arm = this.armOf(index, partition);
        rows[arm] += cell.rows;
        events[arm] += cell.rows * cell.probability;
        open[arm] += available[index];
      }
    });
    rows.forEach((size, arm) => {
      const chance = Math.min(1 - PRIOR_MARGIN, Math.max(PRIOR_MARGIN, size > 0 ? events[arm] / size : 0.5));
      events[arm] = PRIOR_STRENGTH * chance;
      nonEvents[arm] = PRIOR_STRENGTH * (1 - chance);
    });
  }

  /**
   * A gap weighs as its group's share of the people compared, so labels grow as the square root of a group's size: small
   * groups get more than their share, but never the whole budget. The reference takes part in every gap.
   */
  private weighGroups(): Float64Array {
    const weights = this.pool.population.partitions.flatMap(({ groups, reference, parts }, partition) => {
      const first = this.firstArm[partition];
      const sizes = groups.map((_, group) => this.rows[first + 2 * group] + this.rows[first + 2 * group + 1]);
      const compared = sizes.reduce((sum, size) => sum + size, -sizes[reference]);
      const importance = compared === 0 ? 0 : parts.length > 1 ? INTERSECTION_WEIGHT : 1;
      return sizes.map((size, group) => (group === reference ? importance : (importance * size) / compared));
    });
    return Float64Array.from(weights);
  }

  private add(totals: Float64Array, cell: number, count: number): void {
    for (let partition = 0; partition < this.firstArm.length; partition++) {
      totals[this.armOf(cell, partition)] += count;
    }
  }

  private armOf(cell: number, partition: number): number {
    const { profile, predicted } = this.pool.cells[cell];
    const group = this.pool.population.partitions[partition].groupOfProfile[profile];
    return this.firstArm[partition] + 2 * group + predicted;
  }
}

function asSum(quadrants: readonly Quadrant[]): Sum {
  const has = (quadrant: Quadrant): number => Number(quadrants.includes(quadrant));
  return [has('tp'), has('fp'), has('tn'), has('fn')];
}
