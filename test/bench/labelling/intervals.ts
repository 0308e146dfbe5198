import type { Assessment } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import { fitAudit } from '../../../src-main/engines/estimators/estimators';
import { assess } from '../../../src-main/engines/findings/assessment';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';
import { classInput, syntheticCosts } from '../../support/class-cases';
import { labelledBy } from '../../support/class-selectors';
import { FILES, load } from './files';
import { percent, printHead, printRow, type Runs } from './tables';

const question = { task: 'least-accurate', by: null, top: 1 } as const;
const STRATEGIES = ['default', 'random'] as const;
const BUDGETS = [100, 500, 2500];
const ROUNDING = 1e-9;

const FIGURES: Record<string, (assessment: Assessment) => (Estimate | null)[]> = {
  Accuracy: ({ accuracy }) => [accuracy],
  ECE: ({ ece }) => [ece],
  Cost: ({ expectedCost }) => [expectedCost],
  'Class accuracy': ({ classes }) => classes.map(({ accuracy }) => accuracy),
  'Class ECE': ({ classes }) => classes.map(({ ece }) => ece),
  'Class cost': ({ classes }) => classes.map(({ expectedCost }) => expectedCost),
};

/** How often the 95% intervals hold the fully labelled file's figure. Each fit makes 400 draws, the fewest that an audit does. */
export function intervals(runs: Runs, files = FILES): void {
  printHead('File', 'Strategy', 'Labels', ...Object.keys(FIGURES));
  for (const file of files) {
    const cases = load(file);
    const options = { costs: syntheticCosts(cases.classes) };
    const full = classInput(cases, { question, analysis: { scope: 'file' }, options });
    const assessed = (input: typeof full): Assessment =>
      assess(fitAudit({ ...input, question: null }, 'quick'));
    const truth = assessed(full);
    const print = (strategy: string, labels: string, found: Assessment[]): void => {
      const coverages = Object.values(FIGURES).map((read) => {
        const values = read(truth).map((figure) => figure.mean);
        const holds = ({ lower, upper }: Estimate, index: number): number =>
          Number(lower - ROUNDING <= values[index] && values[index] <= upper + ROUNDING);
        return percent(mean(found.flatMap((assessment) => read(assessment).map(holds))), 0);
      });
      printRow(file, strategy, labels, ...coverages);
    };
    const all = STRATEGIES.flatMap((strategy) =>
      BUDGETS.flatMap((labels) => {
        const found = Array.from({ length: runs(file === 'imagenet' ? 8 : 50) }, (_, run) =>
          assessed({
            ...labelledBy(full, strategy, labels, new Random(run, labels)),
            analysis: { ...full.analysis, seed: run },
          }),
        );
        print(`\`${strategy}\``, labels.toLocaleString('en'), found);
        return found;
      }),
    );
    print('both', 'all', all);
  }
}
