import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { COMMAND_LINE } from '../support/command-line';
import { sheetOf, workbookOf } from '../support/workbooks';
import { measure, shown } from './scale/measure';
import { MORTGAGE_FLAGS, writeMortgageFile } from './scale/mortgage-file';

const folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));
const file = join(folder, 'mortgages');

try {
  writeMortgageFile(file, 1_000_000);
  const csv = readFileSync(file, 'utf8');
  const rows = csv
    .trim()
    .split('\n')
    .map((line) => line.split(',').map((cell) => (/^\d/.test(cell) ? Number(cell) : cell)));
  const [header, ...body] = rows;
  const asRecord = (cells: typeof header) =>
    JSON.stringify(Object.fromEntries(header.map((name, at) => [name, cells[at]])));
  const formats = {
    CSV: () => csv,
    'CSV in gzip': () => gzipSync(csv),
    'CSV with its text quoted': () => rows.map((cells) => JSON.stringify(cells).slice(1, -1)).join('\r\n'),
    'JSON Lines': () => body.map(asRecord).join('\n'),
    XLSX: () => workbookOf({ sheets: { Cases: sheetOf(rows) } }),
  };
  for (const [name, content] of Object.entries(formats)) {
    writeFileSync(file, content());
    const audit = await measure([
      COMMAND_LINE,
      'audit',
      file,
      ...MORTGAGE_FLAGS,
      '--outcome',
      'defaulted',
      '--json',
    ]);
    console.log(`${name}: ${shown(audit)}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
