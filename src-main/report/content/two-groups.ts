import type { Estimate } from '../../../shared/estimates';
import type { Figure } from '../../../shared/figures';
import { formatEstimate, formatLevel, type Unit } from '../../../shared/format';
import { list, tableBlock, type Block } from '../../../shared/presentation/blocks';
import {
  estimateOf,
  findingsOf,
  modelFreeOf,
  referenceOf,
  type Finding,
} from '../../../shared/presentation/compared-gaps';
import { missingReasons } from '../../../shared/presentation/figure-tables';
import { gapCaption, gapFrame, gapRow, intervalBlocks } from '../../../shared/presentation/gap-charts';
import {
  modelFreeCell,
  numberColumn,
  tableOf,
  textColumn,
  verdictCell,
  type Column,
} from '../../../shared/presentation/tables';
import { FIGURE_NAMES, quoted } from '../../../shared/presentation/terms';
import type { AttributeResult, Results } from '../../../shared/results';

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
  const column = (label: string, unit: Unit, of: (finding: Finding) => Estimate | null): Column<Finding> =>
    numberColumn(label, unit, (finding) => formatEstimate(of(finding), unit).replace(' (', '\n('));
  const table = tableOf(
    `Rates by ${attribute.name}: ${pair}`,
    findings,
    [
      textColumn(
        'Figure',
        ({ figure }) => FIGURE_NAMES[figure] + (isPlanned(figure) ? '' : ' (exploratory)'),
      ),
      [group, reference].map(({ name, metrics }) => column(name, 'percent', ({ figure }) => metrics[figure])),
      column('Gap (points)', 'points', ({ gap }) => estimateOf(gap)),
      findings.some(({ gap }) => modelFreeOf(gap)) &&
        numberColumn('Model-free interval', 'points', ({ gap }) => modelFreeCell(gap)),
      column('Ratio', 'ratio', ({ figure }) => group.ratios?.[figure] ?? null),
      textColumn('Verdict', ({ gap }) => verdictCell(gap)),
    ],
    `Any figures in brackets are the ${formatLevel(results.level)} interval.`,
  );
  const rows = findings
    .filter(({ figure }) => isPlanned(figure))
    .map((finding) => ({ ...gapRow(finding), label: FIGURE_NAMES[finding.figure] }));
  return [
    ...intervalBlocks({
      ...gapFrame(results),
      title: `Gaps by ${attribute.name}: ${pair}`,
      caption: gapCaption(results, 'the one rate minus the other', rows),
      rowLabel: 'Figure',
      rows,
    }),
    tableBlock(table),
    ...list(missingReasons(attribute, figures)),
  ];
}
