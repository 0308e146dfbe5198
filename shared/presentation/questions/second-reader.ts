import { countOf, formatCount, formatPercent } from '../../format';
import type { Agreement, ErrorMargin } from '../../outcomes';
import type { Results } from '../../results';
import { agreementSentence } from '../agreement';
import { paragraph, sentences, tableBlock } from '../blocks';
import { numberColumn, tableOf, textColumn, when } from '../tables';
import { FIGURE_NAMES, VERDICT_NAMES } from '../terms';
import type { Topic } from './topic';

interface Read {
  of?: string;
  agreement: Agreement;
  margins: ErrorMargin[];
}

function outcomesRead(results: Results): Read[] {
  return [{ ...results, name: undefined }, ...(results.otherOutcomes ?? [])].flatMap(
    ({ name, agreement, errorMargins = [] }) =>
      agreement ? { of: name, agreement, margins: errorMargins } : [],
  );
}

function consequence({ agreement: { disagreement }, margins }: Read): string {
  if (margins.length === 0) return 'No planned verdict rests on these labels.';
  const [seen, most] = [disagreement.mean, disagreement.upper].map(
    (share) => margins.filter(({ tippingShare }) => (tippingShare ?? 1) <= share).length,
  );
  const upper = formatPercent(disagreement.upper);
  return sentences(
    `Of ${countOf(margins.length, 'planned verdict')} reached on these labels, error as common as the disagreement could change ${seen === 0 ? 'none' : formatCount(seen)}, if it fell in the worst places.`,
    `The error may be as high as ${upper}, which ${most === seen ? 'gives the same answer' : `could change ${formatCount(most)}`}.`,
  );
}

export const SECOND_READER: Topic = {
  question: 'outcomes',
  overall: ({ results }) =>
    outcomesRead(results).map((read) =>
      paragraph(agreementSentence({ ...read.agreement, of: read.of }), consequence(read)),
    ),
  details({ results, attribute }) {
    const rows = outcomesRead(results).flatMap(({ of, agreement, margins }) =>
      margins
        .filter((each) => each.attribute === attribute.name)
        .map((each) => ({ ...each, of, ...agreement.disagreement })),
    );
    const table = tableOf(
      `Error in the labels that each verdict by ${attribute.name} can bear`,
      rows,
      [
        textColumn('Figure', ({ figure, of }) => FIGURE_NAMES[figure] + (of === undefined ? '' : ` (${of})`)),
        textColumn('Group', ({ group }) => group),
        textColumn('Verdict', ({ verdict }) => VERDICT_NAMES[verdict]),
        numberColumn(
          'Wrong labels that could undo it',
          'percent',
          ({ tippingShare }) => tippingShare ?? 'No share',
        ),
        textColumn('At the readers’ disagreement', ({ tippingShare, mean, upper }) =>
          (tippingShare ?? 1) <= mean
            ? { text: 'Could change', strong: true }
            : (tippingShare ?? 1) <= upper
              ? 'Cannot be ruled out'
              : 'Stands',
        ),
      ],
      'Each disagreement is taken for an error in the first label. That share of the labels is changed in the group and in the reference, wherever it tells most against the verdict. Errors that both readers share are not seen.',
    );
    return when(rows.length > 0, tableBlock(table));
  },
};
