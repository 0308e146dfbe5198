import type { Estimate } from '../../../shared/estimates';
import type { Figure } from '../../../shared/figures';
import {
  formatEstimate,
  formatInterval,
  formatLevel,
  formatTolerance,
  formatValue,
  UNDEFINED,
  type Unit,
} from '../../../shared/format';
import { list, tableBlock, type Block, type Table } from '../../../shared/presentation/blocks';
import { estimateOf, findingsOf, referenceOf } from '../../../shared/presentation/compared-gaps';
import { missingReasons } from '../../../shared/presentation/figure-tables';
import { gapRow, intervalBlocks, pairSentence, toleranceBand } from '../../../shared/presentation/gap-charts';
import { numberColumn, textColumn, verdictCell } from '../../../shared/presentation/tables';
import { FIGURE_NAMES, quoted } from '../../../shared/presentation/terms';
import type { AttributeResult, Results } from '../../../shared/results';

function stacked(estimate: Estimate | null, unit: Unit): string {
  if (estimate === null) return UNDEFINED;
  if (estimate.lower === estimate.upper) return formatEstimate(estimate, unit);
  return `${formatValue(estimate.mean, unit)}\n(${formatInterval(estimate, unit)})`;
}

/** With one group to compare, a chart and a table of all the figures say more than one of each for every figure. */
export function twoGroupBlocks(
  results: Results,
  attribute: AttributeResult,
  figures: readonly Figure[],
): Block[] {
  const findings = findingsOf(attribute, figures);
  if (findings.length === 0) return [];
  const isPlanned = (figure: Figure): boolean => results.primaryFigures.includes(figure);
  const [{ group }] = findings;
  const reference = referenceOf(attribute);
  const pair = `${quoted(group.name)} against ${quoted(reference.name)}`;
  const level = formatLevel(results.level);
  const table: Table = {
    title: `Rates by ${attribute.name}: ${pair}`,
    columns: [
      textColumn('Figure'),
      ...[group.name, reference.name, 'Gap (points)', 'Ratio'].map(numberColumn),
      textColumn('Verdict'),
    ],
    rows: findings.map(({ figure, gap }) => [
      FIGURE_NAMES[figure] + (isPlanned(figure) ? '' : ' (exploratory)'),
      stacked(group.metrics[figure], 'percent'),
      stacked(reference.metrics[figure], 'percent'),
      stacked(estimateOf(gap), 'points'),
      stacked(group.ratios?.[figure] ?? null, 'ratio'),
      verdictCell(gap),
    ]),
    note: `Any figures in brackets are the ${level} interval.`,
  };
  const rows = findings
    .filter(({ figure }) => isPlanned(figure))
    .map((finding) => ({ ...gapRow(finding), label: FIGURE_NAMES[finding.figure] }));
  return [
    ...intervalBlocks({
      form: 'intervals',
      title: `Gaps by ${attribute.name}: ${pair}`,
      caption: `Each line is the ${level} interval for the one rate minus the other.${pairSentence(rows)} The shaded band is the tolerance, ${formatTolerance(results.tolerance)} either way.`,
      rowLabel: 'Figure',
      noteLabel: 'Verdict',
      axis: { label: 'Gap (points)', unit: 'points' },
      level: results.level,
      rows,
      line: 0,
      band: toleranceBand(results.tolerance),
    }),
    tableBlock(table),
    ...list(missingReasons(attribute, figures)),
  ];
}
