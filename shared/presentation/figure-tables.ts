import type { Estimate } from '../estimates';
import type { Figure } from '../figures';
import {
  formatEstimate,
  formatInterval,
  formatLevel,
  formatTolerance,
  listOf,
  UNDEFINED,
  type Unit,
} from '../format';
import type { AttributeResult, Bounds, GroupResult, Results } from '../results';
import { list, tableBlock, type Block, type Cell, type Table } from './blocks';
import { estimateOf, findingsOf, isBounded, isCounted } from './compared-gaps';
import { figureTitle } from './gap-charts';
import {
  countCell,
  estimateCells,
  intervalColumn,
  NOT_APPLICABLE,
  numberCell,
  numberColumn,
  textColumn,
  verdictCell,
} from './tables';
import { FIGURE_NAMES, figureMeaning, outcomeText, quoted, type Wording } from './terms';

function cellsOrBounds(estimate: Estimate | null, bounds: Bounds | null | undefined, unit: Unit): Cell[] {
  return !estimate && bounds
    ? [NOT_APPLICABLE, `bounds ${formatInterval(bounds, unit)}`]
    : estimateCells(estimate, unit);
}

function figureRow(group: GroupResult, figure: Figure): Cell[] {
  const rate = cellsOrBounds(group.metrics[figure], group.unavailable[figure]?.bounds, 'percent');
  const gap = group.gaps?.[figure];
  if (!gap) return [group.name, ...rate, NOT_APPLICABLE, NOT_APPLICABLE, NOT_APPLICABLE, 'Reference'];
  return [
    group.name,
    ...rate,
    ...cellsOrBounds(estimateOf(gap), gap.verdict === 'not-estimable' ? gap.bounds : null, 'points'),
    formatEstimate(group.ratios?.[figure] ?? null, 'ratio'),
    verdictCell(gap),
  ];
}

/** Why any of these figures is missing: each reason once, with the groups to which it applies. */
export function missingReasons({ groups }: AttributeResult, figures: readonly Figure[]): string[] {
  const names = new Map<string, Set<string>>();
  for (const figure of figures) {
    for (const group of groups) {
      const gap = group.gaps?.[figure];
      const reason =
        group.unavailable[figure]?.reason ?? (gap?.verdict === 'not-estimable' ? gap.reason : null);
      if (reason !== null)
        names.set(reason, (names.get(reason) ?? new Set<string>()).add(quoted(group.name)));
    }
  }
  return [...names].map(
    ([reason, own]) => `${own.size === groups.length ? 'Every group' : listOf([...own], 8)}: ${reason}`,
  );
}

/** Bounds have a table of their own, so that nobody takes them for a credible interval. */
export function boundsTable(attribute: AttributeResult, figures: readonly Figure[]): Table {
  const ends = (bounds: Bounds | null | undefined, unit: Unit): Cell[] =>
    [bounds?.lower, bounds?.upper].map((end) => numberCell(end ?? null, unit));
  const row = (figure: Figure, { name, unavailable, gaps }: GroupResult): Cell[] => {
    const gap = gaps?.[figure];
    return [
      FIGURE_NAMES[figure],
      name,
      ...ends(unavailable[figure]?.bounds, 'percent'),
      ...(gap
        ? ends(gap.verdict === 'not-estimable' ? gap.bounds : null, 'points')
        : [NOT_APPLICABLE, NOT_APPLICABLE]),
    ];
  };
  return {
    title: `Worst and best cases by ${attribute.name}, against ${quoted(attribute.reference)}`,
    columns: [
      ...['Figure', 'Group'].map(textColumn),
      ...['Lowest rate', 'Highest rate', 'Lowest gap (points)', 'Highest gap (points)'].map(numberColumn),
    ],
    rows: figures.flatMap((figure) => attribute.groups.map((group) => row(figure, group))),
    note:
      'These figures are not estimable, because they depend on outcomes that cannot be seen. The bounds are the ' +
      'lowest and highest that each could be, whatever those outcomes. They are not credible intervals.',
  };
}

/** One figure for every group: its rate, gap, ratio and verdict, and why any is missing. */
export function figureBlocks(
  results: Results,
  attribute: AttributeResult,
  figure: Figure,
  wording: Wording,
): Block[] {
  if (isBounded(attribute, figure)) return [tableBlock(boundsTable(attribute, [figure]))];
  const interval = intervalColumn(results.level);
  const table: Table = {
    title: figureTitle(results, attribute, figure),
    columns: [
      textColumn('Group'),
      numberColumn('Rate'),
      interval,
      numberColumn('Gap (points)'),
      interval,
      numberColumn(`Ratio (${formatLevel(results.level)} interval)`),
      textColumn('Verdict'),
    ],
    rows: attribute.groups.map((group) => figureRow(group, figure)),
    note:
      `${figureMeaning(figure, wording)} A gap is the group’s rate minus that of ${quoted(attribute.reference)}, ` +
      `and a ratio is the one divided by the other. ${figure === 'favourableRate' || isCounted(results, results) ? 'Rates are plain counts.' : 'Rates are best estimates, which can differ from a plain count of the labels.'}`,
  };
  return [tableBlock(table), ...list(missingReasons(attribute, [figure]))];
}

/** The three probabilities from which each verdict follows. */
export function chancesTable(results: Results, attribute: AttributeResult, figure: Figure): Table {
  const tolerance = formatTolerance(results.tolerance);
  return {
    title: `${figureTitle(results, attribute, figure)}: the probabilities behind the verdicts`,
    columns: [
      textColumn('Group'),
      ...[`Lower by over ${tolerance}`, `Within ${tolerance}`, `Higher by over ${tolerance}`].map(
        numberColumn,
      ),
      textColumn('Verdict'),
    ],
    rows: findingsOf(attribute, [figure]).map(({ group, gap }) => [
      group.name,
      ...[gap.pBelow, gap.pWithin, gap.pAbove].map((chance) => numberCell(chance, 'probability')),
      verdictCell(gap),
    ]),
    note: `Against ${quoted(attribute.reference)}. A verdict needs one of the three to reach ${formatLevel(results.level)}.`,
  };
}

/** Every group's rate on each of the figures, side by side. */
export function ratesTable(attribute: AttributeResult, figures: readonly Figure[]): Table {
  return {
    title: `Every rate, by ${attribute.name}`,
    columns: [textColumn('Group'), ...figures.map((figure) => numberColumn(FIGURE_NAMES[figure]))],
    rows: attribute.groups.map((group) => [
      group.name,
      ...figures.map((figure) =>
        group.unavailable[figure]?.bounds
          ? 'bounds only'
          : numberCell(group.metrics[figure]?.mean ?? null, 'percent'),
      ),
    ]),
    note: `Best estimates, without their intervals. A rate is ${UNDEFINED} where there is nothing to base it on.`,
  };
}

export function countsTable(attribute: AttributeResult, wording: Wording): Table {
  const numbers = ({ rows, labelled, counts }: GroupResult): number[] => [
    rows,
    labelled,
    counts.tp,
    counts.fp,
    counts.fn,
    counts.tn,
  ];
  const lines = attribute.groups.map(numbers);
  const labels = [
    'Cases',
    'Labelled',
    'True positives',
    'False positives',
    'False negatives',
    'True negatives',
  ];
  const totals = labels.map((_, column) => lines.reduce((sum, line) => sum + line[column], 0));
  const [did, didNot] = [outcomeText('positive', wording), outcomeText('negative', wording)];
  return {
    title: `Counts by ${attribute.name}`,
    columns: [textColumn('Group'), ...labels.map(numberColumn)],
    rows: [
      ...attribute.groups.map((group, index) => [group.name, ...lines[index].map(countCell)]),
      ['All groups', ...totals.map(countCell)],
    ],
    note:
      `Labelled cases only. Of those predicted to ${wording.event}, true positives ${did} and false positives ` +
      `${didNot}. Of the rest, false negatives ${did} and true negatives ${didNot}. Rates worked out from these ` +
      'counts describe a group only if its labels are complete or a random sample.',
  };
}
