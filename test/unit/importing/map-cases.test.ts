import { describe, expect, it } from 'vitest';
import { listUnusable } from '../../../src-main/importing/map-cases';
import { binarySettings, failureOf, mapBinary, readContent, sourceOf } from '../../support/tables';

const outcome = { column: 'outcome' };
const byGroup = { attributes: [{ name: 'Group', column: 'group' }] };

describe('predictions', () => {
  const source = sourceOf({
    score: [0.9, 0.8, 0.1],
    outcome: [1, 1, 0],
    decision: ['Deny', 'approve', 'Approve'],
  });
  const score = { column: 'score', scale: 'probability', threshold: 0.8 } as const;

  it('counts a score on the threshold as positive, and says how many there are', () => {
    const { cases, summary } = mapBinary(source, { score, outcome });
    expect([[...cases.predicted], [...cases.outcome]]).toEqual([
      [1, 1, 0],
      [1, 1, 0],
    ]);
    expect(summary.binary).toEqual({
      predictedPositive: 2,
      onThreshold: 1,
      suppliedPositive: 2,
      overridden: null,
    });
  });

  it('counts it as negative when the score is reversed', () => {
    expect([...mapBinary(source, { score: { ...score, reversed: true } }).cases.predicted]).toEqual([
      0, 0, 1,
    ]);
  });

  it('prefers recorded decisions, and counts those that override the score', () => {
    const decision = { column: 'decision', positive: 'deny' };
    const { cases, summary } = mapBinary(source, { score, decision });
    expect([[...cases.predicted], cases.recordedDecisions, summary.binary?.overridden]).toEqual([
      [1, 0, 0],
      true,
      1,
    ]);
    expect(mapBinary(source, { score: null, decision }).cases.score).toBeNull();
  });

  it('knows under which prediction no outcome can be seen', () => {
    const sides = (['all', 'favourable', 'unfavourable'] as const).map(
      (observable) => mapBinary(source, { observable }).cases.unobservable,
    );
    expect(sides).toEqual([null, 'positive', 'negative']);
  });

  it('warns when the threshold divides nothing', () => {
    expect(mapBinary(source, { score: { ...score, threshold: 0.95 } }).summary.warnings[0].message).toContain(
      'predicted negative',
    );
  });
});

describe('outcomes', () => {
  const read = (cells: string[], positive: string | null = null, missing: string[] = []) =>
    mapBinary(sourceOf({ score: cells.map((_, row) => row % 2), outcome: cells }), {
      outcome: { ...outcome, positive },
      missing,
    });

  it.each<[string[], string | null, number[]]>([
    [['1', 'TRUE', ' yes', 'Y', '1.0', '1,0', 't'], null, [1, 1, 1, 1, 1, 1, 1]],
    [['0', 'False', 'NO', 'n', '0.0', '0.000', 'F'], null, [0, 0, 0, 0, 0, 0, 0]],
    [['1E+00', '0E+00', '1.000000000000000000e+00'], null, [1, 0, 1]],
    [['', 'NA', 'null', 'None', 'unknown', '1'], null, [-1, -1, -1, -1, -1, 1]],
    [['0', '1', 'no', 'TRUE'], '0', [1, 0, 1, 0]],
    [['1', '2', '2.0', ''], '2', [0, 1, 1, -1]],
    [['Default', 'repaid', 'DEFAULT ', 'N/A'], 'default', [1, 0, 1, -1]],
    [['Rearrested', 'None', ''], 'Rearrested', [1, 0, -1]],
    [['-1', '1'], '1', [0, 1]],
  ])('reads %j with %j as positive', (cells, positive, expected) => {
    const { cases, summary } = read(cells, positive);
    expect([[...cases.outcome], summary.warnings]).toEqual([expected, []]);
  });

  it.each<[string[], string | null]>([
    [['1', '0', 'maybe'], null],
    [['1', '0', '2'], null],
    [['1', '0', '-1'], null],
    [['yes', 'no', 'pending'], 'yes'],
  ])('stops at the third value of %j, until it is declared missing', (cells, positive) => {
    expect(failureOf(() => read(cells, positive)).details).toEqual({
      file: 'cases.csv',
      line: 4,
      column: 'outcome',
      setting: 'outcome',
    });
    expect([...read(cells, positive, [cells[2]]).cases.outcome]).toEqual([1, 0, -1]);
  });

  it('names every value that it reads as the opposite of the positive one', () => {
    expect(read(['Charged off', 'Paid', 'Current'], 'Charged off').summary.warnings[0].message).toContain(
      '"Paid" and "Current"',
    );
  });

  it('stops at a positive value that never occurs', () => {
    expect(failureOf(() => read(['Default', 'Repaid'], 'Defualt')).message).toContain(
      '"Default" and "Repaid"',
    );
  });
});

describe('mistakes in the mapping', () => {
  const source = sourceOf({ id: [1, 2], score: [0.2, 0.7], outcome: [0, 1], 'Applicant Race': ['a', 'b'] });

  it.each([
    [
      { outcome },
      { attributes: [{ name: 'a', column: 'outcome' }] },
      'attributes',
      'the true outcome and as a group',
    ],
    [{ outcome: { column: 'SCORE' } }, {}, 'score', 'checked against itself'],
    [{ outcome, decision: outcome }, {}, 'decision', 'checked against itself'],
    [{ id: 'id' }, { attributes: [{ name: 'a', column: 'id' }] }, 'attributes', 'a group of its own'],
    [{ outcome: { column: 'outcmoe' } }, {}, 'outcome', 'The nearest name is "outcome"'],
    [
      {},
      { attributes: [{ name: 'a', column: 'race' }] },
      'attributes',
      'The nearest name is "Applicant Race"',
    ],
    [{ score: null }, {}, 'score', "the model's score"],
    [{}, { intersections: [['a', 'b']] }, 'intersections', 'not one of the attributes'],
  ])('explains %j %j', (mapping, rest, setting, words) => {
    const { code, details, message } = failureOf(() => mapBinary(source, mapping, rest));
    expect([code, details.setting]).toEqual(['bad-mapping', setting]);
    expect(message).toContain(words);
  });

  it('finds a column whose name differs only in case or spacing', () => {
    const { summary } = mapBinary(source, {}, { attributes: [{ name: 'Race', column: 'applicant_race' }] });
    expect(summary.attributes[0].groups).toHaveLength(2);
  });

  it('says why nothing is left', () => {
    expect(failureOf(() => mapBinary(sourceOf({ score: ['', 'NA'] }))).message).toContain(
      'No score (2 rows)',
    );
  });

  it('uses the first of twin columns, and warns only when they differ', async () => {
    expect(mapBinary((await readContent('score,score\n0.2,0.2\n0.7,0.7\n')).source).summary.warnings).toEqual(
      [],
    );
    const { cases, summary } = mapBinary((await readContent('score,score\n0.2,0.9\n0.7,0.7\n')).source);
    expect([...cases.predicted]).toEqual([0, 1]);
    expect(summary.warnings[0].message).toContain('choose "score (2)"');
  });
});

describe('the population', () => {
  const csv =
    'id,group,score,product\n1,a,0.9,loan\n2,a,,loan\n3,b,0.1,test\n\n4,b,,test\n5,Smith, Jr,0.3,loan\n,b,0.4,loan\n7,,0.2,loan\n';
  const rest = {
    ...byGroup,
    exclusions: [{ column: 'product', test: 'is' as const, value: 'Test', reason: 'Test records' }],
  };

  it('accounts for every row once, by group', async () => {
    const { cases, summary } = mapBinary((await readContent(csv)).source, { id: 'id' }, rest);
    expect(
      summary.waterfall.map(({ kind, label, rows, byGroup: [{ groups }] }) => [
        kind,
        label,
        rows,
        groups.map((group) => group.rows),
      ]),
    ).toEqual([
      ['read', 'Rows read', 7, [2, 3, 2]],
      ['unusable', 'More cells than the header', 1, [0, 0, 1]],
      ['excluded', 'Test records', 2, [0, 2, 0]],
      ['unusable', 'No identifier', 1, [0, 1, 0]],
      ['unusable', 'No score', 1, [1, 0, 0]],
      ['analysed', 'Rows analysed', 2, [1, 0, 1]],
    ]);
    expect([...cases.profileOfRow]).toEqual([0, -1, -1, -1, -1, -1, 1]);
    expect(summary.warnings.map(({ code }) => code)).toEqual(['unusable-rows']);
  });

  it('lists the unusable rows with their lines and causes', async () => {
    const { source } = await readContent(csv);
    expect([...listUnusable(source, binarySettings({ id: 'id' }, rest))]).toEqual([
      { line: 3, id: '2', cause: 'No score' },
      { line: 7, id: '5', cause: 'More cells than the header' },
      { line: 8, id: '', cause: 'No identifier' },
    ]);
  });

  it('excludes and lists the blank among scores of 1, 0 and blank', () => {
    const source = sourceOf({ score: [1, 0, ''] });
    expect(mapBinary(source).summary).toMatchObject({ read: 3, analysed: 2 });
    expect([...listUnusable(source, binarySettings())]).toEqual([{ line: 4, id: '3', cause: 'No score' }]);
  });

  it('does not object to an outcome in an excluded row', () => {
    const source = sourceOf({ score: [0.1, 0.9, 0.5], outcome: [0, 1, 'open'] });
    const exclusions = [{ column: 'outcome', test: 'is' as const, value: 'open', reason: 'Still open' }];
    expect(mapBinary(source, { outcome }, { exclusions }).summary.supplied).toBe(2);
  });
});
