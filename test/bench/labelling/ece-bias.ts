import type { ClassInput } from '../../../src-main/engines/classes/input';
import { observedEces } from '../../../src-main/engines/figures/calibration';
import { weighEvidence } from '../../../src-main/engines/classes/posterior/evidence';
import { drawRates, eceDraws } from '../../../src-main/engines/classes/posterior/rates';
import { wholeTable } from '../../../src-main/engines/classes/posterior/table';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';
import { classInput, syntheticClassCases } from '../../support/class-cases';
import { labelledBy } from '../../support/class-selectors';
import { load, SMALL_FILES } from './files';
import { percent, printHead, printRow, type Runs } from './tables';

const BUDGETS = [20, 100, 500, 2000];
const DRAWS = 50;

function countedEce(input: ClassInput): number {
  const evidence = weighEvidence(input);
  return observedEces(evidence, wholeTable(evidence))[0];
}

function posteriorEce(input: ClassInput, prior: 'informative' | 'uniform', random: Random): number {
  const evidence = weighEvidence({ ...input, options: { ...input.options, prior } });
  const table = wholeTable(evidence);
  const [rates] = drawRates(evidence, [table.binAccuracy], { random, draws: () => DRAWS });
  return mean(eceDraws(table.bins, rates, 0));
}

/** The mean excess over the fully labelled file's ECE, in points, with random labels. */
export function eceBias(runs: Runs): void {
  const files = [
    { name: 'calibrated (synthetic)', cases: syntheticClassCases({ classes: 10, rows: 50_000 }) },
    ...SMALL_FILES.map((name) => ({ name, cases: load(name) })),
  ];
  const readings: Record<string, (input: ClassInput, random: Random) => number> = {
    'posterior, informative': (input, random) => posteriorEce(input, 'informative', random),
    'posterior, uniform': (input, random) => posteriorEce(input, 'uniform', random),
    counted: countedEce,
  };
  printHead(
    'File',
    'True ECE',
    'Estimate',
    ...BUDGETS.map((labels) => `${labels.toLocaleString('en')} labels`),
  );
  for (const { name, cases } of files) {
    const full = classInput(cases, { question: { task: 'estimate-accuracy', by: null } });
    const truth = countedEce(full);
    const samples = BUDGETS.map((labels) =>
      Array.from({ length: runs(200) }, (_, run) =>
        labelledBy(full, 'random', labels, new Random(run, labels)),
      ),
    );
    for (const [reading, read] of Object.entries(readings)) {
      const random = new Random(1);
      const excess = samples.map((inputs) => mean(inputs.map((input) => read(input, random))) - truth);
      printRow(
        name,
        percent(truth),
        reading,
        ...excess.map((value) => (value > 0 ? '+' : '') + percent(value)),
      );
    }
  }
}
