// How often a verdict is wrong, with and without the guard. Flags: --runs N, --only stopping|groups.
import { parseArgs } from 'node:util';
import { formatPercent, formatPoints } from '../../shared/format';
import { studyManyGroups } from './verdicts/many-groups';
import { studyStopping } from './verdicts/stopping';

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '100' }, only: { type: 'string' } },
});
const runs = Number(values.runs);

function printRow(cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function printHead(title: string, columns: readonly string[]): void {
  console.log(`\n${title} (${runs} audits a row)\n`);
  printRow(columns);
  printRow(columns.map(() => '---'));
}

if (values.only !== 'groups') {
  [0, 0.04, 0.06, 0.12].forEach((trueGap, index) => {
    const rules = studyStopping(trueGap, runs);
    if (index === 0)
      printHead('Wrong / right verdicts by when the auditor stops', [
        'True gap',
        ...rules.map(({ rule }) => rule),
      ]);
    printRow([
      formatPoints(trueGap, 0),
      ...rules.map(({ wrong, right }) => `${formatPercent(wrong)} / ${formatPercent(right)}`),
    ]);
  });
}

if (values.only !== 'stopping') {
  printHead('Audits of an even-handed model that report a gap', [
    'Groups',
    'Labels',
    'Any figure',
    'Primary figures',
    'Primary and firm',
  ]);
  for (const groups of [2, 6, 40]) {
    for (const budget of [200, null]) {
      const { anyFigure, primary, firm } = studyManyGroups(groups, budget, runs);
      printRow([groups, budget ?? 'all', ...[anyFigure, primary, firm].map((share) => formatPercent(share))]);
    }
  }
}

console.log(`\nCPU time: ${Math.round(process.cpuUsage().user / 1e6)} s`);
