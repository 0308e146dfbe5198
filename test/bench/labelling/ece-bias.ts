import { fitAudit } from '../../../src-main/engines/estimators/estimators';
import { Calibration } from '../../../src-main/engines/figures/calibration';
import { centreOf } from '../../../src-main/engines/figures/quantities';
import type { AuditInput } from '../../../src-main/engines/input';
import { wholePool } from '../../../src-main/engines/slices';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';
import { classInput, syntheticClassCases } from '../../support/class-cases';
import { labelledBy } from '../../support/class-selectors';
import { load, SMALL_FILES } from './files';
import { percent, printHead, printRow, type Runs } from './tables';

const BUDGETS = [20, 100, 500, 2000];

function eceOf(input: AuditInput, method: 'robust' | 'counts'): number {
  const fit = fitAudit({ ...input, analysis: { ...input.analysis, method } }, 'quick');
  return centreOf(new Calibration(fit, wholePool(fit.pool)).error(0));
}

/** The mean excess over the fully labelled file's ECE, in points, with random labels. */
export function eceBias(runs: Runs): void {
  const files = [
    { name: 'calibrated (synthetic)', cases: syntheticClassCases({ classes: 10, rows: 50_000 }) },
    ...SMALL_FILES.map((name) => ({ name, cases: load(name) })),
  ];
  printHead(
    'File',
    'True ECE',
    'Estimator',
    ...BUDGETS.map((labels) => `${labels.toLocaleString('en')} labels`),
  );
  for (const { name, cases } of files) {
    const full = classInput(cases, { question: { task: 'estimate-accuracy', by: null } });
    const truth = eceOf(full, 'counts');
    const samples = BUDGETS.map((labels) =>
      Array.from({ length: runs(20) }, (_, run) =>
        labelledBy(full, 'random', labels, new Random(run, labels)),
      ),
    );
    for (const method of ['robust', 'counts'] as const) {
      const excess = samples.map((inputs) => mean(inputs.map((input) => eceOf(input, method))) - truth);
      printRow(
        name,
        percent(truth),
        `\`${method}\``,
        ...excess.map((value) => (value > 0 ? '+' : '') + percent(value)),
      );
    }
  }
}
