import type { BinaryCases } from '../../../src-main/engines/cases';
import { once } from '../../../src-main/engines/figures/quantities';
import type { Design } from '../../support/coverage-trials';
import { fairnessInput } from '../../support/fairness-inputs';
import { hiddenGap, miscalibratedCases, processGap } from '../../support/miscalibrated';
import { MISLEADING, misleadingCases } from '../../support/misleading';
import { casesOfFile } from '../../support/scored-files';
import { hasSharedData } from '../../support/shared-data';

export interface Scenario extends Design {
  /** Scenarios of one family are averaged and judged together. */
  family: string;
  name: string;
  /** A scenario that is read alone takes this many times the runs. */
  repeats?: number;
  cases?: () => BinaryCases;
}

export const MAIN = 'The 24 cells';
export const BUDGETS = [10, 40, 100, 200, 1000];
const SCORES = ['mlp', 'lr', 'rf', 'nb'];
export const WAVY = 'Wavy curves';
export const MISLEADING_FAMILIES = ['Misleading, tuned on', 'Misleading, held out'];
const BOTH: Design['methods']['default'] = ['robust', 'model-free'];
const CHOSEN = { budgets: [100, 200, 1000], methods: { default: BOTH } };

/** `published` is the name and attribute under which Ji, Smyth and Steyvers give their errors. */
export const SPLITS = [
  { file: 'adult', attribute: 'race', reference: 'White', published: 'Adult race' },
  { file: 'adult', attribute: 'sex', reference: 'Male', published: 'Adult gender' },
  { file: 'compas-race', attribute: 'race', reference: 'Caucasian', published: 'Compas-R race' },
  { file: 'compas-sex', attribute: 'sex', reference: 'Male', published: 'Compas-R gender' },
  { file: 'german-age', attribute: 'age', reference: 'adult', published: 'German age' },
  { file: 'german-sex', attribute: 'sex', reference: 'male', published: 'German gender' },
].map((split) => ({ ...split, name: `${split.file.split('-')[0]} ${split.attribute}` }));

/** A file is read when it is first needed, and once. */
function fixed(read: () => BinaryCases): Pick<Scenario, 'cases' | 'input'> {
  const cases = once(read);
  return { cases, input: once(() => fairnessInput(cases(), { analysis: { scope: 'file' } })) };
}

const cells = SPLITS.flatMap(({ file, attribute, reference, name }) =>
  SCORES.map((score): Scenario => ({
    family: MAIN,
    name: `${name} ${score}`,
    ...fixed(() =>
      casesOfFile({ file: `${file}.csv`, score, references: { [attribute]: reference }, againstRest: true }),
    ),
    // German credit has 334 rows.
    budgets: file.startsWith('german') ? BUDGETS.slice(0, -1) : BUDGETS,
    methods: { random: [...BOTH, 'hierarchical', 'counts'], default: BOTH },
  })),
);

const sexAfterRace = [SPLITS[0], SPLITS[2]].flatMap(({ file, reference }) =>
  ['lr', 'nb'].map((score): Scenario => ({
    family: 'Sex, labels chosen for race',
    name: `${file.split('-')[0]} ${score}`,
    ...fixed(() => casesOfFile({ file: `${file}.csv`, score, references: { race: reference, sex: 'Male' } })),
    ...CHOSEN,
    crossed: true,
  })),
);

const intersections: Scenario = {
  family: 'Race, sex and their intersection',
  name: 'compas lr',
  ...fixed(() =>
    casesOfFile({
      ...{ file: 'compas-race.csv', score: 'lr' },
      ...{ references: { race: 'Caucasian', sex: 'Male' }, intersections: [['race', 'sex']] },
    }),
  ),
  ...CHOSEN,
};

const deciles = Object.entries({ race: 'Caucasian', sex: 'Male' }).map(([name, reference]): Scenario => ({
  family: 'COMPAS deciles',
  name,
  ...fixed(() =>
    casesOfFile({
      ...{ file: 'compas-deciles.csv', score: 'decile_score', outcome: 'two_year_recid' },
      ...{ scale: 'points', threshold: 5, references: { [name]: reference } },
    }),
  ),
  ...CHOSEN,
}));

const fico: Scenario = {
  family: 'LendingClub FICO',
  name: 'purpose',
  ...fixed(() => {
    const cases = casesOfFile({
      ...{ file: 'lendingclub-fico.csv', score: 'fico', outcome: 'not_fully_paid' },
      ...{ scale: 'points', threshold: 690, references: { purpose: 'debt_consolidation' } },
    });
    return {
      ...cases,
      score: { ...cases.score, reversed: true },
      predicted: cases.predicted.map((high) => 1 - high),
    };
  }),
  ...CHOSEN,
};

/** Every run draws a fresh pool. */
function synthetic(difference: number, scope: 'file' | 'process'): Scenario {
  const hidden = `${Math.abs(100 * hiddenGap(difference)).toFixed(0)} points hidden`;
  const rows = scope === 'file' ? 6000 : 2000;
  return {
    family: WAVY,
    name: scope === 'file' ? hidden : `${hidden}, process`,
    input: (random) => fairnessInput(miscalibratedCases(difference, rows, random), { analysis: { scope } }),
    ...CHOSEN,
    truthOf: scope === 'file' ? undefined : (figure) => processGap(difference, figure),
  };
}

const misleading = MISLEADING.map((pool, index): Scenario => ({
  family: MISLEADING_FAMILIES[Number(pool.heldOut)],
  name: pool.name,
  input: (random) => fairnessInput(misleadingCases(pool, random), { analysis: { scope: 'file' } }),
  ...CHOSEN,
  repeats: index === 0 ? 6 : pool.profiles.length > 2 ? 1 : 2,
}));

export const REAL_FILES = [...cells, intersections, ...deciles, fico];

export const SCENARIOS: Scenario[] = [
  ...(hasSharedData ? [...cells, ...sexAfterRace, intersections, ...deciles, fico] : []),
  synthetic(0.5, 'file'),
  synthetic(1, 'file'),
  synthetic(0.5, 'process'),
  ...misleading,
];

export function keyOf({ family, name }: Pick<Scenario, 'family' | 'name'>): string {
  return `${family}: ${name}`;
}
