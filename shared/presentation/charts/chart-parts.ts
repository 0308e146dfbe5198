import type { CustomSeriesOption, CustomSeriesRenderItemReturn, EChartsOption } from 'echarts';
import type { Interval } from '../../estimates';
import { formatCount, formatExact, type Unit } from '../../format';
import type { Axis } from './chart';
import { FONT_SIZE, LINE_HEIGHT, tooltipHtml } from './chart-text';
import type { Palette } from './themes';

export type Shape = Extract<CustomSeriesRenderItemReturn, { type: 'group' }>['children'][number];
export type Pixel = [x: number, y: number];
type ValueAxis = Omit<Extract<EChartsOption['xAxis'], { type?: 'value' }>, 'mainType'>;

/** Where a pair of data values falls on the page. */
export type Place = (x: number, y: number) => Pixel;

export interface Scale extends Interval {
  step: number;
}

/** Round ends and steps that take in every value. */
export function scaleOf(axis: Axis, values: readonly number[], steps: number): Scale {
  let lower = axis.range?.lower ?? values.reduce((a, b) => Math.min(a, b), Infinity);
  let upper = axis.range?.upper ?? values.reduce((a, b) => Math.max(a, b), -Infinity);
  if (lower > upper) [lower, upper] = [0, 1];
  if (lower === upper) {
    const margin = axis.unit === 'count' ? 1 : Math.abs(upper) / 20 || 0.05;
    [lower, upper] = [lower >= 0 ? Math.max(0, lower - margin) : lower - margin, upper + margin];
  }
  const rough = Math.max((upper - lower) / steps, axis.unit === 'count' ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough * 0.8) ?? 10);
  const atStep = (count: number): number => Number((count * step).toPrecision(12));
  const isShare = (axis.unit === 'percent' || axis.unit === 'probability') && upper <= 1;
  return {
    lower: atStep(Math.floor(lower / step + 1e-9)),
    upper: Math.min(atStep(Math.ceil(upper / step - 1e-9)), isShare ? 1 : Infinity),
    step,
  };
}

export function tickText(value: number, unit: Unit): string {
  if (unit === 'count') return formatCount(value);
  if (unit === 'size') return formatExact(value * 100);
  if (unit === 'points') return (value > 0 ? '+' : '') + formatExact(value * 100);
  return unit === 'percent' || unit === 'probability' ? `${formatExact(value * 100)}%` : formatExact(value);
}

export function valueAxis(axis: Axis, scale: Scale, palette: Palette, nameGap: number): ValueAxis {
  return {
    type: 'value',
    min: scale.lower,
    max: scale.upper,
    interval: scale.step,
    name: axis.label,
    nameLocation: 'middle',
    nameGap,
    nameTextStyle: { color: palette.muted, fontSize: FONT_SIZE },
    axisLine: { show: false, onZero: false },
    axisTick: { show: false },
    axisLabel: {
      color: palette.muted,
      fontSize: FONT_SIZE,
      formatter: (value: number) => tickText(value, axis.unit),
    },
    splitLine: { lineStyle: { color: palette.rule } },
  };
}

export function baseOption(palette: Palette): EChartsOption {
  return {
    animation: false,
    textStyle: { fontFamily: palette.font, fontSize: FONT_SIZE },
    tooltip: {
      confine: true,
      backgroundColor: palette.background,
      borderColor: palette.rule,
      textStyle: { color: palette.text, fontSize: FONT_SIZE + 1 },
      extraCssText: 'max-width: 24em; white-space: normal',
    },
  };
}

/** Margins are worked out here, from text that ECharts cannot measure, so it must not adjust them. */
export function gridOf(left: number, top: number, right: number, bottom: number): EChartsOption['grid'] {
  return { left, top, right, bottom, outerBoundsMode: 'none' };
}

export function line([x1, y1]: Pixel, [x2, y2]: Pixel, stroke: string, width = 1, dashed = false): Shape {
  const style = { stroke, lineWidth: width, lineDash: dashed ? [4, 3] : undefined };
  return { type: 'line', shape: { x1, y1, x2, y2 }, style };
}

export function box([x1, y1]: Pixel, [x2, y2]: Pixel, fill: string, opacity = 1): Shape {
  const [x, y] = [Math.min(x1, x2), Math.min(y1, y2)];
  const shape = { x, y, width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
  return { type: 'rect', shape, style: { fill, opacity } };
}

export function polygon(points: Pixel[], fill: string, opacity = 1): Shape {
  return { type: 'polygon', shape: { points }, style: { fill, opacity } };
}

/** With no `rich` style, braces stay literal; with no stroke, there is no halo for the PDF to lose. */
export function label(
  [x, y]: Pixel,
  text: string,
  align: 'left' | 'center' | 'right',
  palette: Palette,
  fill = palette.text,
): Extract<Shape, { type: 'text' }> {
  const font = `${String(FONT_SIZE)}px ${palette.font}`;
  return {
    type: 'text',
    x,
    y,
    style: { text, fill, font, align, verticalAlign: 'middle', lineHeight: LINE_HEIGHT },
  };
}

interface Drawing<Item> {
  items: readonly Item[];
  draw: (item: Item, place: Place, index: number) => Shape[];
  /** Lines of a tooltip. Without them the drawing ignores the pointer. */
  describe?: (item: Item) => string[];
  /** The grid lines are at 0, and ECharts' own series at 2. */
  z: number;
}

export function drawingSeries<Item>({ items, draw, describe, z }: Drawing<Item>): CustomSeriesOption {
  return {
    type: 'custom',
    z,
    clip: false,
    silent: describe === undefined,
    progressive: 0,
    data: items.map(() => [0, 0]),
    tooltip: { formatter: ({ dataIndex }) => tooltipHtml(describe?.(items[dataIndex]) ?? []) },
    renderItem: ({ dataIndex }, api) => {
      const place: Place = (x, y) => api.coord([x, y]) as Pixel;
      return { type: 'group', emphasisDisabled: true, children: draw(items[dataIndex], place, dataIndex) };
    },
  };
}

/** Scenery that belongs to no data item. */
export function backdropSeries(z: number, draw: (place: Place) => Shape[]): CustomSeriesOption {
  return drawingSeries({ items: [null], draw: (_, place) => draw(place), z });
}
