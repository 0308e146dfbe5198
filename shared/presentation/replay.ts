import { ESTIMATORS } from '../estimators';
import type { PlannedFigure } from '../figures';
import { countOf, formatCount, formatLevel, formatSize, formatTolerance, listOf } from '../format';
import { ENOUGH_SHARE, type FairnessReplay, type FairnessReplayRow } from '../replay';
import { chartBlock, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { Curve, CurveChart } from './charts/chart';
import { countColumn, numberColumn, tableOf, textColumn, when } from './tables';
import { capitalised, FIGURE_NAMES, figureInSentence } from './terms';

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

function replayMethodName(method: FairnessReplayRow['method']): string {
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
  const most = formatCount(Math.max(...results.map(({ budget }) => budget)));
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
      outcome,
      `By the ${replayMethodName(method).toLowerCase()} estimator, a gap was on average out by ${listOf(distances)}.`,
    ),
    tableBlock(
      tableOf(
        `Enough labels to put ${formatLevel(ENOUGH_SHARE)} of the estimates within ${formatTolerance(tolerance)} of the true gap`,
        grouped(enough, ({ figure }) => figure),
        [
          textColumn('Figure', (own) => FIGURE_NAMES[own[0].figure]),
          errors.map(({ strategy }, index) =>
            numberColumn(
              capitalised(LABELS[strategy]),
              'count',
              (own) => own[index].budget ?? `more than ${most}`,
            ),
          ),
        ],
      ),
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

function errorChart(figure: PlannedFigure, cells: readonly Average[]): CurveChart {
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

const APPROACH = textColumn('Approach', ({ name }: Average) => name);
const BUDGET = countColumn('Labels', ({ budget }: Average) => budget);
const ERROR = numberColumn('Error (points)', 'size', ({ error }: Average) => error);
const INTERVALS = [
  numberColumn('Width (points)', 'size', ({ width }: Average) => width),
  numberColumn('Coverage', 'percent', ({ coverage }: Average) => coverage),
];

function averageTable(figure: PlannedFigure, cells: readonly Average[], level: number): Table {
  const bound = numberColumn(
    'Published bound (points)',
    'size',
    (cell: Average) => cell.errorBound ?? undefined,
  );
  return tableOf(
    `${FIGURE_NAMES[figure]}: error, width and coverage`,
    cells,
    [APPROACH, BUDGET, ERROR, cells.some((cell) => cell.errorBound !== null) && bound, INTERVALS],
    `Averaged over the groups. Coverage is how often the interval held the true gap, and should be near ${formatLevel(level)} or above.`,
  );
}

function gapTable(results: readonly FairnessReplayRow[]): Table {
  const rows = results.map((row) => ({ ...row, name: approach(row) }));
  return tableOf('Every replayed gap', rows, [
    textColumn('Figure', (row) => FIGURE_NAMES[row.figure]),
    textColumn('Group', (row) => `${row.group} (${row.attribute})`),
    [APPROACH, BUDGET, numberColumn('True gap (points)', 'points', (row) => row.truth), ERROR, ...INTERVALS],
  ]);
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
