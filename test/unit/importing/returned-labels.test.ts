import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../../shared/settings';
import { readReturnedLabels } from '../../../src-main/importing/returned-labels';
import { AUTOMATIC, binarySettings, fileOf, refusalOf, sourceOf } from '../../support/tables';
import { sheetOf, workbookOf } from '../../support/workbooks';

const PLAIN = binarySettings().mapping;
const read = (content: string | Buffer, mapping = PLAIN) =>
  readReturnedLabels(fileOf(content), AUTOMATIC, mapping, []);

/** The answers to `cells`, in a project whose column "status" has `values`, the first of them positive. */
async function answers(cells: string[], values: string[] | null = null, header = 'outcome') {
  const { mapping } = binarySettings(values ? { outcome: { column: 'status', positive: values[0] } } : {});
  const file = fileOf(`id,${header}\n${cells.map((cell, row) => `${row},${cell}\n`).join('')}`);
  const labels = await readReturnedLabels(file, AUTOMATIC, mapping, [], sourceOf({ status: values ?? [] }));
  return labels.map(({ answer }) =>
    typeof answer === 'string' ? answer : 'outcome' in answer ? answer.outcome : Object.keys(answer)[0],
  );
}

describe('returned labels', () => {
  it('gives each row with its line, whatever else the file holds', async () => {
    expect(await read('Request 3\n\nNote;OUTCOME; ID \nseen;yes;007\n;;8\n;no;\nunsure;maybe;9\n')).toEqual([
      { line: 4, id: '007', answer: { outcome: 'positive' } },
      { line: 5, id: '8', answer: 'blank' },
      { line: 6, id: '', answer: { problem: 'The row has an outcome but no identifier.' } },
      { line: 7, id: '9', answer: { problem: expect.stringContaining('"maybe" is not an outcome') } },
    ]);
  });

  it('reads a workbook and JSON Lines alike', async () => {
    const label = { id: '7', answer: { outcome: 'negative' } };
    expect(
      await read(
        workbookOf({
          sheets: {
            Answers: sheetOf([
              ['id', 'outcome'],
              [7, 0],
            ]),
          },
        }),
      ),
    ).toMatchObject([label]);
    expect(await read('{"id": 7, "outcome": false}')).toMatchObject([label]);
  });

  it('does not lose a first or last row that is all words', async () => {
    const labels = await read('id,outcome\nCase A,not found\nCase B,yes\nCase C,no\nTotal Bank,1\n');
    expect(labels.map(({ id }) => id)).toEqual(['Case A', 'Case B', 'Case C', 'Total Bank']);
  });

  it('finds its header under another', async () => {
    expect(await read('Details,Values\nid,outcome\nB1,1\nB2,0\n')).toMatchObject([
      { id: 'B1' },
      { id: 'B2' },
    ]);
  });

  it('knows the usual spellings', async () => {
    expect(await answers(['Positive', '1.0', 'TRUE', 'negative', 'N', 'NA'])).toEqual([
      'positive',
      'positive',
      'positive',
      'negative',
      'negative',
      'passedOver',
    ]);
    expect(
      new Set(
        await answers(['not found', 'File not found.', 'NOT_FOUND', 'not-found', 'no file', 'file missing']),
      ),
    ).toEqual(new Set(['not-found']));
  });

  it("knows the project's own values, and no others", async () => {
    expect(await answers(['default', 'Repaid', 'yes', 'unsure'], ['Default', 'Repaid'])).toEqual([
      'positive',
      'negative',
      'positive',
      'problem',
    ]);
  });

  it('does not guess at 1 and 0 where the project codes the event otherwise', async () => {
    expect(await answers(['0', '1', 'positive', 'negative'], ['0', '1'])).toEqual([
      'problem',
      'problem',
      'positive',
      'negative',
    ]);
    expect(await answers(['0', '1'], ['0', '1'], 'status')).toEqual(['positive', 'negative']);
    expect(await answers(['2', '1'], ['2', '1'])).toEqual(['positive', 'problem']);
    expect(await answers(['2', '1', '0'], ['2', '1'], 'status')).toEqual(['positive', 'negative', 'problem']);
  });

  it.each(['xlsx', 'csv'])(
    'takes what a request list asks for where the event is coded 0, saved again by LibreOffice as %s',
    async (format) => {
      const file = join(import.meta.dirname, `../../fixtures/lists/saved-by-libreoffice.${format}`);
      const { mapping } = binarySettings({ outcome: { column: 'outcome', positive: '0' } });
      const labels = await readReturnedLabels(file, AUTOMATIC, mapping, [], sourceOf({ outcome: [0, 1] }));
      expect(labels.map(({ id, answer }) => [id, answer])).toEqual([
        ['007', { outcome: 'positive' }],
        ['008', { outcome: 'negative' }],
        ['009', 'pending'],
        ['010', 'not-found'],
        ['011', 'blank'],
      ]);
    },
  );

  it('reads Yes as the event under the list’s heading, and in the data’s own sense under the data’s', async () => {
    expect(await answers(['Yes', 'no'], ['0', '1'])).toEqual(['positive', 'negative']);
    expect(await answers(['Yes', 'no'], ['0', '1'], 'status')).toEqual(['negative', 'positive']);
    expect(await answers(['Yes'], ['No', 'Yes'])).toEqual(['problem']);
  });

  it('finds classes by name, and offers the nearest', async () => {
    const { mapping } = settingsSchema.parse({
      mapping: { kind: 'classes', prediction: { form: 'probabilities', prefix: 'p_' } },
    });
    const file = fileOf("id,outcome\n1,LIZARD\n2,'-\n3,lizzard\n4,not found\n5,\n");
    const labels = await readReturnedLabels(file, AUTOMATIC, mapping, ['lizard', '-', 'bee']);
    expect(labels.map(({ answer }) => answer)).toEqual([
      { outcome: 'lizard' },
      { outcome: '-' },
      {
        problem: expect.stringMatching(
          /^"lizzard" is not one of the classes. The nearest: "lizard"\. .*further classes/,
        ),
      },
      'not-found',
      'blank',
    ]);
  });

  it('says which column is absent', async () => {
    expect(await refusalOf(read('id,result\n1,1\n'))).toMatchObject({
      code: 'bad-labels',
      details: { column: 'outcome' },
    });
  });
});
