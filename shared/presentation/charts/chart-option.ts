import type { EChartsOption } from 'echarts';
import type { Chart } from './chart';
import { curveHeight, curveOption } from './curve-option';
import { intervalHeight, intervalOption } from './interval-option';
import { matrixHeight, matrixOption } from './matrix-option';
import { PALETTES, type ChartTheme } from './themes';

/** In pixels, whatever the width. */
export function chartHeight(chart: Chart): number {
  if (chart.form === 'intervals') return intervalHeight(chart);
  return chart.form === 'curves' ? curveHeight(chart) : matrixHeight(chart);
}

export function chartOption(chart: Chart, theme: ChartTheme, width: number): EChartsOption {
  const palette = PALETTES[theme];
  if (chart.form === 'intervals') return intervalOption(chart, palette, width);
  return chart.form === 'curves' ? curveOption(chart, palette, width) : matrixOption(chart, palette, width);
}
