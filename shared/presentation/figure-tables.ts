import type { Figure } from '../figures';
import { formatLevel, formatTolerance, listOf, UNDEFINED } from '../format';
import type { AttributeResult, Gap, GroupResult } from '../results';
import { list, sentences, tableBlock, type Block, type Table } from './blocks';
import { boundsOf, estimateOf, findingsOf, isBounded, type Subject } from './compared-gaps';
import { ACCOUNTS, isCounted } from './editions';
import { effectOn, figureTitle } from './gap-charts';
import { standingCell } from './harm';
import {
  countColumn,
  estimateCell,
  estimateColumns,
  modelFreeCell,
  numberColumn,
  tableOf,
  textColumn,
  type Column,
} from './tables';
import { FIGURE_NAMES, figureMeaning, figureName, outcomeText, quoted, type Wording } from './terms';

const GROUP = textColumn('Group', ({ name }: GroupResult) => name);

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
  const rows = figures.flatMap((figure) =>
    attribute.groups.map(({ name, unavailable, gaps }) => {
      const gap = gaps ? boundsOf(gaps[figure]) : undefined;
      return { figure, name, rate: unavailable[figure]?.bounds, gap };
    }),
  );
  return tableOf(
    `Worst and best cases by ${attribute.name}, against ${quoted(attribute.reference)}`,
    rows,
    [
      textColumn('Figure', ({ figure }) => FIGURE_NAMES[figure]),
      textColumn('Group', ({ name }) => name),
      numberColumn('Lowest rate', 'percent', ({ rate }) => rate?.lower ?? null),
      numberColumn('Highest rate', 'percent', ({ rate }) => rate?.upper ?? null),
      numberColumn('Lowest gap (points)', 'points', ({ gap }) => gap && gap.lower),
      numberColumn('Highest gap (points)', 'points', ({ gap }) => gap && gap.upper),
    ],
    'These figures are not estimable, because they depend on outcomes that cannot be seen. The bounds are the ' +
      'lowest and highest that each could be, whatever those outcomes. They are not credible intervals.',
  );
}

/** One figure for every group: its rate, gap, ratio and verdict, and why any is missing. */
export function figureBlocks(subject: Subject, figure: Figure): Block[] {
  const { results, attribute, mapping } = subject;
  if (isBounded(attribute, figure)) return [tableBlock(boundsTable(attribute, [figure]))];
  const [{ level }, { groups }] = [results, attribute];
  const ofGap =
    <Value>(read: (gap: Gap) => Value) =>
    ({ gaps }: GroupResult) =>
      gaps ? read(gaps[figure]) : undefined;
  const modelFree = ofGap(modelFreeCell);
  const isPlain =
    (figure === 'favourableRate' || isCounted(results, results)) && !attribute.proxy && !mapping.weight;
  const table = tableOf(
    figureTitle(subject, figure),
    groups,
    [
      GROUP,
      estimateColumns(
        'Rate',
        'percent',
        level,
        ({ metrics }) => metrics[figure],
        ({ unavailable }) => unavailable[figure]?.bounds,
      ),
      estimateColumns('Gap (points)', 'points', level, ofGap(estimateOf), ofGap(boundsOf)),
      groups.some(modelFree) && numberColumn('Model-free interval', 'points', modelFree),
      numberColumn(`Ratio (${formatLevel(level)} interval)`, 'ratio', ({ ratios }) =>
        ratios ? estimateCell(ratios[figure], 'ratio') : undefined,
      ),
      textColumn('Verdict', ({ gaps }) =>
        gaps ? standingCell(gaps[figure], effectOn({ figure, gap: gaps[figure] }, results)) : 'Reference',
      ),
    ],
    `${figureMeaning(figure, mapping)} A gap is the group’s rate minus that of ${quoted(attribute.reference)}, ` +
      `and a ratio is the one divided by the other. ${isPlain ? 'Rates are plain counts.' : 'Rates are best estimates, which can differ from a plain count.'}`,
  );
  return [tableBlock(table), ...list(missingReasons(attribute, [figure]))];
}

/** The three probabilities from which each verdict follows. */
export function chancesTable(subject: Subject, figure: Figure): Table {
  const { results, attribute } = subject;
  const tolerance = formatTolerance(results.tolerance);
  return tableOf(
    `${figureTitle(subject, figure)}: the probabilities behind the verdicts`,
    findingsOf(attribute, [figure]),
    [
      textColumn('Group', ({ group }) => group.name),
      numberColumn(`Lower by over ${tolerance}`, 'probability', ({ gap }) => gap.pBelow),
      numberColumn(`Within ${tolerance}`, 'probability', ({ gap }) => gap.pWithin),
      numberColumn(`Higher by over ${tolerance}`, 'probability', ({ gap }) => gap.pAbove),
      textColumn('Verdict', ({ gap }) => standingCell(gap, effectOn({ figure, gap }, results))),
    ],
    sentences(
      `Against ${quoted(attribute.reference)}. A verdict needs one of the three to reach ${formatLevel(results.level)}.`,
      ACCOUNTS[results.edition].verdictNeeds,
    ),
  );
}

/** Every group's rate on each of the figures, side by side. */
export function ratesTable({ attribute, mapping }: Subject, figures: readonly Figure[]): Table {
  const rates = figures.map((figure) =>
    numberColumn(figureName(figure, mapping), 'percent', ({ unavailable, metrics }: GroupResult) =>
      unavailable[figure]?.bounds ? 'bounds only' : (metrics[figure]?.mean ?? null),
    ),
  );
  const note = `Best estimates, without their intervals. A rate is ${UNDEFINED} where there is nothing to base it on.`;
  return tableOf(`Every rate, by ${attribute.name}`, attribute.groups, [GROUP, rates], note);
}

export function countsTable({ name, groups }: AttributeResult, wording: Wording): Table {
  const total = (label: string, count: (group: GroupResult) => number): Column<{ own: GroupResult[] }> =>
    countColumn(label, ({ own }) => own.reduce((sum, group) => sum + count(group), 0));
  const [did, didNot] = [outcomeText('positive', wording), outcomeText('negative', wording)];
  return tableOf(
    `Counts by ${name}`,
    [...groups.map((group) => ({ name: group.name, own: [group] })), { name: 'All groups', own: groups }],
    [
      textColumn('Group', (row) => row.name),
      total('Cases', ({ rows }) => rows),
      total('Labelled', ({ labelled }) => labelled),
      total('True positives', ({ counts }) => counts.tp),
      total('False positives', ({ counts }) => counts.fp),
      total('False negatives', ({ counts }) => counts.fn),
      total('True negatives', ({ counts }) => counts.tn),
    ],
    `Labelled cases only. Of those predicted to ${wording.event}, true positives ${did} and false positives ` +
      `${didNot}. Of the rest, false negatives ${did} and true negatives ${didNot}. Rates worked out from these ` +
      'counts describe a group only if its labels are complete or a random sample.',
  );
}
