import { describe, expect, it } from 'vitest';
import { failureOf, mapBinary, sourceOf } from '../../../support/tables';

function mapGroups(group: (string | number)[], attribute = {}, missing: string[] = []) {
  const source = sourceOf({ score: group.map((_, row) => row % 2), group });
  return mapBinary(source, { missing }, { attributes: [{ name: 'Group', column: 'group', ...attribute }] });
}

const sizesOf = (...inputs: Parameters<typeof mapGroups>) =>
  mapGroups(...inputs).summary.attributes[0].groups.map(({ name, rows }) => [name, rows]);
const referenceOf = (...inputs: Parameters<typeof mapGroups>) =>
  mapGroups(...inputs).summary.attributes[0].reference;

describe('groups', () => {
  it('counts a blank as Unknown', () => {
    expect(sizesOf(['a', 'a', 'a', 'a', 'b', 'b', ''])).toEqual([
      ['a', 4],
      ['b', 2],
      ['Unknown', 1],
    ]);
    expect(sizesOf(['NA', 'null', 'UNKNOWN', '-1', 'None'], {}, ['-1'])).toEqual([
      ['None', 1],
      ['Unknown', 4],
    ]);
  });

  it('merges spellings of one value, and reports the merge', () => {
    const { summary } = mapGroups(['FEMALE', 'female ', 'Female', 'Male']);
    expect(summary.attributes[0]).toMatchObject({
      groups: [
        { name: 'Female', rows: 3 },
        { name: 'Male', rows: 1 },
      ],
      merges: [{ value: 'Female', spellings: ['Female', 'FEMALE', 'female '] }],
    });
    expect(summary.warnings.map(({ code }) => code)).toEqual(['merged-values']);
    expect(
      sizesOf(['Māori', 'Māori'.normalize('NFD'), 'Two\u00A0 races', 'Two races', '1.0', '1', '1', '01']),
    ).toEqual([
      ['1', 3],
      ['01', 1],
      ['Māori', 2],
      ['Two races', 2],
    ]);
  });

  it('keeps odd names as they are', () => {
    const names = ['=1+1', '<b>x</b>', 'Łódź ≥ 62', '__proto__'];
    expect(
      sizesOf(names)
        .map(([name]) => name)
        .sort(),
    ).toEqual(names.sort());
  });

  it('renames and merges, into Unknown too', () => {
    const renames = [
      { from: 'f', to: 'Women' },
      { from: 'Female', to: 'Women' },
      { from: 'Declined', to: 'unknown' },
    ];
    const [{ groups, values }] = mapGroups(['F', 'Female', 'M', 'Declined', ''], { renames }).summary
      .attributes;
    expect(groups).toEqual([
      { name: 'M', rows: 1 },
      { name: 'Women', rows: 2 },
      { name: 'Unknown', rows: 2 },
    ]);
    expect(values).toContainEqual({ value: 'Declined', group: 'Unknown', rows: 1 });
  });

  it('keeps NA as a group once it is renamed', () => {
    expect(sizesOf(['NA', '', 'null'], { renames: [{ from: 'NA', to: 'Native American' }] })).toEqual([
      ['Native American', 1],
      ['Unknown', 2],
    ]);
  });

  it('bands a number, with each cut starting a band', () => {
    expect(sizesOf([61, 62, 90, '', 61.5], { cuts: [62] })).toEqual([
      ['Under 62', 2],
      ['62 and over', 2],
      ['Unknown', 1],
    ]);
    expect(sizesOf([24, 25, 61, 62], { cuts: [62, 25] })).toEqual([
      ['Under 25', 1],
      ['25 to 61', 2],
      ['62 and over', 1],
    ]);
    expect(sizesOf([61.5], { cuts: [25, 62] })).toEqual([['25 to under 62', 1]]);
    expect(
      sizesOf([70, 8888], { cuts: [62], renames: [{ from: '62 and over', to: 'Older' }] }, ['8888']),
    ).toEqual([
      ['Older', 1],
      ['Unknown', 1],
    ]);
    expect(failureOf(() => sizesOf([30, '>74'], { cuts: [62] })).details.line).toBe(3);
  });

  it('takes the largest known group as the reference, or the one named', () => {
    const cells = ['', '', '', 'a', 'b', 'b'];
    expect(referenceOf(cells)).toBe('b');
    expect(referenceOf(['', ''])).toBe('Unknown');
    expect(referenceOf(cells, { reference: 'A' })).toBe('a');
    expect(referenceOf(cells, { reference: 'a', renames: [{ from: 'a', to: 'Asian' }] })).toBe('Asian');
    expect(failureOf(() => referenceOf(cells, { reference: 'c' })).message).toContain(
      'from "a", "b" and "Unknown"',
    );
  });

  it('crosses attributes', () => {
    const source = sourceOf({ score: [0, 1, 0, 1], race: ['a', 'a', 'b', 'a'], sex: ['F', 'M', 'F', 'M'] });
    const attributes = [
      { name: 'race', column: 'race' },
      { name: 'sex', column: 'sex', reference: 'M' },
    ];
    const { partitions } = mapBinary(source, {}, { attributes, intersections: [['race', 'sex']] }).cases
      .population;
    expect(partitions[2]).toMatchObject({ groups: ['a × F', 'a × M', 'b × F'], reference: 1 });
  });

  it('refuses a column with a value for each person, even in a small file', () => {
    const failure = failureOf(() => mapGroups(Array.from({ length: 40 }, (_, row) => `A${row}`)));
    expect([failure.code, failure.details.setting]).toEqual(['limit-exceeded', 'attributes']);
    expect(failure.message).toContain('looks like an identifier');
  });
});
