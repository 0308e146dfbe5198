import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { COMMAND_LINE } from '../support/command-line';
import { workbookOf } from '../support/workbooks';
import { measure, shown } from './scale/measure';
import { writeMortgageFile } from './scale/mortgage-file';

const CAP = { seconds: 30, megabytes: 500 };
const HEADER = 'risk,race\n';
const AUDIT = 'audit --score risk --favourable negative --group race';

const folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));
const file = join(folder, 'cases');

function write(start: string | Buffer, repeated: string | Buffer = '', times = 0) {
  writeFileSync(file, start);
  for (let time = 0; time < times; time++) appendFileSync(file, repeated);
}

const TRIALS: [name: string, prepare: () => void, command?: string][] = [
  [
    'An identifier as a group, in a million rows',
    () => writeMortgageFile(file, 1e6),
    `${AUDIT} --group application`,
  ],
  [
    'An identifier as the class, in a million rows',
    () => undefined,
    'assess --predicted application --confidence risk',
  ],
  ['100 million rows', () => write(HEADER, '1,a\n'.repeat(1e6), 100)],
  ['A million columns', () => write(`${'c,'.repeat(1e6)}${HEADER}`)],
  ['A cell of 200 MB', () => write(`${HEADER}0.5,`, 'x'.repeat(1e7), 20)],
  ['A quote left open above 200 MB', () => write(`${HEADER}0.5,"a\n`, '1,a\n'.repeat(1e6), 50)],
  ['A JSON record of 200 MB', () => write('{"risk":[', '1,'.repeat(5e6), 20)],
  ['10 GB of rows in 10 MB of gzip', () => write(gzipSync(HEADER), gzipSync('1,a\n'.repeat(25e5)), 1000)],
  ['10 GB of line breaks in 10 MB of gzip', () => write(gzipSync(HEADER), gzipSync('\n'.repeat(1e7)), 1000)],
  [
    '200 MB of sheet in a workbook of 300 KB',
    () => write(workbookOf({ sheets: { Cases: '<row/>'.repeat(35e6) } })),
  ],
];

try {
  for (const [name, prepare, command = AUDIT] of TRIALS) {
    prepare();
    const [verb, ...flags] = command.split(' ');
    const refusal = await measure([COMMAND_LINE, verb, file, ...flags], { status: 2, cap: CAP });
    console.log(`${name}: ${shown(refusal)}`);
    console.log(`  ${refusal.errors.trim().split('\n').at(-1)}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
