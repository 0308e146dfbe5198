import type { Random } from '../../../stats/random';
import { drawBeta } from '../../../stats/variates';
import type { Shapes } from '../../estimators/classes/priors';
import { countByCell, type AuditInput } from '../../input';
import { sumByPart, type Grouping } from '../../slices';
import { highest, type Belief } from './goal';

/** The published posterior of each slice, and the reward for labelling it. */
export interface BanditArms extends Belief {
  /** The `count` of `open` with the best rewards under one draw from the posterior, best first. */
  drawBest(open: readonly number[], count: number, random: Random): number[];
  /** The reward at the posterior mean, plus so many of its standard deviations. */
  bound(slice: number, deviations: number): number;
  observe(cell: number, outcome: number): void;
}

export function bestOfDraws(
  slices: number,
  draw: (slice: number, random: Random) => number,
): BanditArms['drawBest'] {
  const rewards = new Float64Array(slices);
  return (open, count, random) => {
    for (const slice of open) rewards[slice] = draw(slice, random);
    return highest(rewards, open, count);
  };
}

/** A Beta posterior for each part of a grouping. */
export class BetaParts {
  readonly right: Float64Array;
  readonly wrong: Float64Array;
  readonly mean: Float64Array;

  constructor(
    private readonly input: AuditInput,
    private readonly grouping: Grouping,
    readonly prior: Shapes,
  ) {
    const counts = countByCell(input);
    const [labelled, correct] = [counts.labelled, counts.correct].map((byCell) =>
      sumByPart(grouping, byCell),
    );
    this.right = prior.right.map((shape, part) => shape + correct[part]);
    this.wrong = prior.wrong.map((shape, part) => shape + labelled[part] - correct[part]);
    this.mean = this.right.map((shape, part) => shape / (shape + this.wrong[part]));
  }

  draw(part: number, random: Random): number {
    return drawBeta(random, this.right[part], this.wrong[part]);
  }

  /** After so many more labels that are right and wrong. */
  variance(part: number, right = 0, wrong = 0): number {
    const a = this.right[part] + right;
    const total = a + (this.wrong[part] + wrong);
    return ((a / total) * (1 - a / total)) / (total + 1);
  }

  observe(cell: number, outcome: number): void {
    const part = this.grouping.partOfCell[cell];
    (outcome === this.input.pool.cells[cell].predicted ? this.right : this.wrong)[part]++;
    this.mean[part] = this.right[part] / (this.right[part] + this.wrong[part]);
  }

  priorWeight(part: number): number {
    return this.prior.wrong[part] / this.wrong[part];
  }
}

/** Arms whose reward is the expectation, over the next label, of what it brings if right and if wrong. */
export function nextLabelArms(parts: BetaParts, gain: (slice: number, right: 0 | 1) => number): BanditArms {
  return {
    estimate: parts.mean,
    priorWeight: (slice) => parts.priorWeight(slice),
    observe: (cell, outcome) => parts.observe(cell, outcome),
    drawBest: bestOfDraws(parts.mean.length, (slice, random) => {
      const accuracy = parts.draw(slice, random);
      return accuracy * gain(slice, 1) + (1 - accuracy) * gain(slice, 0);
    }),
    bound(slice, deviations) {
      const ifWrong = gain(slice, 0);
      const swing = gain(slice, 1) - ifWrong;
      return (
        ifWrong + swing * parts.mean[slice] + deviations * Math.abs(swing) * Math.sqrt(parts.variance(slice))
      );
    },
  };
}
