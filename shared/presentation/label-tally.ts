import { countOf, formatCount } from '../format';
import type { LabelTally } from '../trail';
import { facts, paragraph, tableBlock, type Block, type Table } from './blocks';
import { countCell, NOT_APPLICABLE, numberCell, numberColumn, textColumn, when } from './tables';

function groupTable({ attribute, groups }: LabelTally['byGroup'][number]): Table {
  return {
    title: `Cases asked for, by ${attribute}`,
    columns: [
      textColumn('Group'),
      ...['Asked for', 'Labelled', 'File not found', 'Share not found', 'Skipped otherwise'].map(
        numberColumn,
      ),
    ],
    rows: groups.map((group) => [
      group.name,
      countCell(group.requested),
      countCell(group.labelled),
      countCell(group.notFound),
      group.requested === 0 ? NOT_APPLICABLE : numberCell(group.notFound / group.requested, 'percent'),
      countCell(group.skipped),
    ]),
  };
}

/** How the labels were obtained, and what became of the cases that were asked for. */
export function tallyBlocks(tally: LabelTally): Block[] {
  const { supplied, random, chosen, open, notFound, skipped, undone } = tally;
  if (random + chosen + open + notFound + skipped === 0) {
    const held = supplied === 0 ? 'There are no labels.' : `${countOf(supplied, 'label')} came supplied.`;
    return [paragraph(held, 'No case has been put forward for labelling.')];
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
    ...tally.byGroup.map((attribute) => tableBlock(groupTable(attribute))),
  ];
}
