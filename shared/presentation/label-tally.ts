import { countOf, formatCount } from '../format';
import type { LabelTally } from '../trail';
import { facts, paragraph, tableBlock, type Block, type Table } from './blocks';
import { countCell, NOT_APPLICABLE, numberCell, numberColumn, textColumn, when } from './tables';

/** Open cases are left out: counting them by group would tell a labeller whose case is on the screen. */
function groupTable({ attribute, groups }: LabelTally['byGroup'][number]): Table {
  return {
    title: `Answers to the cases asked for, by ${attribute}`,
    columns: [
      textColumn('Group'),
      ...['Answered', 'Labelled', 'File not found', 'Share not found', 'Skipped otherwise'].map(numberColumn),
    ],
    rows: groups.map(({ name, labelled, notFound, skipped }) => {
      const answered = labelled + notFound + skipped;
      const share = answered === 0 ? NOT_APPLICABLE : numberCell(notFound / answered, 'percent');
      return [name, ...[answered, labelled, notFound].map(countCell), share, countCell(skipped)];
    }),
  };
}

/** How the labels were obtained, and what became of the cases that were asked for. */
export function tallyBlocks(tally: LabelTally): Block[] {
  const { supplied, random, chosen, open, notFound, skipped, undone } = tally;
  if (random + chosen + open + notFound + skipped === 0) {
    const held =
      supplied === 0
        ? 'There are no labels.'
        : `${countOf(supplied, 'outcome was', 'outcomes were')} supplied with the data.`;
    return [paragraph(held, 'No case was picked for labelling.')];
  }
  const counts: [string, number][] = [
    ['Labels supplied', supplied],
    ['Labels drawn at random', random],
    ['Labels chosen by the software', chosen],
    ['Asked for, not yet answered', open],
    ['File not found', notFound],
    ['Skipped for another reason', skipped],
    ...when<[string, number]>(undone > 0, ['Answers taken back', undone]),
  ];
  return [
    facts(counts.map(([label, count]) => [label, formatCount(count)])),
    ...when(random + chosen + notFound + skipped > 0, ...tally.byGroup.map(groupTable).map(tableBlock)),
  ];
}
