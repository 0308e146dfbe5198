import { formatLevel } from '../../format';
import type { RankingFigures, TierCut, TierResult } from '../../ranking';
import type { Results } from '../../results';
import { tierScores, tiersOf } from '../../tiers';
import { chartBlock, sentences, tableBlock, type Block } from '../blocks';
import { leadingGroups, type Subject } from '../compared-gaps';
import { kindOf } from '../kinds';
import {
  countColumn,
  estimateCell,
  intervalCell,
  numberColumn,
  tableOf,
  textColumn,
  when,
  type Column,
} from '../tables';
import { capitalised, outcomeText } from '../terms';
import type { Topic } from './topic';

type Audit = Omit<Subject, 'attribute'>;
type Owner = RankingFigures & { name: string };
type Row = TierResult & { owner: string; place: number };

/** Each has a line for every tier. */
const GROUPS_CHARTED = 3;
const LINES_CHARTED = 16;

/** Tier by tier, so that the groups to be compared stand together. */
function rowsOf(owners: readonly Owner[]): Row[] {
  return owners
    .flatMap(({ name, tiers = [] }) => tiers.map((tier, place) => ({ ...tier, owner: name, place })))
    .sort((a, b) => a.place - b.place);
}

function rateColumns({ results, mapping }: Audit): Column<Row>[] {
  const counts = countColumn<Row>(capitalised(kindOf(mapping).people), ({ rows }) => rows);
  if (results.labelled === 0) return [counts];
  const isPartial = results.labelled < results.rows;
  return [
    counts,
    ...when(
      isPartial,
      countColumn<Row>('Labelled', ({ labelled }) => labelled),
    ),
    countColumn(isPartial ? 'Events in those' : 'Events', ({ events }) => events),
    numberColumn(`Rate (${formatLevel(results.level)} interval)`, 'percent', ({ rate }) =>
      estimateCell(rate, 'percent'),
    ),
    ...when(
      isPartial,
      numberColumn<Row>(
        'Model-free interval',
        'percent',
        ({ modelFree }) => modelFree && intervalCell(modelFree, 'percent'),
      ),
    ),
  ];
}

function rateNote({ results, mapping }: Audit): string {
  return sentences(
    results.labelled > 0 && `The rate is the share who ${outcomeText('positive', mapping)}.`,
    results.labelled > 0 &&
      results.labelled < results.rows &&
      'It is estimated for everybody in the tier, so it can differ from a plain count of the labels, and the groups’ rates need not average exactly to the whole tier’s.',
  );
}

function cutBlocks(title: string, owners: readonly Owner[], { level, labelled, rows }: Results): Block[] {
  const cuts = owners.flatMap(({ name, tierCuts = [] }) =>
    tierCuts.map((cut, place) => ({ ...cut, name, place })),
  );
  const column = (label: string, rate: 'fpr' | 'fnr'): Column<TierCut>[] => [
    numberColumn(`${label} (${formatLevel(level)} interval)`, 'percent', (cut) =>
      estimateCell(cut[rate], 'percent'),
    ),
    ...when(
      labelled < rows,
      numberColumn<TierCut>(
        'Model-free',
        'percent',
        ({ [rate]: own }) => own && intervalCell(own.modelFree, 'percent'),
      ),
    ),
  ];
  const table = tableOf(
    title,
    cuts.sort((a, b) => a.place - b.place),
    [
      textColumn('Flagged from', ({ from }) => from),
      textColumn('Group', ({ name }) => name),
      column('False positive rate', 'fpr'),
      column('False negative rate', 'fnr'),
    ],
    'Each line is what would follow if that tier and every riskier one were predicted to have the outcome.',
  );
  return when(
    cuts.some(({ fpr, fnr }) => fpr ?? fnr),
    tableBlock(table),
  );
}

function overall(audit: Audit): Block[] {
  const { results, mapping } = audit;
  const [tiers, rows] = [tiersOf(mapping), rowsOf([{ name: '', ...results.overall }])];
  if (!tiers || rows.length === 0) return [];
  const scores = tierScores(mapping, tiers.cuts);
  const columns = [
    textColumn<Row>('Tier', ({ name }) => name),
    String(scores) !== String(tiers.names) && textColumn<Row>('Scores', ({ place }) => scores[place]),
    rateColumns(audit),
  ];
  return [tableBlock(tableOf('Tiers', rows, columns, rateNote(audit)))];
}

function body(subject: Subject): Block[] {
  const { results, attribute, mapping } = subject;
  const rows = rowsOf(attribute.groups);
  if (rows.length === 0) return [];
  const { groups } = leadingGroups(attribute, GROUPS_CHARTED);
  const charted = rowsOf(groups).filter(({ rate }) => rate);
  const chart = chartBlock({
    form: 'intervals',
    title: `Outcome rate in each tier, by ${attribute.name}`,
    caption: sentences(
      `The share who ${outcomeText('positive', mapping)}, with its ${formatLevel(results.level)} interval. If a tier means the same for everyone, its lines agree.`,
      results.labelled < results.rows && 'Thin lines are the model-free intervals.',
      groups.length < attribute.groups.length && 'Only the largest groups are drawn.',
    ),
    rowLabel: 'Tier and group',
    axis: { label: 'Outcome rate', unit: 'percent' },
    level: results.level,
    rows: charted.map(({ name, owner, rate, modelFree, rows, labelled }) => ({
      label: `${name}: ${owner}`,
      estimate: rate,
      ...(modelFree && labelled < rows && { modelFree }),
    })),
  });
  const names = [textColumn<Row>('Tier', ({ name }) => name), textColumn<Row>('Group', ({ owner }) => owner)];
  return [
    ...when(charted.length > 0 && charted.length <= LINES_CHARTED, chart),
    tableBlock(tableOf(`Tiers by ${attribute.name}`, rows, [names, rateColumns(subject)], rateNote(subject))),
  ];
}

export const TIERS: Topic = {
  question: 'scores',
  overall,
  body,
  details: ({ results, attribute }) =>
    cutBlocks(
      `Error rates at each cut, by ${attribute.name}`,
      [{ name: 'Everybody', ...results.overall }, ...attribute.groups],
      results,
    ),
};
