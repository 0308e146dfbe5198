import type { BinaryCases } from '../../../src-main/engines/cases';
import type { FairnessInput } from '../../../src-main/engines/input';
import type { Design } from '../../support/coverage-trials';
import { fairnessInput } from '../../support/fairness-inputs';
import { hiddenGap, miscalibratedCases, processGap } from '../../support/miscalibrated';
import { casesOfFile } from '../../support/scored-files';
import { hasSharedData } from '../../support/shared-data';

export interface Scenario extends Design {
  /** Scenarios of one family are averaged and judged together. */
  family: string;
  name: string;
}

export const MAIN = 'The 24 cells';
export const BUDGETS = [10, 40, 100, 200, 1000];
const SCORES = ['mlp', 'lr', 'rf', 'nb'];
const ROBUST: Design['methods'] = { random: ['robust'], default: ['robust'] };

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
function fixed(read: () => BinaryCases): () => FairnessInput {
  let input: FairnessInput | undefined;
  return () => (input ??= fairnessInput(read(), { analysis: { scope: 'file' } }));
}

const cells = SPLITS.flatMap(({ file, attribute, reference, name }) =>
  SCORES.map((score): Scenario => ({
    family: MAIN,
    name: `${name} ${score}`,
    input: fixed(() =>
      casesOfFile({ file: `${file}.csv`, score, references: { [attribute]: reference }, againstRest: true }),
    ),
    // German credit has 334 rows.
    budgets: file.startsWith('german') ? BUDGETS.slice(0, -1) : BUDGETS,
    methods: { random: ['robust', 'hierarchical', 'counts'], default: ['robust'] },
  })),
);

const sexAfterRace = [SPLITS[0], SPLITS[2]].flatMap(({ file, reference }) =>
  SCORES.map((score): Scenario => ({
    family: 'Sex, labels chosen for race',
    name: `${file.split('-')[0]} ${score}`,
    input: fixed(() =>
      casesOfFile({ file: `${file}.csv`, score, references: { race: reference, sex: 'Male' } }),
    ),
    budgets: BUDGETS,
    methods: { default: ['robust'] },
    crossed: true,
  })),
);

const deciles = Object.entries({ race: 'Caucasian', sex: 'Male' }).map(([name, reference]): Scenario => ({
  family: 'COMPAS deciles',
  name,
  input: fixed(() =>
    casesOfFile({
      ...{ file: 'compas-deciles.csv', score: 'decile_score', outcome: 'two_year_recid' },
      ...{ scale: 'points', threshold: 5, references: { [name]: reference } },
    }),
  ),
  budgets: BUDGETS,
  methods: ROBUST,
}));

const fico: Scenario = {
  family: 'LendingClub FICO',
  name: 'purpose',
  input: fixed(() => {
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
  budgets: BUDGETS,
  methods: ROBUST,
};

/** Every run draws a fresh pool. */
function synthetic(difference: number, scope: 'file' | 'process', priorScale = 1): Scenario {
  const hidden = `${Math.abs(100 * hiddenGap(difference)).toFixed(0)} points hidden`;
  const rows = scope === 'file' ? 6000 : 2000;
  return {
    family: `Synthetic, ${hidden}${scope === 'file' ? '' : ', process'}${priorScale === 1 ? '' : `, prior scale ${priorScale}`}`,
    name: 'synthetic',
    input: (random) =>
      fairnessInput(miscalibratedCases(difference, rows, random), { analysis: { scope, priorScale } }),
    // The process stays uncertain when every row is labelled.
    budgets: scope === 'file' ? BUDGETS : [...BUDGETS, rows],
    methods: ROBUST,
    truthOf: scope === 'file' ? undefined : (figure) => processGap(difference, figure),
  };
}

export const SCENARIOS: Scenario[] = [
  ...(hasSharedData ? [...cells, ...sexAfterRace, ...deciles, fico] : []),
  ...[0.25, 0.5, 1].map((difference) => synthetic(difference, 'file')),
  synthetic(1, 'file', 3),
  ...[0, 0.5].map((difference) => synthetic(difference, 'process')),
];

export function keyOf({ family, name }: Pick<Scenario, 'family' | 'name'>): string {
  return `${family}: ${name}`;
}
