import { formatCount } from '../../format';
import type { IntervalChart } from './chart';
import { intervalExtent } from './interval-option';

const ROWS_PER_PAGE = 22;
const HILLS_PER_PAGE = 15;

/** Splits a chart that is too tall for a page into even parts on one axis, so that they can be compared. */
export function intervalPages(chart: IntervalChart): IntervalChart[] {
  const most = chart.rows.some((row) => row.posterior) ? HILLS_PER_PAGE : ROWS_PER_PAGE;
  const pages = Math.ceil(chart.rows.length / most);
  if (pages <= 1) return [chart];
  const extent = intervalExtent(chart);
  const fitted = extent.length > 0 ? { lower: Math.min(...extent), upper: Math.max(...extent) } : undefined;
  const axis = { ...chart.axis, range: chart.axis.range ?? fitted };
  const size = Math.ceil(chart.rows.length / pages);
  return Array.from({ length: pages }, (_, page) => ({
    ...chart,
    title: `${chart.title} (${formatCount(page + 1)} of ${formatCount(pages)})`,
    axis,
    rows: chart.rows.slice(page * size, (page + 1) * size),
  }));
}
