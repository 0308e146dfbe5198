import { classInput } from '../../support/class-cases';
import { inBatches, replayOf, selectorOf } from '../../support/class-selectors';
import { load } from './files';
import { printHead, printRow, shareNeeded, type Runs } from './tables';

/** Published: the shares for random and Thompson in Ji, Logan, Smyth and Steyvers. Runs end at the horizons, for speed. */
const ROWS = [
  { file: 'cifar100', top: 1, usual: 3000, published: [81.1, 24.9], horizons: [0.5, 0.25] },
  { file: 'cifar100', top: 10, usual: 500, published: [99.8, 55.1], horizons: [0.8, 0.45] },
  { file: 'svhn', top: 1, usual: 500, published: [90.5, 82.8], horizons: [1, 0.4] },
  { file: 'svhn', top: 3, usual: 500, published: [100, 96], horizons: [1, 0.8] },
  { file: 'imagenet', top: 1, usual: 100, published: [96.9, 9.3], horizons: [0.13, 0.03] },
  { file: 'imagenet', top: 10, usual: 100, published: [99.6, 17.1], horizons: [0.3, 0.1] },
  { file: '20news', top: 1, usual: 500, published: [53.9, 16.9], horizons: [0.6, 0.3] },
  { file: '20news', top: 3, usual: 500, published: [92, 42.5], horizons: [0.8, 0.4] },
];
const BATCH = 50;

function inputFor(file: string, top: number) {
  return classInput(load(file), { question: { task: 'least-accurate', by: null, top } });
}

export function leastAccurate(runs: Runs): void {
  printHead(
    'File',
    'm',
    'Runs',
    'Published random',
    '`random`',
    'Published Thompson',
    '`thompson`',
    '`default`',
  );
  for (const { file, top, usual, published, horizons } of ROWS) {
    const input = inputFor(file, top);
    const count = runs(usual);
    printRow(
      file,
      top,
      count,
      published[0].toFixed(1),
      shareNeeded(replayOf(input, selectorOf('random'), count)),
      published[1].toFixed(1),
      shareNeeded(replayOf(input, selectorOf('thompson'), count, horizons[0])),
      shareNeeded(replayOf(input, selectorOf('default'), count, horizons[1])),
    );
  }
}

export function otherStrategies(runs: Runs): void {
  const others = ['top-two', 'epsilon-greedy', 'bayes-ucb'] as const;
  printHead('File', 'm', ...others.map((name) => `\`${name}\``), `\`default\`, batches of ${BATCH}`);
  for (const { file, top, horizons } of ROWS.filter(({ file }) => file !== 'imagenet')) {
    const input = inputFor(file, top);
    printRow(
      file,
      top,
      ...others.map((name) => shareNeeded(replayOf(input, selectorOf(name), runs(100)))),
      shareNeeded(replayOf(input, inBatches('default', BATCH), runs(100), horizons[1])),
    );
  }
}
