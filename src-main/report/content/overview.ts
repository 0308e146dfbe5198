import type { Figure } from '../../../shared/figures';
import { formatLevel, formatEstimate } from '../../../shared/format';
import { heading, tableBlock, type Block, type Table } from '../../../shared/presentation/blocks';
import { estimateOf } from '../../../shared/presentation/compared-gaps';
import { attributeFindingBlocks } from '../../../shared/presentation/findings';
import { summaryBlocks } from '../../../shared/presentation/verdict-summary';
import { countCell, numberColumn, textColumn, when } from '../../../shared/presentation/tables';
import { FIGURE_NAMES, quoted, verdictText } from '../../../shared/presentation/terms';
import type { AttributeResult, Gap, Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';

/** A larger grid could not be taken in at a glance, and would push the findings off the first pages. */
const MOST_GROUPS = 8;
const MOST_FIGURES = 5;

function gapText(gap: Gap): string {
  const estimate = estimateOf(gap);
  return estimate ? `${verdictText(gap)}\n${formatEstimate(estimate, 'points')}` : verdictText(gap);
}

function glanceTable(attribute: AttributeResult, figures: readonly Figure[], level: number): Table {
  return {
    title: `At a glance: each group against ${quoted(attribute.reference)}`,
    columns: [
      textColumn('Group'),
      numberColumn('Cases'),
      ...figures.map((figure) => textColumn(FIGURE_NAMES[figure])),
    ],
    rows: attribute.groups.flatMap(({ name, rows, gaps }) =>
      gaps ? [[name, countCell(rows), ...figures.map((figure) => gapText(gaps[figure]))]] : [],
    ),
    note: `The verdict, then the group’s rate minus the reference’s in percentage points, with its ${formatLevel(level)} interval.`,
  };
}

/** The findings in words, each attribute's followed by a grid of all its planned comparisons. */
export function overviewBlocks(results: Results, mapping: BinaryMapping): Block[] {
  const { primaryFigures, level } = results;
  return [
    ...summaryBlocks(results),
    ...results.attributes.flatMap((attribute) => {
      const compared = attribute.groups.length - 1;
      const fitsGrid = compared > 0 && compared <= MOST_GROUPS && primaryFigures.length <= MOST_FIGURES;
      return [
        heading(`By ${attribute.name}`),
        ...attributeFindingBlocks(results, attribute, mapping),
        ...when(fitsGrid, tableBlock(glanceTable(attribute, primaryFigures, level))),
      ];
    }),
  ];
}
