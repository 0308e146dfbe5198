import { CLASS_STRATEGIES, classQuestionSchema } from '../../../shared/settings';
import { unlabelledByCell } from '../../../src-main/engines/input';
import { replayClassRuns } from '../../../src-main/engines/replay/class-runs';
import { summariseClassReplay } from '../../../src-main/engines/replay/class-summary';
import { createClassSelector } from '../../../src-main/engines/selection/classes/selector';
import { Random } from '../../../src-main/stats/random';
import { quantile } from '../../../src-main/stats/summaries';
import { classInput, syntheticCosts } from '../../support/class-cases';
import { labelledBy } from '../../support/class-selectors';
import { load } from './files';
import { printHead, printRow, type Runs } from './tables';

const TASKS = [
  'least-accurate',
  'least-calibrated',
  'most-costly',
  'estimate-accuracy',
  'estimate-confusion',
];
const LABELS = 1000;
const LABELS_BEFORE = [1000, 10_000];
const RESTARTS = 21;

/** CPU time, since it changes less than the clock's when the machine is busy. */
function milliseconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function choosing(runs: Runs): void {
  const cases = load('imagenet');
  const plain = classInput(cases);
  const costed = classInput(cases, { options: { costs: syntheticCosts(cases.classes) } });
  printHead(
    'Task, 1,000 classes',
    ...CLASS_STRATEGIES.map((name) => `\`${name}\``),
    ...LABELS_BEFORE.map((labels) => `Batch start, ${labels.toLocaleString('en')} labels`),
  );
  for (const task of TASKS) {
    const full = {
      ...(task === 'most-costly' ? costed : plain),
      question: classQuestionSchema.parse({ task }),
    };
    const count = runs(LABELS);
    const each = CLASS_STRATEGIES.map(
      (strategy) => milliseconds(() => labelledBy(full, strategy, count, new Random(1))) / count,
    );
    const starts = LABELS_BEFORE.map((labels) => {
      const input = labelledBy(full, 'default', labels, new Random(1));
      const available = unlabelledByCell(input);
      const times = Float64Array.from({ length: RESTARTS }, (_, run) =>
        milliseconds(() => createClassSelector(input, available, 'default').choose(new Random(run))),
      );
      return `${quantile(times.sort(), 0.5).toFixed(1)} ms`;
    });
    printRow(`\`${task}\``, ...each.map((time) => `${time.toFixed(2)} ms`), ...starts);
  }
}

function replaying(runs: Runs): void {
  const input = classInput(load('cifar100'));
  const numbers = [...Array(runs(200)).keys()];
  const strategies = ['default', 'thompson', 'random'] as const;
  printHead(`${numbers.length} replays of CIFAR-100`, ...strategies.map((name) => `\`${name}\``));
  for (const top of [1, 10]) {
    const times = strategies.map((strategy) => {
      const question = { task: 'least-accurate', by: null, top } as const;
      const request = { question, strategies: [strategy], runs: numbers.length };
      return milliseconds(() =>
        summariseClassReplay(input, request, [replayClassRuns(input, request, numbers)]),
      );
    });
    printRow(`m = ${top}`, ...times.map((time) => `${(time / 1000).toFixed(1)} s`));
  }
}

export function speed(runs: Runs): void {
  choosing(runs);
  replaying(runs);
}
