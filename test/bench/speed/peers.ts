import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

const FOLDER = join(tmpdir(), 'evenhand-speed');
const CHAINS = [1, 2, 3, 4];

export interface PeerData {
  groups: number;
  strata: number;
  /** From 1. */
  group: number[];
  score: number[];
  labelled: number[];
  positives: number[];
}

export interface PeerRun {
  seconds: number;
  /** All chains' draws of `a`, `b` or `c` for one group, counted from 1. */
  drawsOf: (name: string, group: number) => number[];
}

export const hasStan = Boolean(process.env.CMDSTAN);
export const hasJags = !spawnSync('jags', { input: 'exit' }).error;

function write(name: string, text: string): string {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, name), text);
  return join(FOLDER, name);
}

/** Node cannot report a child's CPU time, but a POSIX shell can. */
function cpuSecondsOf(command: readonly string[]): number {
  const script = '"$@" >log.txt 2>&1 && times';
  const times = execFileSync('sh', ['-c', script, 'sh', ...command], { cwd: FOLDER, encoding: 'utf8' });
  const ofChildren = [...times.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  return ofChildren.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
}

/** Compiled once for each text of the model, and not timed. */
function stanProgram(): string {
  const model = readFileSync(join(import.meta.dirname, 'hierarchical.stan'), 'utf8');
  const name = `model_${createHash('sha256').update(model).digest('hex').slice(0, 8)}`;
  if (!existsSync(join(FOLDER, name))) {
    console.error('Compiling the Stan model.');
    write(`${name}.stan`, model);
    execFileSync('make', ['STANCFLAGS=--O1', join(FOLDER, name)], { cwd: process.env.CMDSTAN });
  }
  return join(FOLDER, name);
}

/** Stan's defaults: 1,000 transitions of warm-up and 1,000 draws a chain. */
export function runStan(data: PeerData, seed: number): PeerRun {
  const program = stanProgram();
  write('data.json', JSON.stringify(data));
  let seconds = 0;
  const rows = CHAINS.flatMap((chain): Record<string, string>[] => {
    const options = `sample id=${chain} random seed=${seed} data file=data.json output file=draws.csv refresh=0`;
    seconds += cpuSecondsOf([program, ...options.split(' ')]);
    return parse(readFileSync(join(FOLDER, 'draws.csv')), { columns: true, comment: '#' });
  });
  return { seconds, drawsOf: (name, group) => rows.map((row) => Number(row[`${name}.${group}`])) };
}

/** 250 iterations of adaptation and 1,000 draws a chain. */
export function runJags({ labelled: _, ...data }: PeerData, seed: number): PeerRun {
  write('model.jags', readFileSync(join(import.meta.dirname, 'hierarchical.jags'), 'utf8'));
  const assignments = Object.entries(data).map(
    ([name, value]) => `"${name}" <- c(${[value].flat().join(',')})`,
  );
  write('data.R', `${assignments.join('\n')}\n`);
  const starts = CHAINS.map((chain) => {
    write(`start${chain}.R`, `".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- ${4 * seed + chain}\n`);
    return `parameters in "start${chain}.R", chain(${chain})`;
  });
  const script = [
    ...['model in "model.jags"', 'data in "data.R"', `compile, nchains(${CHAINS.length})`, ...starts],
    ...['initialize', 'update 250', 'monitor a', 'monitor b', 'monitor c', 'update 1000', 'coda *', 'exit'],
  ];
  const seconds = cpuSecondsOf(['jags', write('script.jags', `${script.join('\n')}\n`)]);
  const tableOf = (file: string): string[][] =>
    readFileSync(join(FOLDER, file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/\s+/));
  const index = tableOf('CODAindex.txt');
  const chains = CHAINS.map((chain) => tableOf(`CODAchain${chain}.txt`).map(([, value]) => Number(value)));
  return {
    seconds,
    drawsOf(name, group) {
      const [, first, last] = index.find(([variable]) => variable === `${name}[${group}]`);
      return chains.flatMap((values) => values.slice(Number(first) - 1, Number(last)));
    },
  };
}
