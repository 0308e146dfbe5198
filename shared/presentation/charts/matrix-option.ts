import type { EChartsOption } from 'echarts';
import { countOf, formatEstimate, formatPercent } from '../../format';
import type { MatrixChart } from './chart';
import {
  backdropSeries,
  baseOption,
  box,
  drawingSeries,
  gridOf,
  label,
  line,
  type Place,
  type Shape,
} from './chart-parts';
import { shorten, widest } from './chart-text';
import type { Palette } from './themes';

const ROW_HEIGHT = 24;
const WIDEST_CELL = 110;
const TURNED_NAME = 110;
/** Column names lie flat up to this many columns, and are turned upright past it. */
const FLAT_COLUMNS = 5;
/** Pale enough for the ordinary text colour to be read on every cell. */
const FULL_TINT = 0.55;

function headHeight(chart: MatrixChart): number {
  return 28 + (chart.columns.length > FLAT_COLUMNS ? Math.min(widest(chart.columns), TURNED_NAME) : 14);
}

export function matrixHeight(chart: MatrixChart): number {
  return headHeight(chart) + chart.rows.length * ROW_HEIGHT + 4;
}

export function matrixOption(chart: MatrixChart, palette: Palette, width: number): EChartsOption {
  const { rows, columns } = chart;
  const nameWidth = Math.min(widest([...rows, chart.rowLabel]), width * 0.25);
  const left = nameWidth + 10;
  const top = headHeight(chart);
  const cellWidth = Math.min(WIDEST_CELL, (width - left - 2) / columns.length);

  const columnName = (name: string, x: number): Shape =>
    columns.length > FLAT_COLUMNS
      ? { ...label([x, top - 6], shorten(name, TURNED_NAME), 'left', palette), rotation: Math.PI / 2 }
      : label([x, top - 11], shorten(name, cellWidth - 4), 'center', palette);

  const drawFrame = (place: Place): Shape[] => [
    label([place(columns.length / 2, 0)[0], 8], chart.columnLabel, 'center', palette, palette.muted),
    label([nameWidth, top - 11], shorten(chart.rowLabel, nameWidth), 'right', palette, palette.muted),
    ...rows.map((name, i) =>
      label([nameWidth, place(0, i + 0.5)[1]], shorten(name, nameWidth), 'right', palette),
    ),
    ...columns.map((name, i) => columnName(name, place(i + 0.5, 0)[0])),
    ...[...rows, ''].map((_, i) => line(place(0, i), place(columns.length, i), palette.rule)),
    ...[...columns, ''].map((_, i) => line(place(i, 0), place(i, rows.length), palette.rule)),
  ];

  const drawCell = ({ row, column, estimate }: MatrixChart['cells'][number], place: Place): Shape[] => {
    const percent = formatPercent(estimate.mean, cellWidth > 60 ? 1 : 0);
    const text = cellWidth > 36 ? percent : percent.slice(0, -1);
    // The square root keeps the small shares off the diagonal, which are the mistakes, visible.
    const tint = FULL_TINT * Math.sqrt(estimate.mean);
    return [
      box(place(column, row), place(column + 1, row + 1), palette.accent, tint),
      label(place(column + 0.5, row + 0.5), percent === '0%' ? '' : text, 'center', palette),
    ];
  };

  return {
    ...baseOption(palette),
    grid: gridOf(left, top, width - left - cellWidth * columns.length, 4),
    xAxis: { type: 'value', min: 0, max: columns.length, show: false },
    yAxis: { type: 'value', min: 0, max: rows.length, inverse: true, show: false },
    series: [
      drawingSeries({
        items: chart.cells,
        draw: drawCell,
        describe: (cell) => [
          `${chart.rowLabel}: ${rows[cell.row]}`,
          `${chart.columnLabel}: ${columns[cell.column]}`,
          formatEstimate(cell.estimate, 'percent'),
          countOf(cell.count, 'label'),
        ],
        z: 2,
      }),
      backdropSeries(3, drawFrame),
    ],
  };
}
