import { FIGURES, type Figure } from '../figures';
import { countOf, formatEstimate, formatLevel } from '../format';
import type { AttributeResult, Results } from '../results';
import { paragraph, tableBlock, type Block, type Cell } from './blocks';
import { estimateOf, findingsOf } from './compared-gaps';
import { countCell, numberColumn, textColumn, when } from './tables';
import { FIGURE_NAMES, quoted } from './terms';

function worthSentence({ crossCheck: { unlabelledWorth } }: Results): string {
  if (unlabelledWorth === null || unlabelledWorth < 1) return '';
  const labels = countOf(Number(unlabelledWorth.toPrecision(2)), 'more label');
  return `The labels alone would need about ${labels} for intervals as narrow as the audit’s.`;
}

/** The primary figures, and any other on which the cross-check disagrees. */
function checkedFigures({ primaryFigures }: Results, { groups }: AttributeResult): Figure[] {
  const disputed = FIGURES.filter((figure) => groups.some((group) => group.crossCheck[figure]?.disagrees));
  return [...new Set([...primaryFigures, ...disputed])];
}

/** The audit's gaps beside the same gaps from the labels alone. */
export function crossCheckBlocks(
  results: Results,
  attribute: AttributeResult,
  figures = checkedFigures(results, attribute),
): Block[] {
  const rows = findingsOf(attribute, figures).flatMap(({ group, figure, gap }): Cell[][] => {
    const check = group.crossCheck[figure];
    if (!check?.gap) return [];
    const estimates = [estimateOf(gap), check.gap].map((estimate) => formatEstimate(estimate, 'points'));
    return [
      [
        FIGURE_NAMES[figure],
        group.name,
        countCell(group.labelled),
        ...estimates,
        check.disagrees ? { text: 'Disagree', strong: true } : 'Compatible',
      ],
    ];
  });
  if (rows.length === 0)
    return [paragraph(`No gap by ${attribute.name} can be worked out from the labels alone.`)];
  return [
    tableBlock({
      title: `Both intervals by ${attribute.name}, against ${quoted(attribute.reference)}`,
      columns: [
        textColumn('Figure'),
        textColumn('Group'),
        ...['Labels', 'Credible (points)', 'Model-free (points)'].map(numberColumn),
        textColumn('Result'),
      ],
      rows,
      note: [
        `Each gap has its ${formatLevel(results.level)} interval.`,
        'The model-free gap comes from the labels alone, so where the two disagree the model is in doubt.',
        ...when(
          results.crossCheck.stratified,
          'Because labels were chosen, it counts each side of the threshold apart and weights each by its size.',
        ),
        worthSentence(results),
      ]
        .join(' ')
        .trimEnd(),
    }),
  ];
}
