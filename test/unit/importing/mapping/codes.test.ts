import { describe, expect, it } from 'vitest';
import { binaryColumnOf, readTypedCodes, suspectedCodes } from '../../../../shared/codes';
import { isolateNames } from '../../../../shared/presentation/direction';
import { settingsSchema, type ClassMapping } from '../../../../shared/settings';
import { mapCases } from '../../../../src-main/importing/map-cases';
import { requireSoundCombination } from '../../../../src-main/importing/mapping/combinations';
import { previewColumns } from '../../../../src-main/importing/preview';
import { describeScore } from '../../../../src-main/importing/score-column';
import {
  binarySettings,
  failureOf,
  mapBinary,
  readContent,
  refusalOf,
  sourceOf,
} from '../../../support/tables';

const POINTS = { column: 'score', scale: 'points', threshold: 660 } as const;
const upTo = (last: number, first = 1) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

describe('coded columns', () => {
  const source = sourceOf({ action: [1, 2, 3, 4, 5, 8, '4.0'], race: [5, 5, 4, 3, 3, 3, 5] });
  const decision = binaryColumnOf('action', ['1', '2', '8']);
  const attributes = [{ name: 'race', column: 'race' }];

  it('take several positive values, and codes for missing in one column', () => {
    const codes = readTypedCodes(['Action=4', 'action=5'], source.columns);
    const { cases, summary } = mapBinary(source, { score: null, decision, ...codes }, { attributes });
    expect([[...cases.predicted], summary.analysed]).toEqual([[1, 1, 0, 0, 0, 1, 0], 4]);
    expect(summary.attributes[0].groups.map(({ name }) => name)).toEqual(['3', '4', '5']);
  });

  it('say what a bare code erased in each column, except in edition 1', () => {
    const mapping = { score: null, decision: { column: 'action', positive: '3' }, missing: ['5'] };
    const erasures = (edition: 1 | 2) =>
      mapBinary(source, mapping, { attributes, edition }).summary.warnings.filter(
        ({ code }) => code === 'missing-codes',
      );
    expect(erasures(2)[0].message).toContain('1 value of "action" and 3 values of "race"');
    expect(erasures(1)).toEqual([]);
  });

  it('still match an exclusion once declared missing, and refuse a column that is not there', () => {
    const exclusions = [{ column: 'action', test: 'is' as const, value: '4', reason: 'Withdrawn' }];
    const mapped = (code: string) =>
      mapBinary(source, { score: null, decision, ...readTypedCodes([code], source.columns) }, { exclusions });
    expect(mapped('action=4').summary.waterfall[1]).toMatchObject({ label: 'Withdrawn', rows: 2 });
    expect(failureOf(() => mapped('acton=4')).details.setting).toBe('missing');
    expect(readTypedCodes(['<=5', '-1'], source.columns).missing).toEqual(['<=5', '-1']);
  });

  it('read as no, with no query, what the auditor has ticked so', () => {
    const outcomes = sourceOf({ score: [0.1, 0.2, 0.3, 0.4], status: [1, 0, 2, 'None'] });
    const { cases, summary } = mapBinary(outcomes, {
      outcome: binaryColumnOf('status', ['1'], ['0', '2', 'None']),
      score: { ...POINTS, threshold: 0.2 },
    });
    expect([[...cases.outcome], summary.warnings]).toEqual([[1, 0, 0, 0], []]);
  });

  it('are refused by edition 1 in their new forms', () => {
    expect(
      failureOf(() => requireSoundCombination(binarySettings({ decision }, { edition: 1 }))).details.setting,
    ).toBe('edition');
  });
});

describe('codes among numbers', () => {
  const suspects = (score: number[], rest = {}) =>
    mapBinary(sourceOf({ score }), { score: POINTS }, rest)
      .summary.warnings.flatMap(suspectedCodes)
      .map(({ value }) => Number(value));

  it.each([
    [
      [590, 655, 741],
      [1111, 7777, 8888],
    ],
    [upTo(850, 300), [-1, 0, 999, 9999]],
    [upTo(10), [-1]],
    [upTo(800, 0), [-9, -8, -7]],
    [upTo(100, 0), []],
    [upTo(5, -5), []],
    [upTo(1200), []],
    [[0, 10, 20, 30], []],
  ])('are told from the ends of a scale (%#)', (scores, codes) => {
    expect(suspects([...scores, ...codes])).toEqual(codes);
  });

  it('need not be as far where they are heaped', () => {
    expect(suspects([...upTo(900, 250), 999])).toEqual([]);
    expect(suspects([...upTo(900, 250), 999, 999, 999])).toEqual([999]);
  });

  it('are not queried in edition 1, or once excluded', () => {
    const exclusions = [{ column: 'score', test: 'above', value: '900', reason: 'Codes' }];
    for (const rest of [{ edition: 1 }, { exclusions }])
      expect(suspects([590, 655, 741, 8888], rest)).toEqual([]);
  });

  it('are found in a banded group, and the remedy leaves them Unknown', () => {
    const source = sourceOf({ score: [600, 700, 650, 680], age: [30, 45, 70, 8888] });
    const rest = { attributes: [{ name: 'age', column: 'age', cuts: [62] }] };
    const missingIn = mapBinary(source, { score: POINTS }, rest).summary.warnings.flatMap(suspectedCodes);
    const { summary } = mapBinary(source, { score: POINTS, missingIn }, rest);
    expect([summary.attributes[0].groups.map(({ rows }) => rows), summary.warnings]).toEqual([[2, 1, 1], []]);
  });

  it('do not make points of a probability once declared, and nor does rounding', () => {
    const reading = {
      missing: [],
      missingIn: [{ column: 'score', value: '-1' }],
      decimalMark: 'auto' as const,
    };
    expect(describeScore(sourceOf({ score: [-1, 1.00001, 0.3] }), 'score', reading).scale).toBe(
      'probability',
    );
  });

  it('are refused where too large to compute with', () => {
    expect(failureOf(() => suspects([600, -1e308, 1e308])).details.line).toBe(3);
  });
});

describe('classes', () => {
  const truth = ['Low', 'Low', 'Mid', 'High'];
  const chances = { Low: [0.8, 0.3, 0.1, 0], Mid: [0.1, 0.6, 0.7, 0], High: [0.1, 0.1, 0.2, 1.00001] };
  const guess = ['Low', 'Mid', 'Mid', 'High'];
  const prefixed = Object.fromEntries(
    Object.entries({ class: guess, ...chances }).map(([name, cells]) => [`.pred_${name}`, cells]),
  );
  const listed = (start: string) =>
    ({
      form: 'probabilities',
      prefix: '',
      columns: Object.keys(chances).map((name) => start + name),
    }) as const;

  it.each<[Record<string, (string | number)[]>, ClassMapping['prediction'], boolean]>([
    [chances, listed(''), true],
    [prefixed, listed('.pred_'), false],
    [prefixed, { form: 'probabilities', prefix: '.pred_' }, true],
    [
      { pred: ['Low', 'Mid', 'Mid', 'High'] },
      { form: 'top-class', predicted: 'pred', confidence: '' },
      false,
    ],
  ])(
    'are read from bare or prefixed columns, or with no confidence (%#)',
    async (columns, prediction, isSuggested) => {
      const table = Object.entries({ obs: truth, ...columns }).map(([name, cells]) => [name, ...cells]);
      const { source } = await readContent(
        table[0].map((_, row) => table.map((cells) => cells[row])).join('\n'),
      );
      const mapping = { kind: 'classes', prediction, truth: 'obs' };
      const { cases } = mapCases(source, settingsSchema.parse({ mapping }));
      expect(truth.map((_, row) => cases.predicted[row] === cases.outcome[row])).toEqual([
        true,
        false,
        true,
        true,
      ]);
      if (isSuggested) expect(previewColumns(source).suggestion.mapping).toMatchObject(mapping);
    },
  );
});

it('names an old Stata file', async () => {
  const bytes = Buffer.concat([Buffer.from([114, 2, 1, 0, 2, 0, 4]), Buffer.alloc(300)]);
  expect((await refusalOf(readContent(bytes))).message).toContain('a Stata file');
});

it('keeps a name from turning its sentence round', () => {
  expect(isolateNames('“A\u202Eb” 12 of 30')).toBe('“Ab” 12 of 30');
  const once = isolateNames('“נשים” 12 of 30');
  expect([once, isolateNames(once)]).toEqual(['\u2066“נשים”\u2069 12 of 30', once]);
});
