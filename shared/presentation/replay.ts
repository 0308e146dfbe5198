import { ESTIMATORS } from '../estimators';
import type { Figure } from '../figures';
import {
  countOf,
  formatCount,
  formatExact,
  formatLevel,
  formatPercent,
  formatSize,
  formatTolerance,
  listOf,
} from '../format';
import {
  ENOUGH_SHARE,
  type ClassReplay,
  type FairnessReplay,
  type FairnessReplayRow,
  type StrategyReplay,
} from '../replay';
import type { Mapping } from '../settings';
import { chartBlock, facts, heading, list, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { Axis, Curve, CurveChart } from './charts/chart';
import { countCell, NOT_APPLICABLE, numberCell, numberColumn, textColumn, when } from './tables';
import {
  capitalised,
  FIGURE_NAMES,
  figureInSentence,
  questionText,
  quoted,
  sliceName,
  STRATEGY_NAMES,
} from './terms';

type Measure = 'error' | 'width' | 'coverage' | 'errorBound';

/** The replayed gaps that share an estimator, a strategy and a budget, averaged. */
interface Average extends Record<Measure, number | null> {
  name: string;
  budget: number;
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

export function replayMethodName(method: FairnessReplayRow['method']): string {
  return method === 'model-free' ? 'Model-free' : ESTIMATORS[method].name;
}

const LABELS = { default: 'chosen labels', random: 'random labels' };

function approach({ method, strategy }: FairnessReplayRow): string {
  return `${replayMethodName(method)}, ${LABELS[strategy]}`;
}

function conclusionBlocks({
  conclusion: { method, errors, winner, enough },
  tolerance,
  results,
}: FairnessReplay): Block[] {
  if (errors.length === 0) return [];
  const most = countOf(Math.max(...results.map(({ budget }) => budget)), 'label');
  const outcome = winner
    ? `${capitalised(LABELS[winner])} won.`
    : errors.length > 1
      ? 'Neither strategy won: the difference between them is within chance.'
      : '';
  const distances = errors.map(
    ({ strategy, error }) => `${formatSize(error)} points with ${LABELS[strategy]}`,
  );
  return [
    paragraph(
      ...when(outcome !== '', outcome),
      `By the ${replayMethodName(method).toLowerCase()} estimator, a gap was on average out by ${listOf(distances)}.`,
    ),
    paragraph(
      `Enough labels to put ${formatLevel(ENOUGH_SHARE)} of the estimates within ${formatTolerance(tolerance)} of the true gap:`,
    ),
    facts(
      grouped(enough, ({ figure }) => figure).map((own) => [
        FIGURE_NAMES[own[0].figure],
        own
          .map(({ strategy, budget }) =>
            budget === null
              ? `${LABELS[strategy]}: more than the ${most} tried`
              : `${LABELS[strategy]}: ${formatCount(budget)}`,
          )
          .map(capitalised)
          .join('. '),
      ]),
    ),
  ];
}

function averages(rows: readonly FairnessReplayRow[]): Average[] {
  return grouped(rows, approach)
    .flatMap((own) => grouped(own, (row) => String(row.budget)))
    .map((cell) => {
      const mean = (measure: Measure): number | null => {
        const values = cell.flatMap((row) => row[measure] ?? []);
        return values.length === 0 ? null : values.reduce((a, b) => a + b) / values.length;
      };
      const means = {
        error: mean('error'),
        width: mean('width'),
        coverage: mean('coverage'),
        errorBound: mean('errorBound'),
      };
      return { name: approach(cell[0]), budget: cell[0].budget, ...means };
    });
}

function errorChart(figure: Figure, cells: readonly Average[]): CurveChart {
  const curves = grouped(cells, (cell) => cell.name).map((own): Curve => ({
    name: own[0].name,
    style: 'line',
    points: own
      .flatMap(({ budget, error }) => (error === null ? [] : [{ x: budget, y: error }]))
      .sort((a, b) => a.x - b.x),
  }));
  const upper = Math.max(0, ...cells.map((cell) => cell.error ?? 0));
  return {
    form: 'curves',
    title: `Error of the gap in ${figureInSentence(figure)}`,
    caption:
      'How far the estimated gap was, on average, from the gap in the fully labelled file. Lower is better.',
    x: { label: 'Labels', unit: 'count' },
    y: { label: 'Error (points)', unit: 'size', range: { lower: 0, upper } },
    curves,
  };
}

function averageTable(figure: Figure, cells: readonly Average[], level: number): Table {
  const hasBound = cells.some((cell) => cell.errorBound !== null);
  return {
    title: `${FIGURE_NAMES[figure]}: error, width and coverage`,
    columns: [
      textColumn('Approach'),
      ...[
        'Labels',
        'Error (points)',
        ...when(hasBound, 'Published bound (points)'),
        'Width (points)',
        'Coverage',
      ].map(numberColumn),
    ],
    rows: cells.map((cell) => [
      cell.name,
      countCell(cell.budget),
      numberCell(cell.error, 'size'),
      ...when(hasBound, cell.errorBound === null ? NOT_APPLICABLE : numberCell(cell.errorBound, 'size')),
      numberCell(cell.width, 'size'),
      numberCell(cell.coverage, 'percent'),
    ]),
    note: `Averaged over the groups. Coverage is how often the interval held the true gap, and should be near ${formatLevel(level)} or above.`,
  };
}

function gapTable(rows: readonly FairnessReplayRow[]): Table {
  return {
    title: 'Every replayed gap',
    columns: [
      ...['Figure', 'Group', 'Approach'].map(textColumn),
      ...['Labels', 'True gap (points)', 'Error (points)', 'Width (points)', 'Coverage'].map(numberColumn),
    ],
    rows: rows.map((row) => [
      FIGURE_NAMES[row.figure],
      `${row.group} (${row.attribute})`,
      approach(row),
      countCell(row.budget),
      numberCell(row.truth, 'points'),
      numberCell(row.error, 'size'),
      numberCell(row.width, 'size'),
      numberCell(row.coverage, 'percent'),
    ]),
  };
}

export function fairnessReplayBlocks(replay: FairnessReplay): Block[] {
  const { rows, runs, seed, level, results } = replay;
  if (results.length === 0)
    return [paragraph('No gap is defined in this file, so there is nothing to replay.')];
  return [
    ...conclusionBlocks(replay),
    paragraph(
      `The outcomes of ${countOf(rows, 'case')} were hidden and the audit was replayed ${countOf(runs, 'time')} (seed ${String(seed)}).`,
      'Each estimate is scored against the fully labelled file.',
    ),
    ...grouped(results, (row) => row.figure).flatMap((own) => {
      const cells = averages(own);
      const hasCurve = new Set(cells.map((cell) => cell.budget)).size > 1;
      return [
        ...when(hasCurve, chartBlock(errorChart(own[0].figure, cells))),
        tableBlock(averageTable(own[0].figure, cells, level)),
      ];
    }),
    tableBlock(gapTable(results)),
  ];
}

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
  const labels = ['Labels needed', 'Share of the file', 'Standard error (points)', 'Saved against random'];
  return {
    title: 'Labels needed by each strategy',
    columns: [textColumn('Strategy'), ...labels.map(numberColumn)],
    rows: strategies.map(({ strategy, labelsNeeded, noise, labelsSaved }) => [
      STRATEGY_NAMES[strategy],
      labelsNeeded === null ? 'never' : countCell(Math.round(labelsNeeded * rows)),
      labelsNeeded === null ? NOT_APPLICABLE : numberCell(labelsNeeded, 'percent'),
      noise === null ? NOT_APPLICABLE : numberCell(noise, 'size'),
      labelsSaved === null || strategy === 'random' ? NOT_APPLICABLE : countCell(labelsSaved),
    ]),
    note: 'Two shares that are less than about two standard errors apart may differ by chance.',
  };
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
      ...when(truth.length > 0, `The true answer is ${listOf(truth, 10)}.`),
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
