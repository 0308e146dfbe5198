import { needsOutcomes } from '../figures';
import { countOf, formatCount, formatPercent } from '../format';
import type { Audit } from '../project';
import type { LabelTally } from '../trail';
import { agreementSentence } from './agreement';
import { facts, paragraph, tableBlock, type Block, type Table } from './blocks';
import { countColumn, numberColumn, tableOf, textColumn, when } from './tables';
import { quoted } from './terms';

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

function agreementBlocks({ secondReading }: LabelTally): Block[] {
  if (!secondReading) return [];
  const { drawn, agreements } = secondReading;
  if (agreements.length === 0)
    return [
      paragraph(
        `${countOf(drawn, 'case was', 'cases were')} drawn for a second reader, who has labelled none.`,
      ),
    ];
  return agreements.map((agreement) =>
    paragraph(
      agreementSentence(agreement),
      `As many as ${formatPercent(agreement.disagreement.upper)} of the labels may be in dispute, and an accuracy could be out by as many points.`,
    ),
  );
}

/** How the labels were obtained, and what became of the cases that were asked for. */
export function tallyBlocks(tally: LabelTally, reader: Reader = 'labeller'): Block[] {
  const {
    supplied,
    random,
    chosen,
    open,
    notFound,
    skipped,
    undone,
    leftOut,
    pending = 0,
    byOutcome = [],
  } = tally;
  if (random + chosen + open + notFound + skipped + leftOut === 0) {
    const held =
      supplied === 0
        ? 'There are no labels.'
        : `${countOf(supplied, 'outcome was', 'outcomes were')} supplied with the data.`;
    return [paragraph(held, 'No case was picked for labelling.'), ...agreementBlocks(tally)];
  }
  return [
    facts([
      ['Labels supplied', formatCount(supplied)],
      ['Labels drawn at random', formatCount(random)],
      ['Labels chosen by the software', formatCount(chosen)],
      ['Asked for, not yet answered', formatCount(open)],
      ['File not found', formatCount(notFound)],
      ['Skipped for another reason', formatCount(skipped)],
      pending > 0 && ['Cases with an outcome still pending', formatCount(pending)],
      ...byOutcome.map(({ of, labelled }): [string, string] => [
        `Labels of ${of === undefined ? 'the main outcome' : quoted(of)}`,
        formatCount(labelled),
      ]),
      undone > 0 && ['Answers taken back', formatCount(undone)],
      leftOut > 0 && ['Asked for or labelled, then left out', formatCount(leftOut)],
    ]),
    ...when(
      random + chosen + notFound + skipped > 0,
      ...tally.byGroup.map((attribute) => tableBlock(groupTable(attribute, reader === 'public' && open > 0))),
    ),
    ...agreementBlocks(tally),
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
  /** False where no planned figure needs an outcome, and none has been asked for. */
  areWanted: boolean;
}

export function labelCounts({ tally, settings }: Pick<Audit, 'tally' | 'settings'>): LabelCounts {
  const collected = tally.random + tally.chosen;
  return {
    collected,
    known: collected + tally.supplied,
    askable: tally.open + tally.available,
    unspent: settings.plan.labelBudget - collected,
    areWanted:
      collected + tally.open > 0 ||
      settings.labelling.question.task !== 'fairness' ||
      settings.plan.primaryFigures.some(needsOutcomes),
  };
}
