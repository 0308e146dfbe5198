// Whether the intervals hold. Flags: --runs N, --workers N, --save FILE (keeps finished runs, and resumes from them),
// --chart FILE.svg, --only rates|scores, --pools PATTERN (for the scores).
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { printTargets } from '../support/bench-output';
import { hasSharedData } from '../support/shared-data';
import { runBatches } from './coverage/batches';
import { drawChart } from './coverage/chart';
import { MAIN } from './coverage/scenarios';
import { studyScoreFigures } from './coverage/score-figures';
import { printFamilies, printMainTables, printPublishedDistance } from './coverage/tables';
import { entriesOf, where } from './coverage/tally';
import { judgeTargets } from './coverage/targets';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '60' },
    workers: { type: 'string', default: String(availableParallelism()) },
    save: { type: 'string' },
    chart: { type: 'string' },
    only: { type: 'string' },
    pools: { type: 'string' },
  },
});
const [runs, workers] = [Number(values.runs), Number(values.workers)];
if (![runs, workers].every((count) => Number.isInteger(count) && count > 0)) {
  console.error('--runs and --workers each take a whole number from 1.');
  process.exit(2);
}

if (!hasSharedData) console.log('The real data is absent, so only the synthetic scenarios run.');
if (values.only !== 'scores') {
  const batches = await runBatches(runs, workers, values.save);
  const entries = entriesOf(batches);
  if (hasSharedData) {
    const main = where(entries, { family: MAIN });
    printMainTables(main);
    printPublishedDistance(main);
    if (values.chart) writeFileSync(values.chart, drawChart(main));
  }
  printFamilies(entries);
  printTargets(judgeTargets(entries));
  const minutes = batches.reduce((sum, { seconds }) => sum + seconds, 0) / 60;
  console.log(`\n${runs} runs a cell, in ${minutes.toFixed(0)} minutes of CPU time.`);
}
if (values.only !== 'rates') {
  const before = process.cpuUsage();
  printTargets(studyScoreFigures(runs, values.pools));
  console.log(`\nThe scores took ${Math.round(process.cpuUsage(before).user / 1e6)} s of CPU time.`);
}
