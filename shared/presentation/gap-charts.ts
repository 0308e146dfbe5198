import type { Verdict } from '../estimates';
import type { Figure } from '../figures';
import { formatLevel, formatTolerance } from '../format';
import type { AttributeResult, Results } from '../results';
import { chartBlock, type Block } from './blocks';
import type { IntervalChart, IntervalRow, Range } from './charts/chart';
import { intervalPages } from './charts/interval-pages';
import { estimateOf, findingsOf, modelFreeOf, type Finding } from './compared-gaps';
import { FIGURE_NAMES, figureMeaning, quoted, TWO_INTERVALS, verdictText, type Wording } from './terms';

export const VERDICT_MARKERS: Record<Verdict, IntervalRow['marker']> = {
  gap: 'alert',
  within: 'clear',
  inconclusive: 'open',
  'not-estimable': 'open',
};

export function toleranceBand(tolerance: number): Range {
  return { lower: -tolerance, upper: tolerance };
}

/** "Accuracy by race", marked where the plan does not name the figure. */
export function figureTitle(results: Results, attribute: AttributeResult, figure: Figure): string {
  const mark = results.primaryFigures.includes(figure) ? '' : ' (exploratory)';
  return `${FIGURE_NAMES[figure]} by ${attribute.name}${mark}`;
}

/** For the caption of a chart in which any row has both intervals. */
export function pairSentence(rows: readonly IntervalRow[]): string {
  return rows.some((row) => row.modelFree)
    ? ` The thin line under it is the model-free interval. ${TWO_INTERVALS}`
    : '';
}

export function gapRow({ group, gap }: Finding): IntervalRow {
  return {
    label: group.name,
    estimate: estimateOf(gap),
    bounds: gap.verdict === 'not-estimable' ? gap.bounds : null,
    modelFree: modelFreeOf(gap),
    note: verdictText(gap),
    marker: VERDICT_MARKERS[gap.verdict],
  };
}

export function forestChart(
  results: Results,
  attribute: AttributeResult,
  figure: Figure,
  wording: Wording,
): IntervalChart {
  const rows = findingsOf(attribute, [figure]).map(gapRow);
  const bounds = rows.some((row) => row.bounds) ? ' A dashed line runs from the worst case to the best.' : '';
  return {
    form: 'intervals',
    title: figureTitle(results, attribute, figure),
    caption:
      `${figureMeaning(figure, wording)} Each line is the ${formatLevel(results.level)} interval for a group’s rate ` +
      `minus that of ${quoted(attribute.reference)}.${pairSentence(rows)} The shaded band is the tolerance, ` +
      `${formatTolerance(results.tolerance)} either way.${bounds}`,
    rowLabel: 'Group',
    noteLabel: 'Verdict',
    axis: { label: 'Gap (points)', unit: 'points' },
    level: results.level,
    rows,
    line: 0,
    band: toleranceBand(results.tolerance),
  };
}

/** Nothing where there would be nothing to draw. */
export function intervalBlocks(chart: IntervalChart): Block[] {
  return chart.rows.some((row) => row.estimate ?? row.bounds) ? intervalPages(chart).map(chartBlock) : [];
}

/** Each group's gap against the tolerance. */
export function forestBlocks(
  results: Results,
  attribute: AttributeResult,
  figure: Figure,
  wording: Wording,
): Block[] {
  return intervalBlocks(forestChart(results, attribute, figure, wording));
}

/** The whole posterior of each group's rate, and then of each gap. */
export function posteriorBlocks(
  results: Results,
  attribute: AttributeResult,
  figure: Figure,
  wording: Wording,
): Block[] {
  if (!attribute.groups.some((group) => group.posteriors[figure])) return [];
  const forest = forestChart(results, attribute, figure, wording);
  const hills = `The higher a hill, the likelier that value; the line under it is the ${formatLevel(results.level)} interval.`;
  const rates: IntervalChart = {
    form: 'intervals',
    title: `${forest.title}: likely values`,
    caption: `${figureMeaning(figure, wording)} ${hills}`,
    rowLabel: 'Group',
    axis: { label: FIGURE_NAMES[figure], unit: 'percent' },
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
      ...gapRow(finding),
      modelFree: undefined,
      posterior: finding.group.posteriors[figure]?.gap,
    })),
  };
  return [...intervalBlocks(rates), ...intervalBlocks(gaps)];
}
