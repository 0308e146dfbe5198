import { formatInterval } from '../../format';
import type { Table } from '../blocks';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn } from '../tables';
import type { Chart, CurveChart, IntervalChart, MatrixChart } from './chart';

function intervalTable({ title, rowLabel, noteLabel = 'Note', axis, level, rows }: IntervalChart): Table {
  const { label, unit } = axis;
  return tableOf(title, rows, [
    textColumn(rowLabel, (row) => row.label),
    estimateColumns(
      label,
      unit,
      level,
      (row) => row.estimate,
      (row) => row.bounds,
    ),
    rows.some((row) => row.modelFree) &&
      numberColumn(
        'Model-free interval',
        unit,
        (row) => row.modelFree && formatInterval(row.modelFree, unit),
      ),
    rows.some((row) => row.note) && textColumn(noteLabel, (row) => row.note ?? ''),
  ]);
}

function curveTable({ title, x, y, curves }: CurveChart): Table {
  const points = curves.flatMap((curve) => curve.points.map((point) => ({ ...point, name: curve.name })));
  return tableOf(title, points, [
    curves.length > 1 && textColumn('Series', (point) => point.name),
    numberColumn(x.label, x.unit, (point) => point.x),
    numberColumn(y.label, y.unit, (point) => point.y),
    points.some((point) => point.interval) &&
      numberColumn('Interval', y.unit, ({ interval }) => interval && formatInterval(interval, y.unit)),
    points.some((point) => point.note) && textColumn('Note', (point) => point.note ?? ''),
  ]);
}

function matrixTable(chart: MatrixChart): Table {
  return tableOf(chart.title, chart.cells, [
    textColumn(chart.rowLabel, (cell) => chart.rows[cell.row]),
    textColumn(chart.columnLabel, (cell) => chart.columns[cell.column]),
    countColumn('Labels', (cell) => cell.count),
    estimateColumns('Share', 'percent', chart.level, (cell) => cell.estimate),
  ]);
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
