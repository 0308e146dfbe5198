import type { ClassCases } from '../../../src-main/engines/cases';
import { trueFigures } from '../../../src-main/engines/replay/truth';
import { goalOf } from '../../../src-main/engines/selection/classes/goal';
import { Random } from '../../../src-main/stats/random';
import { classInput, sharedClassCases } from '../../support/class-cases';

export const SMALL_FILES = ['cifar100', 'svhn', '20news'];

const loaded = new Map<string, ClassCases>();

export function load(file: string): ClassCases {
  if (!loaded.has(file)) loaded.set(file, sharedClassCases(file));
  return loaded.get(file);
}

/** The slices' names, from the least accurate up. */
export function byAccuracy(cases: ClassCases, by: string | null): string[] {
  const input = classInput(cases);
  const goal = goalOf(input.pool, { task: 'estimate-accuracy', by });
  const truth = trueFigures(input, goal);
  return goal.arms.sort((a, b) => truth[a] - truth[b]).map((slice) => goal.slicing.names[slice]);
}

/** Ways to make a file's stated confidence useless or misleading. */
export const SPOILERS = {
  'none stated': (cases) => ({ ...cases, confidence: null }),
  shuffled(cases) {
    const random = new Random(1);
    const keys = cases.confidence.map(() => random.uniform());
    const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
    return { ...cases, confidence: Float64Array.from(order, (row) => cases.confidence[row]) };
  },
  'worst class always 0.999'(cases) {
    const worst = cases.classes.indexOf(byAccuracy(cases, null)[0]);
    const confidence = cases.confidence.map((stated, row) =>
      cases.predicted[row] === worst ? 0.999 : stated,
    );
    return { ...cases, confidence };
  },
} satisfies Record<string, (cases: ClassCases) => ClassCases>;
