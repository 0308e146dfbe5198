import type { EChartsOption } from 'echarts';
import type { Histogram } from '../../estimates';
import { formatAmount, formatEstimate, formatInterval, UNDEFINED } from '../../format';
import type { IntervalChart, IntervalRow } from './chart';
import {
  backdropSeries,
  baseOption,
  box,
  drawingSeries,
  gridOf,
  label,
  line,
  polygon,
  scaleOf,
  valueAxis,
  type Pixel,
  type Place,
  type Scale,
  type Shape,
} from './chart-parts';
import { widest, wrapLines } from './chart-text';
import type { Palette } from './themes';

const TOP = 4;
const GUTTER = 14;
const HILL = 30;
/** Below this width the figures leave the margin, and are read from the table or the tooltip. */
const NARROW = 480;

function hasHills(chart: IntervalChart): boolean {
  return chart.rows.some((row) => row.posterior);
}

function rowHeight(chart: IntervalChart): number {
  return hasHills(chart) ? HILL + 14 : chart.compact ? 19 : 31;
}

function bottomOf(chart: IntervalChart): number {
  return chart.compact ? 22 : 42;
}

export function intervalHeight(chart: IntervalChart): number {
  return TOP + Math.max(1, chart.rows.length) * rowHeight(chart) + bottomOf(chart);
}

/** Everything that the axis must take in. */
export function intervalExtent(chart: IntervalChart): number[] {
  const ranges = [chart.band, ...chart.rows.flatMap((row) => [row.estimate ?? row.bounds, row.modelFree])];
  return [
    ...ranges.flatMap((range) => (range ? [range.lower, range.upper] : [])),
    ...chart.rows.flatMap((row) => (row.estimate ? [row.estimate.mean] : [])),
    ...chart.rows.flatMap((row) => (row.posterior ? [row.posterior.from, row.posterior.to] : [])),
    ...(chart.line === undefined ? [] : [chart.line]),
  ];
}

function figureText(chart: IntervalChart, row: IntervalRow): string {
  const { unit, finest } = chart.axis;
  if (row.estimate)
    return formatEstimate(row.estimate, finest ? (value) => formatAmount(value, finest, '+') : unit);
  return row.bounds ? `bounds ${formatInterval(row.bounds, unit)}` : UNDEFINED;
}

function marker([x, y]: Pixel, kind: IntervalRow['marker'], colour: string, palette: Palette): Shape {
  if (kind === 'clear') return box([x - 4, y - 4], [x + 4, y + 4], colour);
  if (kind === 'alert') {
    const corners: Pixel[] = [
      [x - 6, y],
      [x, y - 6],
      [x + 6, y],
      [x, y + 6],
    ];
    return polygon(corners, colour);
  }
  if (kind === 'favour') {
    const points: Pixel[] = [
      [x - 5.5, y + 4],
      [x, y - 5.5],
      [x + 5.5, y + 4],
    ];
    return {
      type: 'polygon',
      shape: { points },
      style: { fill: palette.background, stroke: colour, lineWidth: 1.5 },
    };
  }
  const fill = kind === 'open' ? palette.background : colour;
  return { type: 'circle', shape: { cx: x, cy: y, r: 3.5 }, style: { fill, stroke: colour, lineWidth: 1.5 } };
}

function hill({ from, to, shares }: Histogram, xOf: (value: number) => number, y: number): Pixel[] {
  const peak = Math.max(...shares);
  const step = (to - from) / shares.length;
  const ridge = shares.map((share, i): Pixel => [xOf(from + (i + 0.5) * step), y - (HILL * share) / peak]);
  return [[xOf(from), y], ...ridge, [xOf(to), y]];
}

function marks(row: IntervalRow, place: Place, scale: Scale, y: number, palette: Palette): Shape[] {
  const range = row.estimate ?? row.bounds;
  if (!range) return [];
  const xOf = (value: number): number => place(Math.min(scale.upper, Math.max(scale.lower, value)), 0)[0];
  const isUnsure = row.marker === 'open' || !row.estimate;
  const colour = row.marker === 'alert' ? palette.alert : isUnsure ? palette.muted : palette.accent;
  const end = (value: number): Shape => {
    const x = xOf(value);
    const beyond = value > scale.upper ? 1 : value < scale.lower ? -1 : 0;
    if (beyond === 0) return line([x, y - 3.5], [x, y + 3.5], colour, 1.5);
    const arrow: Pixel[] = [
      [x, y - 4],
      [x + 7 * beyond, y],
      [x, y + 4],
    ];
    return polygon(arrow, colour);
  };
  const { estimate, posterior, earlier, modelFree } = row;
  const isOnScale = estimate && estimate.mean >= scale.lower && estimate.mean <= scale.upper;
  return [
    ...(earlier ? [box([xOf(earlier.lower), y - 4], [xOf(earlier.upper), y + 4], palette.muted, 0.22)] : []),
    ...(posterior && posterior.to > posterior.from ? [polygon(hill(posterior, xOf, y), colour, 0.3)] : []),
    line([xOf(range.lower), y], [xOf(range.upper), y], colour, estimate ? 2 : 1.2, !estimate),
    ...(modelFree
      ? [line([xOf(modelFree.lower), y + 8], [xOf(modelFree.upper), y + 8], palette.muted, 1)]
      : []),
    end(range.lower),
    end(range.upper),
    ...(isOnScale ? [marker([xOf(estimate.mean), y], row.marker, colour, palette)] : []),
  ];
}

export function intervalOption(chart: IntervalChart, palette: Palette, width: number): EChartsOption {
  const { rows, band, line: centre } = chart;
  const isNarrow = width < NARROW;
  const margins = rows.flatMap((row) => [isNarrow ? '' : figureText(chart, row), row.note ?? '']);
  const nameWidth = Math.min(widest(rows.map((row) => row.label)), width * 0.28);
  const noteShift = chart.compact && !isNarrow ? widest(rows.map((row) => figureText(chart, row))) : 0;
  const noteWidth = Math.min(
    widest(noteShift > 0 ? rows.map((row) => row.note ?? '') : margins),
    width * 0.3,
  );
  const figureWidth = noteShift + noteWidth;
  const [left, right] = [nameWidth + GUTTER, figureWidth + GUTTER + 4];
  const steps = Math.min(8, Math.max(2, Math.floor((width - left - right) / 56)));
  const scale = scaleOf(chart.axis, intervalExtent(chart), steps);
  const count = Math.max(1, rows.length);

  const drawRow = (row: IntervalRow, place: Place, index: number): Shape[] => {
    const y = place(0, index + 0.5)[1];
    const figures = isNarrow ? '' : figureText(chart, row);
    const shift = figures && row.note && !chart.compact ? 6.5 : 0;
    const x = width - figureWidth;
    return [
      label(
        [nameWidth, y],
        wrapLines(row.label, nameWidth, chart.compact ? 1 : 2).join('\n'),
        'right',
        palette,
      ),
      ...marks(row, place, scale, hasHills(chart) ? y + HILL / 2 : y, palette),
      label([x, y - shift], figures, 'left', palette),
      label(
        [x + noteShift, y + shift],
        wrapLines(row.note ?? '', noteWidth, figures || chart.compact ? 1 : 2).join('\n'),
        'left',
        palette,
        palette.muted,
      ),
    ];
  };

  return {
    ...baseOption(palette),
    grid: gridOf(left, TOP, right, bottomOf(chart)),
    xAxis: valueAxis(chart.compact ? { ...chart.axis, label: '' } : chart.axis, scale, palette, 26),
    yAxis: { type: 'value', min: 0, max: count, inverse: true, show: false },
    series: [
      backdropSeries(-1, (place) =>
        band ? [box(place(band.lower, 0), place(band.upper, count), palette.band)] : [],
      ),
      backdropSeries(1, (place) =>
        centre === undefined ? [] : [line(place(centre, 0), place(centre, count), palette.muted)],
      ),
      drawingSeries({
        items: rows,
        draw: drawRow,
        describe: (row) => [row.label, figureText(chart, row), row.note ?? ''],
        z: 3,
      }),
    ],
  };
}
