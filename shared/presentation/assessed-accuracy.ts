import type { Assessment, SliceAssessment } from '../assessment';
import { formatCount, formatProbability, UNDEFINED } from '../format';
import { tableBlock, type Block, type Table } from './blocks';
import { rankingBlocks, worstFirst, type Slicing } from './slices';
import {
  countCell,
  estimateCells,
  intervalColumn,
  numberCell,
  numberColumn,
  textColumn,
  when,
} from './tables';

function rankText({ rank }: SliceAssessment): string {
  if (!rank) return UNDEFINED;
  const [lower, upper] = [formatCount(rank.lower), formatCount(rank.upper)];
  return lower === upper ? lower : `${lower} to ${upper}`;
}

function accuracyTable({ level, worst, scope, adjusted, edition }: Assessment, slicing: Slicing): Table {
  const hasSeveral = worst > 1 && worst < slicing.slices.length;
  return {
    title: `Accuracy and rank by ${slicing.title}`,
    columns: [
      textColumn(slicing.rowLabel),
      ...['Cases', 'Labelled', 'Correct', 'Accuracy'].map(numberColumn),
      intervalColumn(level),
      ...[
        'Rank',
        'Chance worst',
        ...when(hasSeveral, `Chance in worst ${formatCount(worst)}`),
        'Chance best',
      ].map(numberColumn),
    ],
    rows: worstFirst(slicing, 'accuracy').map(({ slice, estimate }) => [
      slice.name,
      ...[slice.rows, slice.labelled, slice.correct].map(countCell),
      ...estimateCells(estimate, 'percent'),
      rankText(slice),
      ...[slice.rank?.pWorst, ...when(hasSeveral, slice.rank?.pAmongWorst), slice.rank?.pBest].map((chance) =>
        numberCell(chance ?? null, 'probability'),
      ),
    ]),
    note:
      `Rank 1 is the least accurate${edition > 1 ? ' among these cases' : ''}, and a rank is given as its interval.` +
      (scope === 'process' && edition === 1
        ? ' These chances are about what the system does in general, so they are less sure than an answer about these cases alone.'
        : '') +
      (adjusted === 'none'
        ? ''
        : ' The labels are no random sample, so correct divided by labelled is not a sound estimate.'),
  };
}

export function accuracyBlocks(assessment: Assessment, slicing: Slicing): Block[] {
  const noteOf = (slice: SliceAssessment): string =>
    `Chance worst: ${formatProbability(slice.rank?.pWorst ?? null)}`;
  return [
    ...rankingBlocks(assessment, slicing, 'accuracy', noteOf),
    tableBlock(accuracyTable(assessment, slicing)),
  ];
}
