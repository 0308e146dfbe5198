import { formatCount, formatInterval, formatLevel, formatPoints } from '../../../shared/format';
import { heading, tableBlock, type Block, type Cell } from '../../../shared/presentation/blocks';
import { estimateOf, findingsOf } from '../../../shared/presentation/compared-gaps';
import { attributeFindingBlocks } from '../../../shared/presentation/findings';
import {
  countColumn,
  estimateColumns,
  tableOf,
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

/** Every planned comparison that has an estimate. Of many groups, only those with a gap. */
function glanceBlocks({ primaryFigures, level }: Results, attribute: AttributeResult): Block[] {
  const figures = primaryFigures.filter((figure) =>
    findingsOf(attribute, [figure]).some(({ gap }) => gap.verdict !== 'not-estimable'),
  );
  const compared = attribute.groups.flatMap(({ name, rows, gaps }) => (gaps ? { name, rows, gaps } : []));
  const shown =
    compared.length > MOST_GROUPS
      ? compared.filter(({ gaps }) => figures.some((figure) => gaps[figure].verdict === 'gap'))
      : compared;
  if (shown.length === 0 || figures.length === 0 || figures.length > MOST_FIGURES) return [];
  const which =
    shown.length < compared.length
      ? `: the groups with a gap (${formatCount(shown.length)} of ${formatCount(compared.length)})`
      : '';
  const only = figures.length === 1 ? figures[0] : null;
  const table = tableOf(
    `The planned comparisons by ${attribute.name}${which}`,
    shown,
    [
      textColumn('Group', ({ name }) => name),
      countColumn('Cases', ({ rows }) => rows),
      only !== null &&
        estimateColumns(`Gap in ${figureInSentence(only)} (points)`, 'points', level, ({ gaps }) =>
          estimateOf(gaps[only]),
        ),
      only
        ? textColumn('Verdict', ({ gaps }) => verdictCell(gaps[only]))
        : figures.map((figure) => textColumn(FIGURE_NAMES[figure], ({ gaps }) => gapCell(gaps[figure]))),
    ],
    only
      ? 'A gap is the group’s rate minus the reference’s, in percentage points.'
      : `The group’s rate minus the reference’s in percentage points, the verdict, and any ${formatLevel(level)} interval. “Within” is within the tolerance.`,
  );
  return [tableBlock(table)];
}

/** Each attribute's findings as a grid, and then in words. */
export function overviewBlocks(results: Results, mapping: BinaryMapping): Block[] {
  return results.attributes.flatMap((attribute) => [
    heading(`By ${attribute.name}, against ${quoted(attribute.reference)}`),
    ...glanceBlocks(results, attribute),
    ...attributeFindingBlocks({ results, attribute, mapping }),
  ]);
}
