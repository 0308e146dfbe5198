import type { AuditInput, Sample } from '../../input';
import { statesConfidence } from '../../pool';
import type { Grouping } from '../../slices';

/** A Beta distribution for each part: weight on being right, and on being wrong. */
export interface Shapes {
  right: Float64Array;
  wrong: Float64Array;
}

/** Keeps a confidence of exactly 0 or 1 from ruling an outcome out. */
const LEAST_SHAPE = 0.01;
/** The share of a class's mistakes that the prior spreads over all classes, however sure the model is. */
const UNIFORM_SHARE = 0.02;

export function trustsConfidence({ pool, assessment }: AuditInput): boolean {
  return assessment.prior === 'informative' && statesConfidence(pool);
}

function shapesAround(input: AuditInput, grouping: Grouping, strength: number, uniformMean: number): Shapes {
  const means = trustsConfidence(input) ? grouping.confidence : grouping.confidence.map(() => uniformMean);
  return {
    right: means.map((mean) => Math.max(strength * mean, LEAST_SHAPE)),
    wrong: means.map((mean) => Math.max(strength * (1 - mean), LEAST_SHAPE)),
  };
}

export function accuracyPrior(input: AuditInput, grouping: Grouping): Shapes {
  return shapesAround(input, grouping, input.assessment.strength, 0.5);
}

/** A column's Dirichlet is this Beta for its diagonal, times a Dirichlet of weight `wrong` over the mistakes. */
export function diagonalPrior(input: AuditInput, classes: Grouping): Shapes {
  return shapesAround(input, classes, input.assessment.strength / 2, 1 / input.pool.classes.length);
}

/** How one prediction's mistakes are expected to divide: every other class gets `base`, and its rivals `extra` too. */
export interface MistakePrior {
  base: number;
  extra: Map<number, number>;
}

export function mistakePrior(
  { pool, assessment }: Pick<AuditInput, 'pool' | 'assessment'>,
  predicted: number,
): MistakePrior {
  const extra = new Map<number, number>();
  let rest = 1;
  if (assessment.prior === 'informative') {
    for (const { truth, share } of pool.rivals[predicted]) {
      extra.set(truth, share * (1 - UNIFORM_SHARE));
      rest -= share * (1 - UNIFORM_SHARE);
    }
  }
  return { base: rest / Math.max(1, pool.classes.length - 1), extra };
}

export function priorShare({ base, extra }: MistakePrior, truth: number): number {
  return base + (extra.get(truth) ?? 0);
}

/** By predicted class: how many labelled mistakes had each true class. */
export function tallyMistakes({ pool, labels }: Sample): Map<number, number>[] {
  const mistakes = pool.classes.map(() => new Map<number, number>());
  for (const { cell, outcome, count } of labels) {
    const { predicted } = pool.cells[cell];
    if (outcome !== predicted)
      mistakes[predicted].set(outcome, (mistakes[predicted].get(outcome) ?? 0) + count);
  }
  return mistakes;
}
