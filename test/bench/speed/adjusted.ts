import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../../shared/results';
import { logistic } from '../../../src-main/stats/elementary';
import { Random } from '../../../src-main/stats/random';
import { drawIndex } from '../../../src-main/stats/variates';
import { printTable, type Target } from '../../support/bench-output';
import { COMMAND_LINE } from '../../support/command-line';
import { measure } from '../scale/measure';
import { inFolder } from './commands';

const RACES = ['White', 'Black', 'Hispanic', 'Asian'];
const PRODUCTS = ['Conventional', 'FHA', 'VA', 'Jumbo'];
const CONTROLS = 'fico dti ltv income loan inquiries tenure product purpose region'.split(' ');
const MILLION = 1_000_000;
/** Threads that wait on each other would add to the peer's CPU time. */
const ONE_THREAD = { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' };
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';

/** Synthetic applications, with seven numbers and three texts as controls, and an APR for those approved. */
function writeApplications(file: string, rows: number): void {
  const random = new Random(rows, 1);
  const application = (): string => {
    const race = drawIndex(random, [0.65, 0.13, 0.15, 0.07]);
    const [standing, burden] = [random.normal() - (race === 1 ? 0.5 : 0), random.normal()];
    const [product, planted] = [drawIndex(random, [0.6, 0.2, 0.1, 0.1]), Number(race === 1)];
    const approved = random.uniform() < logistic(2 + standing - 0.5 * burden - 0.2 * product - 0.4 * planted);
    const apr = 6.5 - 0.4 * standing + 0.1 * product + 0.1 * planted + 0.3 * random.normal();
    const numbers = [
      Math.round(710 + 45 * standing),
      (36 + 7 * burden).toFixed(1),
      (60 + 37 * random.uniform()).toFixed(2),
      Math.round(80_000 * Math.exp(0.5 * random.normal())),
      1000 * Math.round(300 * Math.exp(0.4 * random.normal())),
      Math.floor(6 * random.uniform()),
      (30 * random.uniform()).toFixed(1),
    ];
    const texts = [
      PRODUCTS[product],
      random.uniform() < 0.6 ? 'Purchase' : 'Refinance',
      `R${Math.floor(9 * random.uniform())}`,
    ];
    return `${[RACES[race], Number(approved), approved ? apr.toFixed(3) : '', ...numbers, ...texts].join()}\n`;
  };
  writeFileSync(file, `race,approved,apr,${CONTROLS.join()}\n`);
  for (let row = 0; row < rows; row += 10_000)
    appendFileSync(file, Array.from({ length: 10_000 }, application).join(''));
}

async function run(folder: string, command: string[]) {
  const output = join(folder, 'output.json');
  const cost = await measure(['-c', 'exec "$@" >"$0"', output, ...command], {
    program: 'sh',
    env: ONE_THREAD,
  });
  return { ...cost, output: JSON.parse(readFileSync(output, 'utf8')) as unknown };
}

export function timeAdjusted(): Promise<Target[]> {
  return inFolder(async (folder) => {
    const file = join(folder, 'applications.csv');
    const flags = '--decision approved --favourable positive --group race=White --amount apr --json'.split(
      ' ',
    );
    const audit = [
      process.execPath,
      COMMAND_LINE,
      'audit',
      file,
      ...flags,
      ...CONTROLS.flatMap((name) => ['--control', name]),
    ];
    writeApplications(file, MILLION);
    const own = await run(folder, audit);
    const peer = await run(folder, [PYTHON, join(import.meta.dirname, 'adjusted.py'), file, ...CONTROLS]);
    rmSync(file);
    writeApplications(file, 10 * MILLION);
    const large = await run(folder, audit);

    const black = (own.output as Results).attributes[0].groups.find(({ name }) => name === 'Black');
    const price = black?.amounts?.[0].adjustedGap;
    const found = [black?.adjusted?.gap?.mean, price?.mean, price?.lower, price?.upper];
    const apart = Math.max(
      ...(peer.output as number[]).map((theirs, at) => Math.abs(theirs - (found[at] ?? NaN))),
    );
    const runs = { 'A million rows': own, 'pandas and statsmodels': peer, 'Ten million rows': large };
    printTable(
      'Adjusted decision and price gaps, ten controls',
      ['Run', 'CPU s', 'Wall s', 'MB'],
      Object.entries(runs).map(([name, cost]) => [
        name,
        cost.cpuSeconds.toFixed(1),
        cost.seconds.toFixed(1),
        cost.megabytes.toFixed(0),
      ]),
    );
    const [speed, growth] = [peer.cpuSeconds / own.cpuSeconds, large.cpuSeconds / own.cpuSeconds];
    return [
      {
        target: 'The same gaps as statsmodels',
        found: `within ${apart.toExponential(0)}`,
        met: apart < 1e-6,
      },
      { target: 'Faster than pandas and statsmodels', found: `${speed.toFixed(2)} times`, met: speed > 1 },
      {
        target: 'A million rows within 600 MB',
        found: `${own.megabytes.toFixed(0)} MB`,
        met: own.megabytes <= 600,
      },
      { target: 'Ten times the rows: 10 times', found: `${growth.toFixed(1)} times`, met: growth <= 10 },
    ];
  });
}
