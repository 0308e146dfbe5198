import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridSimpleComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components';
import { init, use, type EChartsType } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { Chart } from './chart';
import { chartHeight, chartOption } from './chart-option';
import type { ChartTheme } from './themes';

// The one home of ECharts at run time. Only these modules reach a bundle.
use([
  CustomChart,
  LineChart,
  ScatterChart,
  GridSimpleComponent,
  LegendPlainComponent,
  TooltipComponent,
  SVGRenderer,
]);

/** Draws into an element of the page, or with none into memory. The caller disposes of the result. */
export function drawChart(
  element: Parameters<typeof init>[0],
  chart: Chart,
  theme: ChartTheme,
  width: number,
  height = chartHeight(chart),
): EChartsType {
  const drawing = init(element, null, { renderer: 'svg', ssr: !element, width, height });
  drawing.setOption(chartOption(chart, theme, width));
  return drawing;
}

/** Without its title and caption, on no background. Text is 11 pixels high at any size. Only curves can take another height. */
export function chartSvg(chart: Chart, theme: ChartTheme, width: number, height?: number): string {
  const drawing = drawChart(null, chart, theme, width, height);
  try {
    return drawing.renderToSVGString();
  } finally {
    drawing.dispose();
  }
}
