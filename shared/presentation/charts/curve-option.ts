import type { EChartsOption, SeriesOption } from 'echarts';
import { formatInterval, formatValue } from '../../format';
import type { Curve, CurveChart, CurvePoint, Guide } from './chart';
import {
  backdropSeries,
  baseOption,
  box,
  gridOf,
  label,
  line,
  polygon,
  scaleOf,
  tickText,
  valueAxis,
  type Pixel,
  type Place,
  type Scale,
  type Shape,
} from './chart-parts';
import { FONT_SIZE, LINE_HEIGHT, shorten, textWidth, tooltipHtml, widest } from './chart-text';
import type { Palette } from './themes';

const PLOT_HEIGHT = 200;
const BOTTOM = 44;
const RIGHT = 24;
const LEGEND_ROW = 20;
/** A legend's symbol with the gaps around it. */
const LEGEND_ITEM = 55;
const NARROWEST = 330;
const DASHES = ['solid', [7, 4], [2, 3], [9, 3, 2, 3], [12, 6], [4, 4]] as const;
/** As paths, since a legend stretches the named shapes. */
const SYMBOLS = ['circle', 'path://M0 5L5 0L10 5L5 10Z', 'path://M0 0H10V10H0Z', 'path://M5 0L10 10H0Z'];
/** With more points than this, a line has no visible symbols and scattered points shrink. */
const CROWD = 14;

interface Frame {
  x: Scale;
  y: Scale;
  palette: Palette;
}

/** Room for two names to a row, whatever the width, or for all of them where they are short. */
function topOf({ curves }: CurveChart): number {
  const length = curves.reduce((sum, { name }) => sum + textWidth(name) + LEGEND_ITEM, 0);
  const rows = length <= NARROWEST ? 1 : Math.ceil(curves.length / 2);
  return 22 + (curves.length > 1 ? rows * LEGEND_ROW : 0);
}

export function curveHeight(chart: CurveChart): number {
  return topOf(chart) + PLOT_HEIGHT + BOTTOM;
}

function colourOf(palette: Palette, index: number): string {
  return palette.curves[index % palette.curves.length];
}

function frameOf(chart: CurveChart, palette: Palette, width: number): Frame {
  const points = chart.curves.flatMap((curve) => curve.points);
  const guided = (axis: Guide['axis']): number[] =>
    (chart.guides ?? []).filter((guide) => guide.axis === axis).map((guide) => guide.value);
  const ends = [chart.band, ...points.map((point) => point.interval)].flatMap((range) =>
    range ? [range.lower, range.upper] : [],
  );
  const xSteps = Math.min(10, Math.max(3, Math.floor(width / 65)));
  return {
    x: scaleOf(chart.x, [...points.map((point) => point.x), ...guided('x')], xSteps),
    y: scaleOf(chart.y, [...points.map((point) => point.y), ...ends, ...guided('y')], 5),
    palette,
  };
}

function uncertainty(curve: Curve, colour: string, place: Place): Shape[] {
  const spans = curve.points.flatMap(({ x, interval }) =>
    interval ? [{ low: place(x, interval.lower), high: place(x, interval.upper) }] : [],
  );
  if (curve.style === 'points') return spans.map(({ low, high }) => line(low, high, colour));
  const outline = [...spans.map(({ high }) => high), ...spans.map(({ low }) => low).reverse()];
  return spans.length > 1 ? [polygon(outline, colour, 0.18)] : [];
}

/** Claims the room for a label if it is free. One that would overprint another is left to the table and the tooltip. */
type Room = (left: number, y: number, text: string) => boolean;

function roomForLabels(width: number): Room {
  const taken: { left: number; right: number; y: number }[] = [];
  return (left, y, text) => {
    const right = left + textWidth(text);
    const isFree =
      left >= 0 &&
      right <= width &&
      taken.every(
        (other) => other.left >= right || left >= other.right || Math.abs(other.y - y) >= LINE_HEIGHT,
      );
    if (isFree) taken.push({ left, right, y });
    return isFree;
  };
}

/** The share of a label that lies to the left of its anchor. */
const BEFORE_ANCHOR = { center: 0.5, left: 0, right: 1 };

function guideShapes(
  guides: readonly Guide[],
  { x, y, palette }: Frame,
  width: number,
  place: Place,
): Shape[] {
  const claim = roomForLabels(width);
  return guides.flatMap((guide) => {
    if (guide.axis === 'y') {
      const end = place(x.upper, guide.value);
      return [
        line(place(x.lower, guide.value), end, palette.muted, 1, true),
        label([end[0] - 2, end[1] - 8], guide.label, 'right', palette, palette.muted),
      ];
    }
    const top = place(guide.value, y.upper);
    const along = (guide.value - x.lower) / (x.upper - x.lower);
    const align = ([along < 0.2 ? 'left' : 'center', 'left', 'right'] as const).find((each) =>
      claim(top[0] - BEFORE_ANCHOR[each] * textWidth(guide.label), top[1], guide.label),
    );
    return [
      line(place(guide.value, y.lower), top, palette.muted, 1, true),
      ...(align ? [label([top[0], top[1] - 9], guide.label, align, palette, palette.muted)] : []),
    ];
  });
}

function pointLabels(chart: CurveChart, palette: Palette, width: number, place: Place): Shape[] {
  const claim = roomForLabels(width);
  return chart.curves
    .flatMap((curve) => curve.points)
    .flatMap((point) => {
      if (!point.label) return [];
      const text = shorten(point.label, 130);
      const [x, y] = place(point.x, point.y);
      const length = textWidth(text);
      const align = x + 7 + length > width ? 'right' : 'left';
      const anchor: Pixel = [align === 'left' ? x + 7 : x - 7, y - 6];
      return claim(anchor[0] - BEFORE_ANCHOR[align] * length, y, text)
        ? label(anchor, text, align, palette)
        : [];
    });
}

function describe(chart: CurveChart, curve: Curve, point: CurvePoint): string {
  const interval = point.interval ? ` (${formatInterval(point.interval, chart.y.unit)})` : '';
  return tooltipHtml([
    curve.name,
    point.note ?? '',
    `${chart.x.label}: ${formatValue(point.x, chart.x.unit)}`,
    `${chart.y.label}: ${formatValue(point.y, chart.y.unit)}${interval}`,
  ]);
}

function curveSeries(chart: CurveChart, curve: Curve, index: number, palette: Palette): SeriesOption {
  const color = colourOf(palette, index);
  const isCrowded = curve.points.length > CROWD;
  const common = {
    name: curve.name,
    data: curve.points.map((point) => [point.x, point.y]),
    symbol: SYMBOLS[index % SYMBOLS.length],
    tooltip: {
      formatter: ({ dataIndex }: { dataIndex: number }) => describe(chart, curve, curve.points[dataIndex]),
    },
    emphasis: { disabled: true },
    clip: false,
    z: 3,
  };
  if (curve.style === 'points') {
    const itemStyle = { color, opacity: curve.points.length > 100 ? 0.5 : 1 };

    const symbolSize = (_: unknown, { dataIndex }: { dataIndex: number }): number => {
      const { size = isCrowded ? 0.1 : 0.35 } = curve.points[dataIndex];
      return 5 + 8 * size;
    };
    return { ...common, type: 'scatter', symbolSize, itemStyle, progressive: 0 };
  }
  if (curve.style === 'comparison') {
    const lineStyle = { color: palette.text, width: 1.5, type: [1.5, 2.5] };
    return { ...common, type: 'line', symbol: 'none', itemStyle: { opacity: 0 }, lineStyle };
  }
  const dash = DASHES[index % DASHES.length];
  return {
    ...common,
    type: 'line',
    symbolSize: 7,
    showSymbol: !isCrowded,
    itemStyle: { color },
    lineStyle: { color, width: 2, type: typeof dash === 'string' ? dash : [...dash] },
  };
}

export function curveOption(chart: CurveChart, palette: Palette, width: number): EChartsOption {
  const frame = frameOf(chart, palette, width);
  const { x, y } = frame;
  const { band } = chart;
  const ticks = widest([y.lower, y.upper, y.upper - y.step].map((tick) => tickText(tick, chart.y.unit)));
  const [from, to] = [Math.max(x.lower, y.lower), Math.min(x.upper, y.upper)];
  return {
    ...baseOption(palette),
    grid: gridOf(ticks + 34, topOf(chart), RIGHT, BOTTOM),
    xAxis: valueAxis(chart.x, x, palette, 28),
    yAxis: valueAxis(chart.y, y, palette, ticks + 16),
    legend: {
      show: chart.curves.length > 1,
      top: 0,
      left: 'center',
      itemWidth: 30,
      symbolKeepAspect: true,
      itemHeight: 9,
      itemGap: 10,
      selectedMode: false,
      // The spaces make up for ECharts' guess at the width of the report's font.
      formatter: (name) => shorten(name, width / 2 - 70) + '\u00a0'.repeat(Math.ceil(name.length / 4)),
      textStyle: { color: palette.text, fontSize: FONT_SIZE },
      data: chart.curves.filter((curve) => curve.points.length > 0).map((curve) => curve.name),
    },
    series: [
      backdropSeries(-1, (place) =>
        band ? [box(place(x.lower, band.lower), place(x.upper, band.upper), palette.band)] : [],
      ),
      backdropSeries(1, (place) => [
        ...(chart.diagonal ? [line(place(from, from), place(to, to), palette.muted, 1, true)] : []),
        ...guideShapes(chart.guides ?? [], frame, width, place),
        ...chart.curves.flatMap((curve, index) => uncertainty(curve, colourOf(palette, index), place)),
      ]),
      ...chart.curves.map((curve, index) => curveSeries(chart, curve, index, palette)),
      backdropSeries(4, (place) => pointLabels(chart, palette, width, place)),
    ],
  };
}
