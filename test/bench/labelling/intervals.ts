import type { Assessment } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import { answerQuestion } from '../../../src-main/engines/findings/answer';
import { assessClasses } from '../../../src-main/engines/findings/assessment';
import { Random } from '../../../src-main/stats/random';
import { mean, quantile } from '../../../src-main/stats/summaries';
import { classInput, syntheticCosts } from '../../support/class-cases';
import { labelledBy } from '../../support/class-selectors';
import { byAccuracy, load, SMALL_FILES, SPOILERS } from './files';
import { percent, printHead, printRow, type Runs } from './tables';

const question = { task: 'least-accurate', by: null, top: 1 } as const;
const STRATEGIES = ['default', 'random'] as const;
const ROUNDING = 1e-9;

const FIGURES: Record<string, (assessment: Assessment) => (Estimate | null)[]> = {
  Accuracy: ({ accuracy }) => [accuracy],
  ECE: ({ ece }) => [ece],
  Cost: ({ expectedCost }) => [expectedCost],
  'Class accuracy': ({ classes }) => classes.map(({ accuracy }) => accuracy),
  'Class ECE': ({ classes }) => classes.map(({ ece }) => ece),
  'Class cost': ({ classes }) => classes.map(({ expectedCost }) => expectedCost),
};

function fullInput(file: string) {
  const cases = load(file);
  return classInput(cases, {
    question,
    analysis: { scope: 'file' },
    options: { costs: syntheticCosts(cases.classes) },
  });
}

/** How often the 95% intervals hold the fully labelled file's figure. */
export function intervals(runs: Runs): void {
  printHead('File', 'Strategy', 'Labels', ...Object.keys(FIGURES));
  for (const file of SMALL_FILES) {
    const full = fullInput(file);
    const truth = assessClasses(full);
    for (const strategy of STRATEGIES) {
      for (const labels of [100, 1000]) {
        const found = Array.from({ length: runs(40) }, (_, run) =>
          assessClasses({ ...labelledBy(full, strategy, labels, new Random(run, labels)), question: null }),
        );
        const coverages = Object.values(FIGURES).map((read) => {
          const values = read(truth).map((figure) => figure.mean);
          const holds = (estimate: Estimate | null, index: number) =>
            Number(estimate.lower - ROUNDING <= values[index] && values[index] <= estimate.upper + ROUNDING);
          return percent(mean(found.flatMap((assessment) => read(assessment).map(holds))), 0);
        });
        printRow(file, `\`${strategy}\``, labels.toLocaleString('en'), ...coverages);
      }
    }
  }
}

const FIRST_LOOK = 100;
const LOOK_GROWTH = 1.4;

/** An auditor who follows the default, looks again and again, and stops when the answer is first called settled. */
export function settling(runs: Runs): void {
  const spoiler = 'worst class always 0.999';
  const files = [
    ...SMALL_FILES.map((name) => ({ name, cases: load(name) })),
    ...['cifar100', '20news'].map((name) => ({
      name: `${name}, ${spoiler}`,
      cases: SPOILERS[spoiler](load(name)),
    })),
  ];
  printHead('File', 'Labels when settled (median)', 'Wrong answers');
  for (const { name, cases } of files) {
    const full = classInput(cases, { question });
    const truth = byAccuracy(cases, null)[0];
    const stops = Array.from({ length: runs(20) }, (_, run) => {
      const { labels } = labelledBy(full, 'default', Infinity, new Random(run));
      for (let count = FIRST_LOOK; ; count = Math.min(labels.length, Math.ceil(count * LOOK_GROWTH))) {
        const { settled, leaders } = answerQuestion({ ...full, labels: labels.slice(0, count) }, question);
        if (settled) return { count, wrong: leaders[0].name !== truth };
      }
    });
    const median = quantile(Float64Array.from(stops, ({ count }) => count).sort(), 0.5);
    const wrong = stops.filter((stop) => stop.wrong).length;
    printRow(name, Math.round(median).toLocaleString('en'), `${wrong} of ${stops.length}`);
  }
}
