import { FIGURES, isRate, type Figure } from '../figures';
import { countOf, formatEstimate, formatLevel } from '../format';
import type { AttributeResult, Results } from '../results';
import { paragraph, sentences, tableBlock, type Block } from './blocks';
import { estimateOf, findingsOf } from './compared-gaps';
import { ACCOUNTS } from './editions';
import { countColumn, numberColumn, tableOf, textColumn } from './tables';
import { FIGURE_NAMES, quoted } from './terms';

/** What the unlabelled rows added, even where that is nothing. Empty where there are no such rows, or no labels. */
export function worthSentence({
  crossCheck: { unlabelledWorth },
  rows,
  labelled,
}: Pick<Results, 'crossCheck' | 'rows' | 'labelled'>): string {
  if (labelled === 0 || labelled >= rows) return '';
  const opening = `For figures that need outcomes, the ${countOf(rows - labelled, 'unlabelled row was', 'unlabelled rows were')} worth`;
  return unlabelledWorth === null || unlabelledWorth < 1
    ? `${opening} nothing measurable: the labels alone give intervals as narrow.`
    : `${opening} about ${countOf(Number(unlabelledWorth.toPrecision(2)), 'more label')}, which the labels alone would need for intervals as narrow.`;
}

/** The primary figures, and any other on which the cross-check disagrees. */
function checkedFigures({ primaryFigures }: Results, { groups }: AttributeResult): Figure[] {
  const disputed = FIGURES.filter((figure) => groups.some((group) => group.crossCheck[figure]?.disagrees));
  return [...new Set([...primaryFigures.filter(isRate), ...disputed])];
}

/** The audit's gaps beside the same gaps from the labels alone. */
export function crossCheckBlocks(
  results: Results,
  attribute: AttributeResult,
  figures = checkedFigures(results, attribute),
): Block[] {
  const rows = findingsOf(attribute, figures).flatMap((finding) => {
    const check = finding.group.crossCheck[finding.figure];
    return check?.gap ? { ...finding, check } : [];
  });
  if (rows.length === 0)
    return [paragraph(`By ${attribute.name}, no planned gap in an error rate has a model-free interval.`)];
  const table = tableOf(
    `Both intervals by ${attribute.name}, against ${quoted(attribute.reference)}`,
    rows,
    [
      textColumn('Figure', ({ figure }) => FIGURE_NAMES[figure]),
      textColumn('Group', ({ group }) => group.name),
      countColumn('Labels', ({ group }) => group.labelled),
      numberColumn('Credible (points)', 'points', ({ gap }) => formatEstimate(estimateOf(gap), 'points')),
      numberColumn('Model-free (points)', 'points', ({ check }) => formatEstimate(check.gap, 'points')),
      textColumn('Result', ({ check }) =>
        check.disagrees ? { text: 'Disagree', strong: true } : 'Compatible',
      ),
    ],
    sentences(
      `Each gap has its ${formatLevel(results.level)} interval.`,
      'The model-free gap comes from the labels alone, so where the two disagree the model is in doubt.',
      results.crossCheck.stratified && `Because labels were chosen, ${ACCOUNTS[results.edition].strata}.`,
    ),
  );
  return [tableBlock(table)];
}
