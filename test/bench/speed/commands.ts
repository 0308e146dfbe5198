import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantile } from '../../../src-main/stats/summaries';
import { printTable, type Target } from '../../support/bench-output';
import { COMMAND_LINE } from '../../support/command-line';
import { sharedPath } from '../../support/shared-data';
import { measure } from '../scale/measure';
import { syntheticRows } from './synthetic';

const ROWS = 50_000;
const env = { EVENHAND_PASSPHRASE: 'benchmark' };

/** Median CPU seconds of each command. They take turns, so that a busy spell falls on all alike. */
async function race(title: string, commands: Record<string, string[]>, rounds: number): Promise<number[]> {
  const runs = Object.values(commands).map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, args] of Object.values(commands).entries())
      runs[index].push(await measure(args, { env }));
  const medians = (key: string) =>
    runs.map((own) => quantile(Float64Array.from(own, (run) => run[key]).sort(), 0.5));
  const [cpu, wall, memory] = ['cpuSeconds', 'seconds', 'megabytes'].map(medians);
  const rows = Object.keys(commands).map((name, i) => [
    name,
    ...[cpu, wall].flatMap((times) => [times[i].toFixed(2), (times[i] / times[0]).toFixed(1)]),
    memory[i].toFixed(0),
  ]);
  printTable(title, ['Command', 'CPU s', 'Ratio', 'Wall s', 'Ratio', 'MB'], rows);
  return cpu;
}

function atMost(times: number, what: string, [base, own]: number[]): Target {
  return {
    target: `${what}: ${times} times`,
    found: `${(own / base).toFixed(1)} times`,
    met: own <= times * base,
  };
}

export async function inFolder(use: (folder: string) => Promise<Target[]>): Promise<Target[]> {
  const folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));
  return use(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

export function timeStartUp(): Promise<Target[]> {
  return inFolder(async (folder) => {
    const identity = join(folder, 'me.p12');
    await measure([COMMAND_LINE, 'identity', identity, '--name', 'Benchmark'], { env });
    const flags =
      '--score decile_score --threshold 5 --outcome two_year_recid --favourable negative --group race --json';
    const audit = [
      COMMAND_LINE,
      'audit',
      sharedPath('data/fairness/compas-deciles.csv'),
      ...flags.split(' '),
    ];
    const signed = [...audit, '--report', join(folder, 'compas.pdf'), '--identity', identity, '--force'];
    const cpu = await race(
      'COMPAS by race',
      { 'Node alone': ['-e', '0'], audit, 'with a signed report': signed },
      7,
    );
    return [atMost(6, "COMPAS against Node's start-up", cpu)];
  });
}

export function timeGrowth(): Promise<Target[]> {
  return inFolder(async (folder) => {
    const audit = (count: number, groups: number): string[] => {
      const names = Array.from({ length: count }, (_, attribute) => `a${attribute}`);
      const shares = Object.fromEntries(names.map((name) => [name, Array(groups).fill(1)]));
      const { scores, outcomes, attributes } = syntheticRows(ROWS, shares);
      const lines = scores.map((score, row) =>
        [
          score.toFixed(6),
          outcomes[row] < 0 ? '' : outcomes[row],
          ...attributes.map(({ values }) => `g${values[row]}`),
        ].join(),
      );
      const file = join(folder, `${count}-of-${groups}.csv`);
      writeFileSync(file, [['score', 'outcome', ...names].join(), ...lines].join('\n'));
      const flags = '--score score --outcome outcome --favourable negative --json'.split(' ');
      return [COMMAND_LINE, 'audit', file, ...flags, ...names.flatMap((name) => ['--group', name])];
    };
    const attributes = { '1': audit(1, 2), '4': audit(4, 2), '14': audit(14, 2) };
    const [one, , fourteen] = await race('Attributes of two groups', attributes, 1);
    const groups = await race('Groups of one attribute', { '10': audit(1, 10), '500': audit(1, 500) }, 1);
    return [
      atMost(14, '14 attributes against 1', [one, fourteen]),
      atMost(4, '500 groups against 10', groups),
    ];
  });
}
