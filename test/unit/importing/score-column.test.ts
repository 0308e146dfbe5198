import { describe, expect, it } from 'vitest';
import { describeScore } from '../../../src-main/importing/score-column';
import { failureOf, mapBinary, sourceOf } from '../../support/tables';

const POINTS = { column: 'score', scale: 'points', threshold: 2 } as const;
const scoresOf = (columns: Parameters<typeof sourceOf>[0], mapping = {}) => [
  ...(mapBinary(sourceOf(columns), { score: POINTS, ...mapping }).cases.score?.values ?? []),
];
const described = (score: string[], missing: string[] = []) =>
  describeScore(sourceOf({ score }), 'score', { missing, decimalMark: 'auto' });

describe('decimal marks', () => {
  it.each<[string[], number[]]>([
    [
      ['1,234', '0,5'],
      [1.234, 0.5],
    ],
    [
      ['1,234', '0.5'],
      [1234, 0.5],
    ],
    [
      ['1.234', '2.500,75'],
      [1234, 2500.75],
    ],
    [
      ['1.234', '2.500'],
      [1.234, 2.5],
    ],
    [
      ['0,5', '0.25'],
      [0.5, 0.25],
    ],
    [
      ['1,000', '0,125'],
      [1, 0.125],
    ],
  ])('settles %j by the column', (score, values) => {
    expect(scoresOf({ score })).toEqual(values);
  });

  it('looks to other columns when its own cannot tell', () => {
    expect(scoresOf({ score: ['1.020', '850'], rate: ['3,5', '4'] })).toEqual([1020, 850]);
    expect(scoresOf({ score: ['1,020', '850'], rate: ['3.5', '4'] })).toEqual([1020, 850]);
  });

  it.each(['1,020', '1.020'])('asks about %s beside whole numbers, and then obeys', (cell) => {
    const score = ['850', cell];
    expect(failureOf(() => scoresOf({ score }))).toMatchObject({
      code: 'ambiguous-file',
      details: { line: 3, column: 'score', setting: 'decimalMark' },
    });
    const both = ['point', 'comma'].map((decimalMark) => scoresOf({ score }, { decimalMark })[1]);
    expect(both).toEqual(cell === '1,020' ? [1020, 1.02] : [1.02, 1020]);
  });

  it('stops when the chosen mark contradicts a cell', () => {
    expect(failureOf(() => scoresOf({ score: ['0.5'] }, { decimalMark: 'comma' })).details.setting).toBe(
      'decimalMark',
    );
  });
});

describe('missing scores', () => {
  it('are never 0, in any spelling', () => {
    const score = [
      '1',
      '',
      ' ',
      'NA',
      'n/a',
      'NULL',
      'nan',
      'None',
      '#N/A',
      '-1',
      '-1.0',
      '-1,00',
      'Exempt',
      'withdrawn',
    ];
    const { summary } = mapBinary(sourceOf({ score }), { missing: ['-1', 'exempt'] });
    expect(summary.waterfall.map(({ label, rows }) => [label, rows])).toEqual([
      ['Rows read', 14],
      ['Score is not a number', 1],
      ['No score', 12],
      ['Rows analysed', 1],
    ]);
  });
});

describe('scales', () => {
  it('is a probability only if every row is one', () => {
    expect(described(['0', '45%', '1.0000001', '']).scale).toBe('probability');
    expect(described(['0.2', '0.4', '-1']).scale).toBe('points');
    expect(described(['0.2', '0.4', '-1'], ['-1']).scale).toBe('probability');
  });

  it('stops at a probability out of range', () => {
    expect(failureOf(() => mapBinary(sourceOf({ score: [0.5, 7] }))).details).toMatchObject({
      line: 3,
      setting: 'scale',
    });
    const score = { column: 'score', scale: 'probability', threshold: 50 } as const;
    expect(failureOf(() => mapBinary(sourceOf({ score: [0.5] }), { score })).details.setting).toBe(
      'threshold',
    );
  });
});

describe('bands', () => {
  it.each([
    [
      ['High', 'Low', 'N/A', 'Medium', 'low ', 'Low'],
      ['Low', 'Medium', 'High'],
    ],
    [
      ['VERY_HIGH', 'Low risk', 'Moderate'],
      ['Low risk', 'Moderate', 'VERY_HIGH'],
    ],
    [
      ['Tier 10', 'Tier 2', 'Tier 1'],
      ['Tier 1', 'Tier 2', 'Tier 10'],
    ],
    [
      ['2 - Refer', '1 - Accept'],
      ['1 - Accept', '2 - Refer'],
    ],
    [
      ['D', 'b', 'A'],
      ['A', 'B', 'C', 'D'],
    ],
    [
      ['B2', 'A4'],
      ['A4', 'A5', 'B1', 'B2'],
    ],
    [['AA', 'A', 'B'], []],
  ])('orders %j', (cells, bands) => {
    expect(described(cells)).toEqual({ scale: 'points', bands });
  });

  it('scores them from 1, and stops at one that is not listed', () => {
    const score = { ...POINTS, bands: ['Low', 'Medium', 'High'] };
    expect(scoresOf({ score: ['HIGH', 'low', '', 'Medium'] }, { score })).toEqual([3, 1, NaN, 2]);
    expect(failureOf(() => scoresOf({ score: ['Low', 'Severe'] }, { score })).details).toMatchObject({
      line: 3,
      setting: 'bands',
    });
  });

  it('explains a column of words chosen as a numeric score', () => {
    expect(failureOf(() => scoresOf({ score: ['A', 'B'] })).message).toContain('list its bands');
  });
});
