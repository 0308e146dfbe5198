import type { ClassInput, Tally } from './input';
import { sumByPart, type Grouping } from './slices';

/** A Beta distribution for each part: weight on being right, and on being wrong. */
export interface Shapes {
  right: Float64Array;
  wrong: Float64Array;
}

/** Keeps a confidence of exactly 0 or 1 from ruling an outcome out. */
const LEAST_SHAPE = 0.01;
/** The share of a class's mistakes that the prior spreads over all classes, however sure the model is. */
const OPEN_MIND = 0.02;

export function trustsConfidence({ pool, options }: ClassInput): boolean {
  return options.prior === 'informative' && pool.hasConfidence;
}

function shapesAround(input: ClassInput, grouping: Grouping, strength: number, uniformMean: number): Shapes {
  const means = trustsConfidence(input) ? grouping.confidence : grouping.confidence.map(() => uniformMean);
  return {
    right: means.map((mean) => Math.max(strength * mean, LEAST_SHAPE)),
    wrong: means.map((mean) => Math.max(strength * (1 - mean), LEAST_SHAPE)),
  };
}

export function accuracyPrior(input: ClassInput, grouping: Grouping): Shapes {
  return shapesAround(input, grouping, input.options.strength, 0.5);
}

/** A column's Dirichlet is this Beta for its diagonal, times a Dirichlet of weight `wrong` over the mistakes. */
export function diagonalPrior(input: ClassInput, classes: Grouping): Shapes {
  return shapesAround(input, classes, input.options.strength / 2, 1 / input.pool.classes.length);
}

export function withLabels(prior: Shapes, grouping: Grouping, tally: Tally): Shapes {
  const labelled = sumByPart(grouping, tally.labelled);
  const correct = sumByPart(grouping, tally.correct);
  return {
    right: prior.right.map((shape, part) => shape + correct[part]),
    wrong: prior.wrong.map((shape, part) => shape + labelled[part] - correct[part]),
  };
}

/** How one prediction's mistakes are expected to divide: every other class gets `base`, and its rivals `extra` too. */
export interface MistakePrior {
  base: number;
  extra: Map<number, number>;
}

export function mistakePrior({ pool, options }: ClassInput, predicted: number): MistakePrior {
  const extra = new Map<number, number>();
  let rest = 1;
  if (options.prior === 'informative') {
    for (const { truth, share } of pool.rivals[predicted]) {
      extra.set(truth, share * (1 - OPEN_MIND));
      rest -= share * (1 - OPEN_MIND);
    }
  }
  return { base: rest / Math.max(1, pool.classes.length - 1), extra };
}

export function priorShare({ base, extra }: MistakePrior, truth: number): number {
  return base + (extra.get(truth) ?? 0);
}

/** By predicted class: how many labelled mistakes had each true class. */
export function tallyMistakes({ pool, labels }: ClassInput): Map<number, number>[] {
  const mistakes = pool.classes.map(() => new Map<number, number>());
  for (const { cell, outcome, count } of labels) {
    const { predicted } = pool.cells[cell];
    if (outcome !== predicted)
      mistakes[predicted].set(outcome, (mistakes[predicted].get(outcome) ?? 0) + count);
  }
  return mistakes;
}
