import { describe, expect, it } from 'vitest';
import { NO_HEADER } from '../../../shared/source';
import { listValues } from '../../../src-main/importing/column-values';
import type { ColumnSource } from '../../../src-main/importing/columns';
import { actionColumn, hmdaSettings } from '../../../src-main/importing/hmda/ready-settings';
import { mapCases } from '../../../src-main/importing/map-cases';
import { FILED_REGISTER, MODIFIED_REGISTER } from '../../support/hmda-register';
import { failureOf, readContent, sourceOf } from '../../support/tables';

function readyCounts(source: ColumnSource) {
  const { summary } = mapCases(source, hmdaSettings(source));
  const groups = summary.attributes.map(({ reference, groups: all }) =>
    all.map(({ name, rows }) => `${name === reference ? '*' : ''}${name} ${rows}`).join(', '),
  );
  return [summary.binary?.predictedPositive, summary.analysed, summary.warnings, ...groups];
}

describe('a HMDA register', () => {
  it.each([FILED_REGISTER, MODIFIED_REGISTER])('with no header is named and mapped (%#)', async (text) => {
    expect(readyCounts((await readContent(text)).source)).toEqual([
      4,
      7,
      [],
      'Asian 1, Black or African American 2, *White 3, Unknown 1',
      'Hispanic or Latino 2, *Not Hispanic or Latino 4, Unknown 1',
      'Female 3, *Male 3, Unknown 1',
      '*Under 62 4, 62 and over 2, Unknown 1',
    ]);
  });

  it('as filed has its codes for a credit score declared, and its actions explained', async () => {
    const { source } = await readContent(FILED_REGISTER);
    const { missingIn = [] } = hmdaSettings(source).mapping;
    const ofScore = missingIn.filter(({ column }) => column === 'applicant_credit_score');
    expect(ofScore.map(({ value }) => value)).toEqual(['1111', '7777', '8888']);
    const values = listValues(source, { column: 'action_taken', positive: '1' }, { missing: ['6'] });
    expect(values.slice(2, 5)).toMatchObject([
      { value: '3', rows: 2, meaning: 'Denied', answer: null },
      {},
      { answer: 'unknown' },
    ]);
  });

  it('keeps numbered columns for whoever says that it has no header', async () => {
    const { layout, rows } = await readContent(FILED_REGISTER, { headerLine: NO_HEADER });
    expect([layout.columns[10], rows.length, rows[0][10]]).toEqual(['Column 11', 9, '1']);
  });

  it('from the data browser is read by its derived columns, with no reference that nobody is in', () => {
    const source = sourceOf({
      action_taken: [1, 3, 5, 1],
      derived_race: ['Asian', 'Race Not Available', 'White', 'Asian'],
      'applicant_race-1': [2, 6, 5, 21],
      applicant_age: ['25-34', '>74', '8888', '<25'],
      applicant_age_above_62: ['No', 'Yes', 'NA', 'No'],
    });
    expect(readyCounts(source)).toEqual([2, 3, [], '*Asian 2, Unknown 1', '62 and over 1, *Under 62 2']);
  });

  it('is not any file with such names', () => {
    const source = sourceOf({ action_taken: ['Approved', 'Denied'], applicant_sex: [1, 2] });
    expect(actionColumn(source)).toBeUndefined();
    expect(failureOf(() => hmdaSettings(source)).message).toContain('not a HMDA register');
  });
});

describe('a file with no header', () => {
  const ROWS = 'a,1,0.5\nb,0,0.25\nc,1,0.75\n';

  it('keeps its first row, under a title or not', async () => {
    for (const title of ['', 'Loans of 2023\n']) {
      const { layout, rows } = await readContent(title + ROWS, { headerLine: NO_HEADER });
      expect([layout.columns, rows.join('\n') + '\n']).toEqual([['Column 1', 'Column 2', 'Column 3'], ROWS]);
    }
  });

  it('is queried when nothing is said', async () => {
    expect((await readContent(ROWS)).layout.notes.join()).toContain('looks like data');
  });

  it.each(['race,n\nA,120\nB,45\nC,9\n', 'y,group\n1,A\n0,B\n1,B\n', 'n,y\n3,1\n8,0\n5,1\n'])(
    'is not suspected of a header whose names could be read as yes or no: %j',
    async (content) => expect((await readContent(content)).layout.notes).toEqual([]),
  );

  it('is known by a transmittal line, whatever its width', async () => {
    const { rows } = await readContent('1|Bank|2023|4|1\n2|LEI0000000000000000X|A|1|3|TX|2|41|610|NA\n');
    expect(rows.map((cells) => cells[4])).toEqual(['3']);
  });
});
