import type { ClassCases } from '../../../src-main/engines/cases';
import { trueFigures } from '../../../src-main/engines/replay/truth';
import { goalOf } from '../../../src-main/engines/selection/classes/goal';
import { logistic, logit } from '../../../src-main/stats/elementary';
import { Random } from '../../../src-main/stats/random';
import { classInput, sharedClassCases } from '../../support/class-cases';

export const SMALL_FILES = ['cifar100', 'svhn', '20news'];
export const FILES = [...SMALL_FILES, 'imagenet'];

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

type Spoiler = (cases: ClassCases) => ClassCases;

function restatingWorst(restate: (stated: number) => number): Spoiler {
  return (cases) => {
    const worst = cases.classes.indexOf(byAccuracy(cases, null)[0]);
    const confidence = cases.confidence.map((stated, row) =>
      cases.predicted[row] === worst ? restate(stated) : stated,
    );
    return { ...cases, confidence };
  };
}

/** The median class becomes the worst, with a tenth more mistakes than the next, as its right rows turn wrong in this order. */
function corrupting(priority: (stated: number, random: Random) => number): Spoiler {
  return (cases) => {
    const { classes, predicted, confidence } = cases;
    const names = byAccuracy(cases, null);
    const [worst, victim] = [names[0], names[names.length >> 1]].map((name) => classes.indexOf(name));
    const [ofWorst, ofVictim] = [worst, victim].map((own) =>
      [...predicted.keys()].filter((row) => predicted[row] === own),
    );
    const isRight = (row: number): boolean => cases.outcome[row] === predicted[row];
    const mistakes = 1.1 * (1 - ofWorst.filter(isRight).length / ofWorst.length);
    const random = new Random(1);
    const right = ofVictim.filter(isRight).map((row) => ({ row, key: priority(confidence[row], random) }));
    const outcome = cases.outcome.slice();
    for (const { row } of right
      .sort((a, b) => a.key - b.key)
      .slice(Math.floor((1 - mistakes) * ofVictim.length)))
      outcome[row] = (victim + 1) % classes.length;
    return { ...cases, outcome };
  };
}

/** Ways to make the worst class one that the stated confidence does not point to. */
export const CONFIDENTLY_WRONG: Record<string, Spoiler> = {
  'always 0.999': restatingWorst(() => 0.999),
  'odds times 20': restatingWorst((stated) => logistic(logit(stated) + 3)),
  'wrong at random': corrupting((_, random) => random.uniform()),
  'wrong where surest': corrupting((stated) => stated),
};

/** Ways to make a file's stated confidence useless or misleading. */
export const SPOILERS: Record<string, Spoiler> = {
  'none stated': (cases) => ({ ...cases, confidence: null }),
  shuffled(cases) {
    const random = new Random(1);
    const keys = cases.confidence.map(() => random.uniform());
    const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
    return { ...cases, confidence: Float64Array.from(order, (row) => cases.confidence[row]) };
  },
  'worst class always 0.999': CONFIDENTLY_WRONG['always 0.999'],
};
