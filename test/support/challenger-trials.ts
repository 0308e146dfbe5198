import type { ChallengerResults } from '../../shared/challenger';
import type { BinaryCases } from '../../src-main/engines/cases';
import type { BinaryInput } from '../../src-main/engines/input';
import { revealLabels } from '../../src-main/engines/replay/gap-runs';
import { logistic, logit } from '../../src-main/stats/elementary';
import { Random } from '../../src-main/stats/random';
import { binaryCases, withChallenger } from './binary-cases';
import { analyseFairness } from './fairness-inputs';

/** A person's true chance of the event, given the two scores and whether they are in the smaller group. */
export type Truth = (own: number, challenger: number, isMinority: boolean) => number;

/** Synthetic, fully labelled cases with two correlated probabilities, which disagree on about a fifth. */
export function twoScoreCases(truth: Truth, rows: number, seed = 1): BinaryCases {
  const random = new Random(seed);
  const people = Array.from({ length: rows }, (_, row) => {
    const shared = 1.5 * random.normal() - 0.5;
    const [own, theirs] = [0, 1].map(() => logistic(shared + 0.8 * random.normal()));
    const isMinority = row % 4 === 0;
    return { own, theirs, isMinority, outcome: Number(random.uniform() < truth(own, theirs, isMinority)) };
  });
  const cases = binaryCases({
    scores: people.map(({ own }) => own),
    outcomes: people.map(({ outcome }) => outcome),
    attributes: [
      { name: 'group', values: people.map(({ isMinority }) => (isMinority ? 'B' : 'A')), reference: 'A' },
    ],
  });
  return withChallenger(
    cases,
    Float64Array.from(people, ({ theirs }) => theirs),
  );
}

export const TRUTHS: Record<string, Truth> = {
  'Only the challenger is right': (_, theirs) => theirs,
  'Each is right for one group': (own, theirs, isMinority) => (isMinority ? theirs : own),
  // The scores favour the challenger everywhere but at the threshold, where it decides wrongly.
  'Wrong only in disputes': (own, theirs) =>
    own >= 0.5 === theirs >= 0.5 ? theirs : logistic(logit(theirs) + (own >= 0.5 ? 2.5 : -2.5)),
};

/** What an audit would say of the challenger after so many labels from the queue. `full` has every outcome. */
export function afterLabelling(
  full: BinaryInput,
  budget: number,
  seed: number,
): ChallengerResults | undefined {
  const aim = { ...full.analysis, figures: full.plan.primaryFigures, strategy: 'default' } as const;
  const labels = revealLabels(full.pool, full.labels, aim, budget, new Random(seed));
  return analyseFairness({ ...full, labels, analysis: { ...full.analysis, seed } }, 'quick').challenger;
}
