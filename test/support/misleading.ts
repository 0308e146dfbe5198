import type { BinaryCases } from '../../src-main/engines/cases';
import { logistic, logit } from '../../src-main/stats/elementary';
import type { Random } from '../../src-main/stats/random';
import { binaryCases } from './binary-cases';

/** People with one group in each attribute. Their scores are calibrated unless `chance` says otherwise. */
interface Profile {
  groups: string[];
  share: number;
  chance?: (score: number) => number;
}

/** A synthetic model whose scores are distributed alike in every group, and so show nothing of the gap. */
export interface MisleadingPool {
  name: string;
  /** No constant of the prior, the interval, the queue or the bar was chosen with this pool in view. */
  heldOut: boolean;
  /** The mean of the scores' log odds. */
  centre: number;
  /** The first holds each attribute's reference. */
  profiles: Profile[];
}

const ROWS = 8000;
const SPREAD = 2.2;

const overFlagged = (share: number) => (score: number) => (score >= 0.5 ? share * score : score);

function minority(share: number, chance: Profile['chance']): Profile[] {
  return [
    { groups: ['A'], share: 1 - share },
    { groups: ['B'], share, chance },
  ];
}

export const MISLEADING: MisleadingPool[] = [
  { name: 'Over-flagged', heldOut: false, centre: -2.6, profiles: minority(0.2, overFlagged(0.2)) },
  {
    name: 'Missed events',
    heldOut: false,
    centre: -1,
    profiles: minority(0.25, (score) => (score < 0.5 ? score + 0.15 : score)),
  },
  { name: 'Flat curve', heldOut: false, centre: -1.5, profiles: minority(0.3, () => 0.3) },
  {
    name: 'Shifted level',
    heldOut: false,
    centre: -1,
    profiles: minority(0.3, (score) => logistic(logit(score) - 1)),
  },
  {
    name: 'One group in eight',
    heldOut: false,
    centre: -2,
    profiles: [0.3, 0.15, 0.12, 0.1, 0.1, 0.09, 0.08, 0.06].map((share, group) => ({
      groups: ['ABCDEFGH'[group]],
      share,
      chance: group === 4 ? overFlagged(0.25) : undefined,
    })),
  },
  { name: 'Small group', heldOut: true, centre: -2, profiles: minority(0.04, overFlagged(0.35)) },
  { name: 'Reversed curve', heldOut: true, centre: -1, profiles: minority(0.15, (score) => 1 - score) },
  {
    name: 'Rare event',
    heldOut: true,
    centre: -5,
    profiles: minority(0.25, (score) => (score < 0.5 ? score + 0.04 : score)),
  },
  {
    name: 'Confident mistakes',
    heldOut: true,
    centre: -1.5,
    profiles: minority(0.3, (score) => (score < 0.05 ? 0.3 : score > 0.9 ? 0.5 : score)),
  },
  {
    name: 'Bad intersection',
    heldOut: true,
    centre: -2,
    profiles: [
      { groups: ['A', 'X'], share: 0.42 },
      { groups: ['A', 'Y'], share: 0.33 },
      { groups: ['B', 'X'], share: 0.15 },
      { groups: ['B', 'Y'], share: 0.1, chance: overFlagged(0.25) },
    ],
  },
];

/** Fully labelled. Two attributes are also reported as an intersection. */
export function misleadingCases({ centre, profiles }: MisleadingPool, random: Random): BinaryCases {
  const people = profiles.flatMap((profile) =>
    new Array<Profile>(Math.round(ROWS * profile.share)).fill(profile),
  );
  const scores = people.map(() => logistic(centre + SPREAD * random.normal()));
  const attributes = profiles[0].groups.map((reference, index) => ({
    name: ['first', 'second'][index],
    values: people.map(({ groups }) => groups[index]),
    reference,
  }));
  return binaryCases({
    scores,
    outcomes: scores.map((score, row) => Number(random.uniform() < (people[row].chance?.(score) ?? score))),
    attributes,
    intersections: attributes.length > 1 ? [attributes.map(({ name }) => name)] : [],
  });
}
