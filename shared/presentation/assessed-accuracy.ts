import type { Assessment, SliceAssessment } from '../assessment';
import { formatCount, formatProbability, UNDEFINED } from '../format';
import { sentences, tableBlock, type Block, type Table } from './blocks';
import { ACCOUNTS } from './editions';
import { rankingBlocks, worstFirst, type Slicing } from './slices';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn } from './tables';

function rankText({ rank }: SliceAssessment): string {
  if (!rank) return UNDEFINED;
  const [lower, upper] = [formatCount(rank.lower), formatCount(rank.upper)];
  return lower === upper ? lower : `${lower} to ${upper}`;
}

function accuracyTable({ level, worst, scope, adjusted, edition }: Assessment, slicing: Slicing): Table {
  const hasSeveral = worst > 1 && worst < slicing.slices.length;
  return tableOf(
    `Accuracy and rank by ${slicing.title}`,
    worstFirst(slicing, 'accuracy'),
    [
      textColumn(slicing.rowLabel, (slice) => slice.name),
      countColumn('Cases', (slice) => slice.rows),
      countColumn('Labelled', (slice) => slice.labelled),
      countColumn('Correct', (slice) => slice.correct),
      estimateColumns('Accuracy', 'percent', level, (slice) => slice.estimate),
      numberColumn('Rank', 'count', rankText),
      numberColumn('Chance worst', 'probability', ({ rank }) => rank && rank.pWorst),
      hasSeveral &&
        numberColumn(
          `Chance in worst ${formatCount(worst)}`,
          'probability',
          ({ rank }) => rank && rank.pAmongWorst,
        ),
      numberColumn('Chance best', 'probability', ({ rank }) => rank && rank.pBest),
    ],
    sentences(
      `${ACCOUNTS[edition].ranks}, and a rank is given as its interval.`,
      scope === 'process' &&
        ACCOUNTS[edition].assessesApart &&
        'These chances are about what the system does in general, so they are less sure than an answer about these cases alone.',
      adjusted !== 'none' &&
        'The labels are no random sample, so correct divided by labelled is not a sound estimate.',
    ),
  );
}

export function accuracyBlocks(assessment: Assessment, slicing: Slicing): Block[] {
  const noteOf = (slice: SliceAssessment): string =>
    `Chance worst: ${formatProbability(slice.rank?.pWorst ?? null)}`;
  return [
    ...rankingBlocks(assessment, slicing, 'accuracy', noteOf),
    tableBlock(accuracyTable(assessment, slicing)),
  ];
}
