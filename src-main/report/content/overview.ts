import type { Figure } from '../../../shared/figures';
import { formatCount, formatInterval, formatLevel, formatPoints } from '../../../shared/format';
import { heading, tableBlock, type Block, type Cell, type Table } from '../../../shared/presentation/blocks';
import { estimateOf, findingsOf } from '../../../shared/presentation/compared-gaps';
import { attributeFindingBlocks } from '../../../shared/presentation/findings';
import {
  countCell,
  estimateCells,
  intervalColumn,
  numberColumn,
  textColumn,
  verdictCell,
} from '../../../shared/presentation/tables';
import { FIGURE_NAMES, figureInSentence, quoted, verdictText } from '../../../shared/presentation/terms';
import type { AttributeResult, Gap, Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';

/** A larger grid could not be taken in at a glance, and would push the findings off the first pages. */
const MOST_GROUPS = 12;
const MOST_FIGURES = 5;

function gapCell(gap: Gap): Cell {
  const estimate = estimateOf(gap);
  if (!estimate) return verdictText(gap);
  const interval = estimate.lower === estimate.upper ? '' : `\n(${formatInterval(estimate, 'points')})`;
  const verdict = verdictText(gap).replace(' tolerance', '');
  return verdictCell(gap, `${formatPoints(estimate.mean)}  ${verdict}${interval}`);
}

interface Compared {
  name: string;
  rows: number;
  gaps: Gap[];
}

type Layout = Omit<Table, 'title'>;

function gridLayout(groups: readonly Compared[], figures: readonly Figure[], level: number): Layout {
  return {
    columns: [
      textColumn('Group'),
      numberColumn('Cases'),
      ...figures.map((figure) => textColumn(FIGURE_NAMES[figure])),
    ],
    rows: groups.map(({ name, rows, gaps }) => [name, countCell(rows), ...gaps.map(gapCell)]),
    note: `The group’s rate minus the reference’s in percentage points, the verdict, and any ${formatLevel(level)} interval. “Within” is within the tolerance.`,
  };
}

function oneFigureLayout(groups: readonly Compared[], figure: Figure, level: number): Layout {
  return {
    columns: [
      textColumn('Group'),
      numberColumn('Cases'),
      numberColumn(`Gap in ${figureInSentence(figure)} (points)`),
      intervalColumn(level),
      textColumn('Verdict'),
    ],
    rows: groups.map(({ name, rows, gaps: [gap] }) => [
      name,
      countCell(rows),
      ...estimateCells(estimateOf(gap), 'points'),
      verdictCell(gap),
    ]),
    note: 'A gap is the group’s rate minus the reference’s, in percentage points.',
  };
}

/** Every planned comparison that has an estimate. Of many groups, only those with a gap. */
function glanceBlocks({ primaryFigures, level }: Results, attribute: AttributeResult): Block[] {
  const figures = primaryFigures.filter((figure) =>
    findingsOf(attribute, [figure]).some(({ gap }) => gap.verdict !== 'not-estimable'),
  );
  const compared = attribute.groups.flatMap(({ name, rows, gaps }) =>
    gaps ? [{ name, rows, gaps: figures.map((figure) => gaps[figure]) }] : [],
  );
  const hasGap = ({ gaps }: Compared): boolean => gaps.some(({ verdict }) => verdict === 'gap');
  const shown = compared.length > MOST_GROUPS ? compared.filter(hasGap) : compared;
  if (shown.length === 0 || figures.length === 0 || figures.length > MOST_FIGURES) return [];
  const which =
    shown.length < compared.length
      ? `: the groups with a gap (${formatCount(shown.length)} of ${formatCount(compared.length)})`
      : '';
  const layout =
    figures.length === 1 ? oneFigureLayout(shown, figures[0], level) : gridLayout(shown, figures, level);
  return [tableBlock({ title: `The planned comparisons by ${attribute.name}${which}`, ...layout })];
}

/** Each attribute's findings as a grid, and then in words. */
export function overviewBlocks(results: Results, mapping: BinaryMapping): Block[] {
  return results.attributes.flatMap((attribute) => [
    heading(`By ${attribute.name}, against ${quoted(attribute.reference)}`),
    ...glanceBlocks(results, attribute),
    ...attributeFindingBlocks(results, attribute, mapping),
  ]);
}
