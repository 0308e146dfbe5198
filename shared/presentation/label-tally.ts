import { countOf, formatCount } from '../format';
import type { LabelTally } from '../trail';
import { facts, paragraph, tableBlock, type Block, type Table } from './blocks';
import { countCell, NOT_APPLICABLE, numberCell, numberColumn, textColumn, when } from './tables';

/** Counting open cases by group would tell a labeller whose case is on the screen. */
type Reader = 'labeller' | 'public';

function groupTable({ attribute, groups }: LabelTally['byGroup'][number], showsOpen: boolean): Table {
  const labels = ['Answered', 'Labelled', 'File not found', 'Share not found', 'Skipped otherwise'];
  return {
    title: `Answers to the cases asked for, by ${attribute}`,
    columns: [textColumn('Group'), ...[...labels, ...when(showsOpen, 'Not answered')].map(numberColumn)],
    rows: groups.map(({ name, requested, labelled, notFound, skipped }) => {
      const answered = labelled + notFound + skipped;
      const share = answered === 0 ? NOT_APPLICABLE : numberCell(notFound / answered, 'percent');
      const rest = [skipped, ...when(showsOpen, requested - answered)];
      return [name, ...[answered, labelled, notFound].map(countCell), share, ...rest.map(countCell)];
    }),
  };
}

/** How the labels were obtained, and what became of the cases that were asked for. */
export function tallyBlocks(tally: LabelTally, reader: Reader = 'labeller'): Block[] {
  const { supplied, random, chosen, open, notFound, skipped, undone, leftOut } = tally;
  if (random + chosen + open + notFound + skipped + leftOut === 0) {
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
    ...when<[string, number]>(leftOut > 0, ['Asked for or labelled, then left out', leftOut]),
  ];
  return [
    facts(counts.map(([label, count]) => [label, formatCount(count)])),
    ...when(
      random + chosen + notFound + skipped > 0,
      ...tally.byGroup.map((attribute) => tableBlock(groupTable(attribute, reader === 'public' && open > 0))),
    ),
  ];
}
