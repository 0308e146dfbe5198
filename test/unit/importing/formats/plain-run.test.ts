import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainRun } from '../../../../src-main/importing/formats/plain-run';
import { tableBatches } from '../../../../src-main/importing/table';
import { parseNumber } from '../../../../src-main/importing/values/numbers';
import { AUTOMATIC, fileOf, readFile } from '../../../support/tables';

describe('the quick ways of reading', () => {
  it('give the cells that csv-parse gives, or decline', () => {
    const cell = fc.constantFrom(
      '',
      'a',
      '0.5',
      'é中',
      ' x ',
      '"q"',
      '"a;b"',
      '""',
      '"a""b"',
      '5"',
      '\\',
      '"\n"',
      '\t',
    );
    const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    let taken = 0;
    fc.assert(
      fc.property(rows, fc.constantFrom('\n', '\r\n', '\r'), (cells, ending) => {
        const text = cells.map((row) => row.join(';') + ending).join('');
        const run = plainRun(text, ';');
        if (!run) return;
        taken++;
        const columns = run.columns.map((bytes) => JSON.parse(`[${bytes.toString().slice(0, -1)}]`));
        const read = Array.from({ length: run.rows }, (_, row) => columns.map((column) => column[row]));
        expect(read).toEqual(parse(text, { delimiter: ';' }));
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(taken).toBeGreaterThan(100);
  });

  it('set aside the same rows, deep in a file, as reading one row at a time', async () => {
    const header = 'id,group,score,note';
    const oddities = [
      header,
      'Total,,12,',
      '---,---,---,---',
      ',,,',
      '7,a',
      '7,a,1,2,3',
      '"x\ny",a,1,',
      'End of report,,,',
    ];
    const plain = (part: number) =>
      Array.from({ length: 700 }, (_, row) => `${part}.${row},"a,b",0.5,${'n'.repeat(200)}`);
    const file = fileOf(
      [header, ...oddities.flatMap((line, part) => [...plain(part), line]), ''].join('\r\n'),
    );
    const singly = [];
    let notes;
    for await (const batch of tableBatches({ file, options: AUTOMATIC })) {
      singly.push(...batch.rows);
      notes = batch.layout.notes;
    }
    const { rows, lines, faults, layout, blocks } = await readFile(file);
    expect(blocks.every(({ json }) => json)).toBe(true);
    expect([rows.map(String), lines, layout.notes]).toEqual([
      singly.map(({ cells }) => String(cells.slice(0, 4))),
      singly.map(({ line }) => line),
      notes,
    ]);
    expect(faults).toEqual(singly.flatMap(({ fault }, row) => (fault ? { row, cause: fault } : [])));
  });

  it('give the very number that JavaScript gives', () => {
    fc.assert(
      fc.property(
        fc.stringMatching(/^\d{1,9}(\.\d{0,9})?$/),
        (text) => parseNumber(text, 'point') === Number(text),
      ),
      { seed: 1, numRuns: 3000 },
    );
  });
});
