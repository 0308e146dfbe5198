import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OpenProject } from '../../src-main/workbench/project/open-project';
import { printTable } from '../support/bench-output';
import { builtPath } from '../support/built';
import { measure, shown } from './scale/measure';

// A synthetic project in which each case was asked for and labelled in an entry of its own.
const CASES = 100_000;

const folder = mkdtempSync(join(tmpdir(), 'evenhand-trail-'));
const [file, path] = [join(folder, 'cases.csv'), join(folder, 'cases.evenhand')];
const cli = builtPath('main/cli.js');
try {
  const rows = Array.from({ length: CASES }, (_, row) => `C${row},${'AB'[row % 2]},${(row % 97) / 100}\n`);
  writeFileSync(file, `id,group,score\n${rows.join('')}`);
  await measure([
    cli,
    'init',
    path,
    file,
    ...'--id id --group group --score score --favourable negative'.split(' '),
  ]);
  const project = new OpenProject(path);
  project.write('Benchmark', (append) => {
    for (let row = 0; row < CASES; row++) {
      append({ kind: 'picked', cases: [{ row, id: `C${row}`, origin: 'random' }] });
      append({ kind: 'answered', answers: [{ row, id: `C${row}`, outcome: 'negative' }], from: 'keyboard' });
    }
  });
  project.close();
  const found = [];
  for (const format of ['csv', 'xlsx'])
    found.push([
      format,
      shown(await measure([cli, 'trail', path, '--out', join(folder, `trail.${format}`)])),
    ]);
  printTable(`Exporting a trail of ${2 * CASES} entries`, ['Format', 'Time and memory'], found);
} finally {
  rmSync(folder, { recursive: true });
}
