import { countOf, formatCount } from '../format';
import type { Audit } from '../project';
import type { LabelTally } from '../trail';
import { facts, paragraph, tableBlock, type Block, type Table } from './blocks';
import { countColumn, numberColumn, tableOf, textColumn, when } from './tables';

/** Counting open cases by group would tell a labeller whose case is on the screen. */
type Reader = 'labeller' | 'public';

function groupTable({ attribute, groups }: LabelTally['byGroup'][number], showsOpen: boolean): Table {
  const rows = groups.map((group) => ({
    ...group,
    answered: group.labelled + group.notFound + group.skipped,
  }));
  return tableOf(`Answers to the cases asked for, by ${attribute}`, rows, [
    textColumn('Group', (row) => row.name),
    countColumn('Answered', (row) => row.answered),
    countColumn('Labelled', (row) => row.labelled),
    countColumn('File not found', (row) => row.notFound),
    numberColumn('Share not found', 'percent', (row) =>
      row.answered ? row.notFound / row.answered : undefined,
    ),
    countColumn('Skipped otherwise', (row) => row.skipped),
    showsOpen && countColumn('Not answered', (row) => row.requested - row.answered),
  ]);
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
  return [
    facts([
      ['Labels supplied', formatCount(supplied)],
      ['Labels drawn at random', formatCount(random)],
      ['Labels chosen by the software', formatCount(chosen)],
      ['Asked for, not yet answered', formatCount(open)],
      ['File not found', formatCount(notFound)],
      ['Skipped for another reason', formatCount(skipped)],
      undone > 0 && ['Answers taken back', formatCount(undone)],
      leftOut > 0 && ['Asked for or labelled, then left out', formatCount(leftOut)],
    ]),
    ...when(
      random + chosen + notFound + skipped > 0,
      ...tally.byGroup.map((attribute) => tableBlock(groupTable(attribute, reader === 'public' && open > 0))),
    ),
  ];
}

interface LabelCounts {
  /** Asked for and answered: what the budget counts. */
  collected: number;
  /** With those that were supplied. */
  known: number;
  /** Cases that a label could still be had for, whether or not they have been asked for. */
  askable: number;
  /** What the plan still allows. Below zero once the budget is overrun. */
  unspent: number;
}

export function labelCounts({ tally, settings }: Pick<Audit, 'tally' | 'settings'>): LabelCounts {
  const collected = tally.random + tally.chosen;
  return {
    collected,
    known: collected + tally.supplied,
    askable: tally.open + tally.available,
    unspent: settings.plan.labelBudget - collected,
  };
}
