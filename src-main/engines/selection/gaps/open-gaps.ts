import { isRate, type OutcomeFigure, type ScoreFigure, type Side } from '../../../../shared/figures';
import type { Analysis } from '../../../../shared/settings';
import { square } from '../../../stats/elementary';
import { linearise, type Linearised } from '../../figures/delta-method';
import { sidesNeeded } from '../../figures/unavailable';
import { SIDES, type BinaryPool, type Cell } from '../../pool';
import type { Partition } from '../../population';
import { expectations, lineariseAuc, lineariseEqualScore, type Expected } from '../../ranking/linearise';
import type { Count } from '../../tallies';

/** What the scores are worth to an arm, in labels: little in judging a gap, and more in guessing where labels will tell. */
const STRENGTH = { judging: 4, guessing: 12 };

/** The model's own chances are trusted only this far from 0 and 1, so that no arm is written off unseen. */
const PRIOR_MARGIN = 0.1;

/**
 * A gap is open until it lies `open` standard errors from the tolerance, about where a verdict turns firm. Its weight
 * then fades, and never to nothing, since the real intervals may disagree.
 */
const SETTLING = { open: 3, settled: 4.5, residue: 0.1 };

/** Of t labels, `root` √t but no more than a share of `most` are spread over the arms whatever the scores claim. */
const EXPLORATION = { root: 8, most: 0.8 };

/** One side of one group. */
export interface Arm extends Count {
  side: Side;
  cells: number[];
  /** Cases that can be handed out. */
  available: number;
  /** Labels, answered or still out. Counting those still out spreads a batch as if its answers were in. */
  committed: number;
  /** The model's own chance of the event. */
  claimed: number;
  /** Its share of the labels that are spread regardless. */
  exploration: number;
  reward: number;
}

/** One group's figure as its labels have it, with the fall in variance from one more label on each side. */
interface Standing {
  value: number;
  variance: number;
  falls: number[];
}

interface Reading {
  /** By figure. The risk at equal score belongs to a pair of groups, and is made from `expected`. */
  standings: (Standing | null)[];
  expected?: Expected;
}

interface Group extends Record<Side, Arm> {
  weight: number;
  /** Forgotten when the group's labels change. */
  reading: Reading | null;
}

/**
 * The planned gaps of one partition, by the delta method on each arm's own labels. It stands in for the model-free
 * interval, which is what usually keeps a verdict from being firm, so that no pick waits for a fit.
 */
export class OpenGaps {
  readonly arms: Arm[];
  private readonly groups: Group[];
  private readonly expect: ReturnType<typeof expectations> | null;

  constructor(
    private readonly pool: BinaryPool,
    private readonly partition: Partition,
    private readonly figures: readonly (OutcomeFigure | ScoreFigure)[],
    private readonly analysis: Pick<Analysis, 'tolerance' | 'scope'>,
  ) {
    const counts = { rows: 0, labelled: 0, events: 0, available: 0, committed: 0 };
    const armOn = (side: Side): Arm => ({
      side,
      cells: [],
      ...counts,
      claimed: 0,
      exploration: 0,
      reward: 0,
    });
    this.groups = partition.groups.map(() => ({
      negative: armOn('negative'),
      positive: armOn('positive'),
      weight: 0,
      reading: null,
    }));
    this.arms = this.groups.flatMap(({ negative, positive }) => [negative, positive]);
    pool.cells.forEach((cell, index) => {
      const arm = this.groupOf(cell)[SIDES[cell.predicted]];
      arm.cells.push(index);
      arm.rows += cell.rows;
      arm.claimed += ((cell.probability - arm.claimed) * cell.rows) / arm.rows;
    });
    for (const arm of this.arms)
      arm.claimed = Math.min(1 - PRIOR_MARGIN, Math.max(PRIOR_MARGIN, arm.claimed));
    this.expect = figures.every(isRate) ? null : expectations(pool, partition);
    this.weighGroups();
  }

  add(cell: number, count: 'available' | 'committed' | 'labelled' | 'events', change: number): void {
    const group = this.groupOf(this.pool.cells[cell]);
    group[SIDES[this.pool.cells[cell].predicted]][count] += change;
    group.reading = null;
  }

  /** The arms with too few of these labels to show that the scores mislead there. */
  starved(labels: number): Arm[] {
    const spread = Math.min(EXPLORATION.most * labels, EXPLORATION.root * Math.sqrt(labels));
    return this.arms.filter((arm) => arm.available > 0 && arm.committed + 1 <= spread * arm.exploration);
  }

  /** An arm's reward is the share of each open gap's variance that its next label would remove, summed by weight. */
  reward(importance: number): Arm[] {
    for (const arm of this.arms) arm.reward = 0;
    const reference = this.groups[this.partition.reference];
    for (const group of this.groups) {
      if (group === reference) continue;
      this.pairsOf(group, reference).forEach(([own, base]) => {
        if (!own || !base || own.variance + base.variance === 0) return;
        const variance = own.variance + base.variance;
        const distance = Math.abs(Math.abs(own.value - base.value) - this.analysis.tolerance);
        const weight = (importance * group.weight * openness(distance / Math.sqrt(variance))) / variance;
        SIDES.forEach((side, index) => {
          group[side].reward += weight * own.falls[index];
          reference[side].reward += weight * base.falls[index];
        });
      });
    }
    return this.arms;
  }

  /** For each figure, the standings of the group and of the reference. */
  private pairsOf(group: Group, reference: Group): (Standing | null | undefined)[][] {
    const pair = [group, reference];
    const [own, base] = pair.map((each) => (each.reading ??= this.read(each)));
    const pairs = own.standings.map((standing, figure) => [standing, base.standings[figure]]);
    if (!own.expected || !base.expected || !this.figures.includes('riskAtEqualScore')) return pairs;
    const lines = lineariseEqualScore([own.expected, base.expected]);
    return [...pairs, lines.map((line, place) => this.standingOf(pair[place], line))];
  }

  private read(group: Group): Reading {
    const { judging } = STRENGTH;
    const rates = { negative: rateIn(group.negative, judging), positive: rateIn(group.positive, judging) };
    const expected = this.expect?.(this.groups.indexOf(group), rates);
    const standings = this.figures.map((figure) => {
      const line = isRate(figure)
        ? linearise(group, rates, figure)
        : figure === 'auc' && expected && lineariseAuc(expected);
      return line ? this.standingOf(group, line) : null;
    });
    return { standings, expected };
  }

  private standingOf(group: Group, line: Linearised): Standing {
    const { judging, guessing } = STRENGTH;
    let variance = this.analysis.scope === 'process' ? line.processVariance : 0;
    // The beta-binomial's variance, in which a label also settles its own row.
    const falls = SIDES.map((side) => {
      const { rows, committed } = group[side];
      const rate = rateIn(group[side], guessing);
      const noise = square(line.slopes[side]) * rate * (1 - rate);
      variance += (noise * (rows - committed) * (rows + judging)) / (committed + judging);
      return (noise * square(rows + guessing)) / ((committed + guessing) * (committed + guessing + 1));
    });
    return { value: line.value, variance, falls };
  }

  /** By the square root of size, so that small groups get more than their share, but never the whole budget. */
  private weighGroups(): void {
    const { reference } = this.partition;
    const roots = this.groups.map(({ negative, positive }, group) =>
      group === reference ? 0 : Math.sqrt(negative.rows + positive.rows),
    );
    const [total, largest] = [roots.reduce((sum, root) => sum + root), Math.max(...roots)];
    if (total === 0) return;
    const sides = new Set(this.figures.flatMap(sidesNeeded));
    this.groups.forEach((group, index) => {
      group.weight = roots[index] / total;
      for (const side of sides) group[side].exploration = (roots[index] || largest) / (total + largest) / 2;
    });
  }

  private groupOf({ profile }: Cell): Group {
    return this.groups[this.partition.groupOfProfile[profile]];
  }
}

function rateIn({ events, labelled, claimed }: Arm, strength: number): number {
  return (events + strength * claimed) / (labelled + strength);
}

function openness(standardErrors: number): number {
  const { open, settled, residue } = SETTLING;
  return Math.max(residue, Math.min(1, (settled - standardErrors) / (settled - open)));
}
