import type { Assessment, ClassAssessment } from '../assessment';
import { countOf, formatCount } from '../format';
import type { Mapping } from '../settings';
import { chartBlock, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { MatrixChart } from './charts/chart';
import { rankingBlocks, worstFirst, type Slicing } from './slices';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn, when } from './tables';
import { predictedName, trueName } from './terms';

const CLASSES_IN_FULL = 20;
const WORST_CLASSES = 10;
const MISTAKES_LISTED = 20;

/** With many classes: the least accurate, and then what they are most often mistaken for. */
function matrixParts(classes: readonly ClassAssessment[]): { rows: ClassAssessment[]; columns: string[] } {
  const predicted = classes.filter((each) => each.rows > 0);
  if (classes.length <= CLASSES_IN_FULL)
    return { rows: predicted, columns: classes.map((each) => each.name) };
  const rows = predicted
    .sort((a, b) => (a.accuracy?.mean ?? 1) - (b.accuracy?.mean ?? 1))
    .slice(0, WORST_CLASSES);
  const truths = rows
    .flatMap((row) => row.confusion.filter((cell) => cell.count > 0))
    .sort((a, b) => b.mean - a.mean)
    .map((cell) => cell.truth);
  return {
    rows,
    columns: [...new Set([...rows.map((row) => row.name), ...truths])].slice(0, CLASSES_IN_FULL),
  };
}

function confusionChart({ classes, level }: Assessment, mapping: Mapping): MatrixChart {
  const { rows, columns } = matrixParts(classes);
  const isPart = classes.length > CLASSES_IN_FULL;
  return {
    form: 'matrix',
    title: isPart
      ? `Confusion matrix: the ${formatCount(rows.length)} least accurate predictions`
      : 'Confusion matrix',
    caption:
      'Each row is one prediction, and shows what per cent of its cases really belonged to each class. ' +
      (isPart
        ? 'Only the commonest true classes are shown, so a row need not sum to 100, and a blank is a small share or none.'
        : 'Each row sums to 100, but for rounding.'),
    rowLabel: 'Predicted',
    columnLabel: 'Really',
    level,
    rows: rows.map((row) => predictedName(row.name, mapping)),
    columns: columns.map((name) => trueName(name, mapping)),
    cells: rows.flatMap(({ confusion }, row) =>
      confusion
        .map(({ truth, count, ...estimate }) => ({ row, column: columns.indexOf(truth), estimate, count }))
        .filter((cell) => cell.column >= 0)
        .sort((a, b) => a.column - b.column),
    ),
  };
}

/** Only mistakes that a label has shown, so that none is listed on the prior's word alone. */
function mistakesTable({ classes, level, labelled, rows: pool }: Assessment, mapping: Mapping): Table {
  const mistakes = classes
    .flatMap(({ name, rows, confusion }) =>
      confusion
        .filter((cell) => cell.truth !== name && cell.count > 0)
        .map((cell) => ({ name, cell, cases: rows * cell.mean })),
    )
    .sort((a, b) => b.cases - a.cases);
  return tableOf('The commonest mistakes', mistakes.slice(0, MISTAKES_LISTED), [
    textColumn('Predicted', ({ name }) => predictedName(name, mapping)),
    textColumn('Really', ({ cell }) => trueName(cell.truth, mapping)),
    countColumn('Seen in labels', ({ cell }) => cell.count),
    estimateColumns('Share of the prediction', 'percent', level, ({ cell }) => cell),
    labelled < pool && countColumn('Estimated cases', ({ cases }) => Math.round(cases)),
  ]);
}

export function confusionBlocks(assessment: Assessment, mapping: Mapping): Block[] {
  const mistakes = mistakesTable(assessment, mapping);
  return [
    chartBlock(confusionChart(assessment, mapping)),
    ...when(mistakes.rows.length > 0, tableBlock(mistakes)),
  ];
}

export function costBasis({ customCosts }: Assessment): Block {
  return paragraph(
    customCosts
      ? 'Each kind of mistake is charged at the cost in the auditor’s cost matrix.'
      : 'No cost matrix was given, so every mistake costs 1 and the expected cost is the share of predictions that are wrong.',
  );
}

export function costBlocks(assessment: Assessment, slicing: Slicing): Block[] {
  const table = tableOf(
    `Cost per case and in all, by ${slicing.title}`,
    worstFirst(slicing, 'expectedCost'),
    [
      textColumn(slicing.rowLabel, (slice) => slice.name),
      countColumn('Cases', (slice) => slice.rows),
      estimateColumns('Cost per case', 'number', assessment.level, (slice) => slice.estimate),
      numberColumn('Cost in all', 'number', (slice) => slice.rows * slice.estimate.mean),
    ],
  );
  return [
    ...rankingBlocks(assessment, slicing, 'expectedCost', (slice) => countOf(slice.labelled, 'label')),
    ...when(assessment.customCosts, tableBlock(table)),
  ];
}
