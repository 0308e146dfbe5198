import { countOf, formatCount, formatExact, formatLevel, formatPercent, formatSize, listOf } from '../format';
import { type ClassReplay, type StrategyReplay } from '../replay';
import type { Mapping } from '../settings';
import { chartBlock, heading, list, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { Axis } from './charts/chart';
import { countColumn, numberColumn, tableOf, textColumn } from './tables';
import { questionText, quoted, sliceName, STRATEGY_NAMES } from './terms';

const MEASURES: Record<
  ClassReplay['measure'],
  { axis: Axis; meaning: string; target: (value: number) => string }
> = {
  'reciprocal-rank': {
    axis: { label: 'Mean reciprocal rank', unit: 'number', range: { lower: 0, upper: 1 } },
    meaning: 'How near the top the true answer was ranked: 1 means first in every run.',
    target: (value) => `a mean reciprocal rank of ${formatExact(value)}`,
  },
  rmse: {
    axis: { label: 'Error (points)', unit: 'size' },
    meaning: 'The root mean square error of the estimates. Lower is better.',
    target: (value) => `an error of ${formatSize(value)} points`,
  },
  'success-rate': {
    axis: { label: 'Runs with the right answer', unit: 'percent', range: { lower: 0, upper: 1 } },
    meaning: 'The share of runs that had the right answer.',
    target: (value) => `the right answer in ${formatLevel(value)} of runs`,
  },
};

function strategySentence({ strategy, labelsNeeded, labelsSaved }: StrategyReplay, rows: number): string {
  if (labelsNeeded === null) return `${STRATEGY_NAMES[strategy]} never reached the target.`;
  const saved =
    labelsSaved === null || strategy === 'random'
      ? ''
      : `, ${formatCount(Math.abs(labelsSaved))} ${labelsSaved < 0 ? 'more' : 'fewer'} than random labelling`;
  return `${STRATEGY_NAMES[strategy]} needed ${countOf(Math.round(labelsNeeded * rows), 'label')} (${formatPercent(labelsNeeded)} of the file)${saved}.`;
}

function strategyTable({ strategies, rows }: ClassReplay): Table {
  return tableOf(
    'Labels needed by each strategy',
    strategies,
    [
      textColumn('Strategy', ({ strategy }) => STRATEGY_NAMES[strategy]),
      numberColumn('Labels needed', 'count', ({ labelsNeeded }) =>
        labelsNeeded === null ? 'never' : Math.round(labelsNeeded * rows),
      ),
      numberColumn('Share of the file', 'percent', ({ labelsNeeded }) => labelsNeeded ?? undefined),
      numberColumn('Standard error (points)', 'size', ({ noise }) => noise ?? undefined),
      countColumn('Saved against random', ({ strategy, labelsSaved }) =>
        strategy === 'random' ? undefined : (labelsSaved ?? undefined),
      ),
    ],
    'Two shares that are less than about two standard errors apart may differ by chance.',
  );
}

export function classReplayBlocks(replay: ClassReplay, mapping: Mapping): Block[] {
  const { question, rows, strategies } = replay;
  const { axis, meaning, target } = MEASURES[replay.measure];
  const truth = replay.truth.map((name) =>
    quoted(sliceName(name, 'by' in question ? question.by : null, mapping)),
  );
  return [
    heading(questionText(question, mapping)),
    paragraph(
      `The labels of ${countOf(rows, 'case')} were hidden and each strategy was replayed ${countOf(replay.runs, 'time')} (seed ${String(replay.seed)}).`,
      `The target was ${target(replay.target)}.`,
      truth.length > 0 && `The true answer is ${listOf(truth, 10)}.`,
    ),
    ...list(strategies.map((strategy) => strategySentence(strategy, rows))),
    chartBlock({
      form: 'curves',
      title: 'Learning curves',
      caption: meaning,
      x: { label: 'Labels', unit: 'count' },
      y: axis,
      curves: strategies.map(({ strategy, curve }) => ({
        name: STRATEGY_NAMES[strategy],
        style: 'line',
        points: curve.map(({ labels, score }) => ({ x: labels, y: score })),
      })),
      guides: [{ axis: 'y', value: replay.target, label: 'Target' }],
    }),
    tableBlock(strategyTable(replay)),
  ];
}
