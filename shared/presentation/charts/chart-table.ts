import { formatInterval } from '../../format';
import type { Cell, Table } from '../blocks';
import {
  countCell,
  estimateCells,
  intervalColumn,
  NOT_APPLICABLE,
  numberCell,
  numberColumn,
  textColumn,
  when,
} from '../tables';
import type { Chart, CurveChart, IntervalChart, IntervalRow, MatrixChart } from './chart';

function intervalTable({ title, rowLabel, noteLabel, axis, level, rows }: IntervalChart): Table {
  const hasNotes = rows.some((row) => row.note);
  const hasPairs = rows.some((row) => row.modelFree);
  const figures = (row: IntervalRow): Cell[] =>
    !row.estimate && row.bounds
      ? [NOT_APPLICABLE, `bounds ${formatInterval(row.bounds, axis.unit)}`]
      : estimateCells(row.estimate, axis.unit);
  return {
    title,
    columns: [
      textColumn(rowLabel),
      numberColumn(axis.label),
      intervalColumn(level),
      ...when(hasPairs, numberColumn('Model-free interval')),
      ...when(hasNotes, textColumn(noteLabel ?? 'Note')),
    ],
    rows: rows.map((row) => [
      row.label,
      ...figures(row),
      ...when(hasPairs, row.modelFree ? formatInterval(row.modelFree, axis.unit) : NOT_APPLICABLE),
      ...when(hasNotes, row.note ?? ''),
    ]),
  };
}

function curveTable({ title, x, y, curves }: CurveChart): Table {
  const points = curves.flatMap((curve) => curve.points.map((point) => ({ ...point, name: curve.name })));
  const hasNames = curves.length > 1;
  const hasIntervals = points.some((point) => point.interval);
  const hasNotes = points.some((point) => point.note);
  return {
    title,
    columns: [
      ...when(hasNames, textColumn('Series')),
      numberColumn(x.label),
      numberColumn(y.label),
      ...when(hasIntervals, numberColumn('Interval')),
      ...when(hasNotes, textColumn('Note')),
    ],
    rows: points.map((point) => [
      ...when(hasNames, point.name),
      numberCell(point.x, x.unit),
      numberCell(point.y, y.unit),
      ...when(hasIntervals, point.interval ? formatInterval(point.interval, y.unit) : NOT_APPLICABLE),
      ...when(hasNotes, point.note ?? ''),
    ]),
  };
}

function matrixTable(chart: MatrixChart): Table {
  return {
    title: chart.title,
    columns: [
      textColumn(chart.rowLabel),
      textColumn(chart.columnLabel),
      numberColumn('Labels'),
      numberColumn('Share'),
      intervalColumn(chart.level),
    ],
    rows: chart.cells.map((cell) => [
      chart.rows[cell.row],
      chart.columns[cell.column],
      countCell(cell.count),
      ...estimateCells(cell.estimate, 'percent'),
    ]),
  };
}

/** All that a chart draws, with every name in full. */
export function chartTable(chart: Chart): Table {
  switch (chart.form) {
    case 'intervals':
      return intervalTable(chart);
    case 'curves':
      return curveTable(chart);
    case 'matrix':
      return matrixTable(chart);
  }
}
