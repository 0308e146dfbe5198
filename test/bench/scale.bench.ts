import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { createNodeHost, forkEngine } from '../../src-main/hosts/node/node-host';
import { quantile } from '../../src-main/stats/summaries';
import { Workbench } from '../../src-main/workbench/workbench';
import { COMMAND_LINE } from '../support/command-line';
import { measure, shown } from './scale/measure';
import { MORTGAGE_FLAGS, writeMortgageFile } from './scale/mortgage-file';

const { values } = parseArgs({ options: { rows: { type: 'string', default: '2000,1000000,10000000' } } });
const LABELS_TIMED = 200;
const PAIRS = 5;

/** The peer: csv-parse reading the same file and doing nothing with it. */
const PARSE_ONLY = `require('fs').createReadStream(process.argv[1]).pipe(require('csv-parse').parse()).resume()`;

const folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));

async function timeLabelling(project: string) {
  const spawnEngine = () => forkEngine(join(dirname(COMMAND_LINE), 'engine.js'));
  const workbench = new Workbench({ ...createNodeHost(() => undefined), spawnEngine, settingsFolder: null });
  let [{ row }] = await workbench.call('labels.next', { project, count: 1 });
  const times = new Float64Array(LABELS_TIMED);
  for (let label = 0; label < LABELS_TIMED; label++) {
    const started = performance.now();
    await workbench.call('labels.record', {
      project,
      row,
      outcome: label % 3 === 0 ? 'positive' : 'negative',
    });
    [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    times[label] = performance.now() - started;
  }
  await workbench.close();
  times.sort();
  return `${quantile(times, 0.5).toFixed(0)} ms, ${quantile(times, 0.95).toFixed(0)} ms`;
}

async function timeFile(rows: number) {
  const [file, project] = [join(folder, 'mortgages.csv'), join(folder, `${rows}.evenhand`)];
  writeMortgageFile(file, rows);
  const audit = (outcome: string) =>
    measure([COMMAND_LINE, 'audit', file, ...MORTGAGE_FLAGS, '--outcome', outcome, '--json']);
  // CPU time drifts with the machine's load, so the two take turns and the median pair is kept.
  const pairs = [];
  for (let pair = 0; pair < (rows === 1_000_000 ? PAIRS : 1); pair++) {
    const own = await audit('defaulted');
    pairs.push({ own, ratio: own.cpuSeconds / (await measure(['-e', PARSE_ONLY, file])).cpuSeconds });
  }
  const { own: complete, ratio } = pairs.sort((a, b) => a.ratio - b.ratio)[pairs.length >> 1];
  const partial = await audit('checked');
  await measure([
    COMMAND_LINE,
    'init',
    project,
    file,
    ...MORTGAGE_FLAGS,
    '--show',
    'purpose',
    '--show',
    'amount',
  ]);
  const reopening = await measure([COMMAND_LINE, 'next', project, '--count', '1']);
  const row = {
    rows,
    'file, project (MB)': [file, project].map((path) => (statSync(path).size / 1e6).toFixed(0)).join(', '),
    'audit, all labelled': shown(complete),
    'CPU to parsing alone': ratio.toFixed(2),
    'audit, 1,000 labels': shown(partial),
    'reopen and pick': shown(reopening),
    'label to next case (median, 95th)': await timeLabelling(project),
  };
  rmSync(project);
  return row;
}

try {
  const table = [];
  for (const rows of values.rows.split(',')) table.push(await timeFile(Number(rows)));
  console.table(table);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
