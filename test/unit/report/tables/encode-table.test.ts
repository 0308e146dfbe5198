import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { buffer, text as readText } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { fromBufferPromise } from 'yauzl';
import type { Cell, Table } from '../../../../shared/presentation/blocks';
import { forSpreadsheet } from '../../../../shared/presentation/spreadsheet';
import {
  estimateCell,
  estimateColumns,
  numberColumn,
  tableOf as tableOfItems,
} from '../../../../shared/presentation/tables';
import { encodeTable } from '../../../../src-main/report/tables/encode-table';

function tableOf(rows: Cell[][], title = 'Groups'): Table {
  return { title, columns: rows[0].map((_, index) => ({ label: `c${index}`, numeric: false })), rows };
}

async function csvRows(rows: Cell[][]): Promise<string[][]> {
  return parse(await buffer(encodeTable(tableOf(rows), 'csv')), { bom: true }).slice(1);
}

async function workbookParts(table: Table): Promise<Record<string, string>> {
  const zip = await fromBufferPromise(await buffer(encodeTable(table, 'xlsx')));
  const parts: Record<string, string> = {};
  for await (const entry of zip.eachEntry())
    parts[entry.fileName] = await readText(await zip.openReadStreamPromise(entry));
  return parts;
}

/** The cells below the header, decoded as ECMA-376 says. */
async function xlsxCells(row: Cell[]): Promise<(string | number)[]> {
  const parts = await workbookParts(tableOf([row]));
  const [, cells] = parts['xl/worksheets/sheet1.xml'].split('<row r="2">');
  return [...cells.matchAll(/<(t|v)\b[^>]*>([^<]*)<\//g)].map(([, tag, text]) =>
    tag === 'v'
      ? Number(text)
      : text.replace(/&#(\d+);|_x([\dA-F]{4})_/gi, (_, decimal, hex) =>
          String.fromCharCode(decimal ?? parseInt(hex, 16)),
        ),
  );
}

const FORMULAS = ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1'];
const TEXTS = ['007', '12345678901234567891', '<b>x</b>', 'Łódź ≥ 62', ' padded ', 'a "b", c;\nd'];
const NUMBERS = [
  { text: '−21.4', value: -21.4375 },
  { text: '44.9%', value: 0.44851 },
];

describe('CSV', () => {
  it('is UTF-8 with a byte order mark and CRLF', async () => {
    expect((await buffer(encodeTable(tableOf([['Łódź', '']]), 'csv'))).toString()).toBe(
      '\uFEFFc0,c1\r\nŁódź,\r\n',
    );
  });

  it('disarms formulas, keeps other text, and writes numbers unrounded', async () => {
    expect(await csvRows([[...FORMULAS, ...TEXTS, ...NUMBERS]])).toEqual([
      [...FORMULAS.map((formula) => `'${formula}`), ...TEXTS, '-21.4375', '0.44851'],
    ]);
  });

  it('reads back as the text that went in, but for the apostrophe', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit: 'binary-ascii' }), { minLength: 1 }), async (row) => {
        expect(await csvRows([row])).toEqual([
          row.map((cell) => (/^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell)),
        ]);
      }),
      { seed: 1 },
    );
  });
});

describe('intervals', () => {
  it('become numbers, in columns that name their figure', () => {
    const estimates = [{ mean: 0.25, lower: 0.125, upper: 0.5 }, undefined];
    const table = forSpreadsheet(
      tableOfItems('Rates', estimates, [
        estimateColumns('Rate', 'percent', 0.95, (estimate) => estimate),
        estimateColumns('Gap', 'points', 0.95, (estimate) => estimate),
        numberColumn('Ratio', 'ratio', (estimate) => estimate && estimateCell(estimate, 'ratio')),
      ]),
    );
    expect(table.columns.map(({ label }, place) => [label, Object(table.rows[0][place]).value])).toEqual([
      ['Rate', 0.25],
      ['Rate: 95% interval, lower', 0.125],
      ['Rate: 95% interval, upper', 0.5],
      ['Gap', 25],
      ['Gap: 95% interval, lower', 12.5],
      ['Gap: 95% interval, upper', 50],
      ['Ratio, estimate', 0.25],
      ['Ratio, lower', 0.125],
      ['Ratio, upper', 0.5],
    ]);
    expect(new Set(table.rows[1])).toEqual(new Set(['–']));
  });
});

describe('XLSX', () => {
  it('holds text unaltered as strings, and numbers as numbers', async () => {
    const texts = [...FORMULAS, ...TEXTS, 'constructor', '__proto__', '_x0041_', 'bell\u0007'];
    expect(await xlsxCells([...texts, ...NUMBERS])).toEqual([...texts, -21.4375, 0.44851]);
  });

  it('makes a sheet name of any title', async () => {
    const parts = await workbookParts(tableOf([['a']], "'Gaps [race/sex]: which are beyond the tolerance?"));
    expect(parts['xl/workbook.xml']).toContain('name="Gaps race sex which are beyond"');
  });

  it('refuses what a workbook cannot hold, and points to CSV', async () => {
    for (const rows of [[['x'.repeat(32_768)]], new Array<Cell[]>(1_048_576).fill([''])]) {
      await expect(buffer(encodeTable(tableOf(rows), 'xlsx'))).rejects.toThrow('as CSV instead');
    }
  });
});
