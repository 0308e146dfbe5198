import type { Results } from '../results';
import type { EditionNumber } from '../settings';

/** What a report must say differently, because each edition computes differently. */
interface Account {
  /** Whether a figure is the plain count once every outcome is known. */
  counts: boolean;
  toProcess: string;
  /** What a verdict needs beside its own probability, and then what a firm one does. */
  verdictNeeds: string;
  firmNeeds: string;
  /** How the model-free interval allows for chosen labels. */
  strata: string;
  ranks: string;
  /** Where an assessment has a prior of its own, and corrects for chosen labels after the event. */
  assessesApart: boolean;
}

export const ACCOUNTS: Record<EditionNumber, Account> = {
  1: {
    counts: false,
    toProcess:
      'the shares of a group’s four kinds of result are drawn from a Dirichlet distribution on its counts plus one half',
    verdictNeeds: '',
    firmNeeds: 'enough labels in both groups, and an estimator whose intervals hold',
    strata: 'it counts each side of the threshold apart and weights each by its size',
    ranks: 'Rank 1 is the least accurate',
    assessesApart: true,
  },
  2: {
    counts: true,
    toProcess: 'each rate is given a Beta distribution on its counts plus one half',
    verdictNeeds:
      'One on outcomes also needs a label in both groups, and “within tolerance” must be as likely from the labels alone.',
    firmNeeds:
      'enough labels in both groups, an estimator whose intervals hold, and the support of the model-free interval, whatever the cases not answered would have shown',
    strata:
      'it counts each side of the threshold apart, and weights each label by the cases that it stands for',
    ranks: 'Rank 1 is the least accurate among these cases',
    assessesApart: false,
  },
};

export function isCounted(
  { edition }: Pick<Results, 'edition'>,
  ...sets: readonly Pick<Results, 'rows' | 'labelled'>[]
): boolean {
  return ACCOUNTS[edition].counts && sets.every(({ rows, labelled }) => labelled === rows);
}
