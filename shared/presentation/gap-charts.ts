import type { Verdict } from '../estimates';
import type { Figure, PlannedFigure } from '../figures';
import { formatCount, formatLevel, formatTolerance } from '../format';
import type { Results } from '../results';
import { chartBlock, sentences, type Block } from './blocks';
import type { Axis, IntervalChart, IntervalRow } from './charts/chart';
import { intervalExtent } from './charts/interval-option';
import { boundsOf, estimateOf, findingsOf, modelFreeOf, type Finding, type Subject } from './compared-gaps';
import { standingMark, worseSide, type Effect } from './harm';
import { effectOf } from './questions/topic';
import { figureName, figureMeaning, quoted } from './terms';

const VERDICT_MARKERS: Record<Verdict, IntervalRow['marker']> = {
  gap: 'alert',
  within: 'clear',
  inconclusive: 'open',
  'not-estimable': 'open',
};

export function verdictMark(verdict: Verdict, note: string): Pick<IntervalRow, 'note' | 'marker'> {
  return { note, marker: VERDICT_MARKERS[verdict] };
}

/** What every chart of gaps against the tolerance has in common. */
export function gapFrame({
  level,
  tolerance,
}: Pick<Results, 'level' | 'tolerance'>): Omit<IntervalChart, 'title' | 'caption' | 'rowLabel' | 'rows'> {
  const axis: Axis = { label: 'Gap (points)', unit: 'points' };
  return {
    form: 'intervals',
    noteLabel: 'Verdict',
    axis,
    level,
    line: 0,
    band: { lower: -tolerance, upper: tolerance },
  };
}

/** "Accuracy by race", marked where the plan does not name the figure. */
export function figureTitle({ results, attribute, mapping }: Subject, figure: PlannedFigure): string {
  const mark = results.primaryFigures.includes(figure) ? '' : ' (exploratory)';
  return `${figureName(figure, mapping)} by ${attribute.name}${mark}`;
}

/** How to read a chart of gaps, each of which is `difference`. */
export function gapCaption(
  { level, tolerance }: Results,
  difference: string,
  rows: readonly IntervalRow[],
): string {
  return sentences(
    `Each line is the ${formatLevel(level)} interval for ${difference}.`,
    rows.some((row) => row.modelFree) && 'The thin line under it is the model-free interval.',
    `The shaded band is the tolerance, ${formatTolerance(tolerance)} either way.`,
    rows.some((row) => row.bounds) && 'A dashed line runs from the worst case to the best.',
  );
}

export function effectOn(
  { figure, gap }: Pick<Finding<PlannedFigure>, 'figure' | 'gap'>,
  { favourable }: Results,
): Effect {
  return gap.mean === null ? 'neither' : effectOf(gap, worseSide(figure, favourable));
}

export function gapRow(finding: Finding<PlannedFigure>, results: Results): IntervalRow {
  const { group, gap } = finding;
  return {
    label: group.name,
    estimate: estimateOf(gap),
    bounds: boundsOf(gap),
    modelFree: modelFreeOf(gap),
    ...standingMark(gap, effectOn(finding, results)),
  };
}

/** Each group's gap against the tolerance. */
export function forestChart(subject: Subject, figure: PlannedFigure): IntervalChart {
  const { results, attribute, mapping } = subject;
  const rows = findingsOf(attribute, [figure]).map((finding) => gapRow(finding, results));
  const difference = `a group’s ${figure === 'auc' ? 'AUC' : 'rate'} minus that of ${quoted(attribute.reference)}`;
  const caption = `${figureMeaning(figure, mapping)} ${gapCaption(results, difference, rows)}`;
  return {
    ...gapFrame(results),
    title: figureTitle(subject, figure),
    caption,
    rowLabel: 'Group',
    rows,
  };
}

/** Nothing where there would be nothing to draw. */
export function intervalBlocks(chart: IntervalChart): Block[] {
  return chart.rows.some((row) => row.estimate ?? row.bounds) ? intervalPages(chart).map(chartBlock) : [];
}

export function forestBlocks(subject: Subject, figure: PlannedFigure): Block[] {
  return intervalBlocks(forestChart(subject, figure));
}

/** The whole posterior of each group's rate, and then of each gap. */
export function posteriorBlocks(subject: Subject, figure: Figure): Block[] {
  const { results, attribute, mapping } = subject;
  if (!attribute.groups.some((group) => group.posteriors[figure])) return [];
  const forest = forestChart(subject, figure);
  const hills = `The higher a hill, the likelier that value; the line under it is the ${formatLevel(results.level)} interval.`;
  const rates: IntervalChart = {
    form: 'intervals',
    title: `${forest.title}: likely values`,
    caption: `${figureMeaning(figure, mapping)} ${hills}`,
    rowLabel: 'Group',
    axis: { label: figureName(figure, mapping), unit: 'percent' },
    level: results.level,
    rows: attribute.groups.map((group) => ({
      label: group.name,
      estimate: group.metrics[figure],
      bounds: group.unavailable[figure]?.bounds,
      posterior: group.posteriors[figure]?.metric,
      note: group.name === attribute.reference ? 'Reference' : undefined,
    })),
  };
  const gaps: IntervalChart = {
    ...forest,
    title: `${forest.title}: likely gaps`,
    caption: `Each group’s rate minus that of ${quoted(attribute.reference)}. ${hills} The shaded band is the tolerance.`,
    rows: findingsOf(attribute, [figure]).map((finding) => ({
      ...gapRow(finding, results),
      modelFree: undefined,
      posterior: finding.group.posteriors[figure]?.gap,
    })),
  };
  return [...intervalBlocks(rates), ...intervalBlocks(gaps)];
}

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
