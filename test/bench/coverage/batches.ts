import { fork } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Score } from '../../support/coverage-trials';
import { keyOf, SCENARIOS } from './scenarios';

const BATCH_RUNS = 20;

export interface Batch {
  family: string;
  name: string;
  firstRun: number;
  runs: number;
}

export interface FinishedBatch extends Batch {
  scores: Score[];
  seconds: number;
}

const idOf = (batch: Batch): string => `${keyOf(batch)} ${batch.firstRun} ${batch.runs}`;

/** A batch whose line was cut short is run again. */
function readSaved(file: string | undefined): Map<string, FinishedBatch> {
  const lines = file && existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const whole = lines.filter((line) => /"seconds":[\d.]+}$/.test(line)).map((line) => JSON.parse(line));
  return new Map(whole.map((batch) => [idOf(batch), batch]));
}

/** A run depends only on its scenario and number, so neither the workers nor a resumption change any figure. */
export async function runBatches(runs: number, workers: number, saveFile?: string): Promise<FinishedBatch[]> {
  const batches: Batch[] = [];
  for (let firstRun = 0; firstRun < runs; firstRun += BATCH_RUNS) {
    const size = Math.min(BATCH_RUNS, runs - firstRun);
    batches.push(
      ...SCENARIOS.map(({ family, name, repeats = 1 }) => ({
        family,
        name,
        firstRun: firstRun * repeats,
        runs: size * repeats,
      })),
    );
  }
  const finished = readSaved(saveFile);
  const waiting = batches.filter((batch) => !finished.has(idOf(batch)));
  let left = waiting.length;

  const work = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const worker = fork(join(import.meta.dirname, 'worker.ts'));
      const next = (): unknown => (waiting.length > 0 ? worker.send(waiting.shift()) : worker.disconnect());
      worker.on('message', (batch: FinishedBatch) => {
        finished.set(idOf(batch), batch);
        if (saveFile) appendFileSync(saveFile, `\n${JSON.stringify(batch)}`);
        if (--left % 10 === 0) console.error(`${batches.length - left} of ${batches.length} batches`);
        next();
      });
      worker.on('exit', (code) =>
        code === 0 ? resolve() : reject(new Error('A worker of the study failed.')),
      );
      next();
    });
  await Promise.all(Array.from({ length: Math.min(workers, waiting.length) }, work));
  return batches.map((batch) => finished.get(idOf(batch)));
}
