import type { EChartsOption } from 'echarts';
import type { Chart } from './chart';
import { curveHeight, curveOption } from './curve-option';
import { intervalHeight, intervalOption } from './interval-option';
import { matrixHeight, matrixOption } from './matrix-option';
import { PALETTES, type ChartTheme } from './themes';

/** In pixels, whatever the width. */
export function chartHeight(chart: Chart): number {
  switch (chart.form) {
    case 'intervals':
      return intervalHeight(chart);
    case 'curves':
      return curveHeight(chart);
    case 'matrix':
      return matrixHeight(chart);
  }
}

export function chartOption(chart: Chart, theme: ChartTheme, width: number): EChartsOption {
  switch (chart.form) {
    case 'intervals':
      return intervalOption(chart, PALETTES[theme], width);
    case 'curves':
      return curveOption(chart, PALETTES[theme], width);
    case 'matrix':
      return matrixOption(chart, PALETTES[theme], width);
  }
}
