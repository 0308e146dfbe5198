import { init } from 'echarts';
import { BUDGETS } from './scenarios';
import { ESTIMATORS, points, where, type Entry } from './tally';

const PANELS = [
  { field: 'error', title: 'Error, points', range: {} },
  { field: 'width', title: 'Width, points', range: {} },
  { field: 'covered', title: 'Coverage of 95% intervals, %', range: { min: 70, max: 100 } },
] as const;

/** Okabe and Ito's colours, with a symbol each for print. */
const STYLES = [
  { color: '#767676', symbol: 'rect' },
  { color: '#d55e00', symbol: 'triangle' },
  { color: '#56b4e9', symbol: 'diamond' },
  { color: '#0072b2', symbol: 'circle' },
  { color: '#009e73', symbol: 'emptyCircle' },
];

/** The accuracy gap against the number of labels, as SVG. */
export function drawChart(main: readonly Entry[]): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 960, height: 360 });
  chart.setOption({
    animation: false,
    backgroundColor: '#fff',
    legend: { bottom: 8, itemGap: 24 },
    title: PANELS.map(({ title }, panel) => ({
      text: title,
      left: 15 + 315 * panel,
      top: 10,
      textStyle: { fontSize: 14 },
    })),
    grid: PANELS.map((_, panel) => ({ left: 50 + 315 * panel, width: 260, top: 50, bottom: 85 })),
    xAxis: PANELS.map((_, gridIndex) => ({
      gridIndex,
      type: 'category',
      data: BUDGETS,
      name: 'Labels',
      nameLocation: 'middle',
      nameGap: 26,
    })),
    yAxis: PANELS.map(({ range }, gridIndex) => ({ gridIndex, ...range })),
    series: PANELS.flatMap(({ field }, panel) =>
      ESTIMATORS.map(({ title, method, strategy }, index) => ({
        ...{
          type: 'line',
          name: title,
          xAxisIndex: panel,
          yAxisIndex: panel,
          symbolSize: 8,
          ...STYLES[index],
        },
        data: BUDGETS.map((budget) =>
          points(where(main, { figure: 'accuracy', method, strategy, budget }), field),
        ),
      })),
    ),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
