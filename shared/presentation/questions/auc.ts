import {
  formatEstimate,
  formatInterval,
  formatLevel,
  formatNumber,
  formatSize,
  formatTolerance,
} from '../../format';
import type { EstimatedGap, GroupResult } from '../../results';
import { chartBlock, paragraph, sentences, tableBlock, type Block } from '../blocks';
import type { Curve } from '../charts/chart';
import { leadingGroups, referenceOf, type Subject } from '../compared-gaps';
import { figureTitle } from '../gap-charts';
import { intervalWords } from '../gap-sentence';
import { kindOf } from '../kinds';
import { countColumn, estimateCell, numberColumn, tableOf, textColumn, when } from '../tables';
import { figureMeaning, outcomeText, quoted } from '../terms';
import { gapColumns, scoreTopic } from './scores';
import type { Topic } from './topic';

/** More lines than this beside the reference's cannot be told apart. */
const CURVES_BESIDE = 4;

function aucSentence(
  { results, attribute, mapping }: Subject,
  group: GroupResult,
  gap: EstimatedGap,
): string {
  const [own, theirs] = [group, referenceOf(attribute)].map(({ metrics }) =>
    formatNumber(metrics.auc?.mean ?? null),
  );
  return (
    `The score ranks ${kindOf(mapping).people} in ${quoted(group.name)} with an AUC of ${own}, against ${theirs} in ` +
    `${quoted(attribute.reference)}: ${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} (${intervalWords(gap, results.level)}).`
  );
}

function rocLine(name: string, style: Curve['style'], roc: GroupResult['roc']): Curve {
  return { name, style, points: (roc ?? []).map(({ fpr, tpr }) => ({ x: fpr, y: tpr })) };
}

function aucBlocks(subject: Subject, withChart: boolean): Block[] {
  const { results, attribute, mapping } = subject;
  const drawn = attribute.groups.filter(
    ({ name, roc, labelled }) => roc && (labelled > 0 || name === attribute.reference),
  );
  const { groups } = leadingGroups({ ...attribute, groups: drawn }, CURVES_BESIDE);
  const share = (side: 'positive' | 'negative'): string => `Share of those who ${outcomeText(side, mapping)}`;
  const whole = { unit: 'percent', range: { lower: 0, upper: 1 } } as const;
  const chart = chartBlock({
    form: 'curves',
    title: `ROC curves by ${attribute.name}`,
    caption: sentences(
      `For every possible threshold: the ${share('positive').toLowerCase()} whom it would flag, against the same share of those who ${outcomeText('negative', mapping)}.`,
      'The AUC is the area under a curve, and chance follows the dashed diagonal.',
      results.labelled < results.rows && 'The curves are best estimates.',
      groups.length < attribute.groups.length && 'Only the largest groups are drawn.',
    ),
    x: { label: 'False positive rate', ...whole },
    y: { label: 'True positive rate', ...whole },
    diagonal: true,
    curves: [
      ...groups.map(({ name, roc }) => rocLine(name, 'line', roc)),
      rocLine('Everybody', 'comparison', results.overall?.roc),
    ],
  });
  const table = tableOf(
    `${figureTitle(subject, 'auc')}, against ${quoted(attribute.reference)}`,
    attribute.groups,
    [
      textColumn('Group', ({ name }) => name),
      countColumn('Outcomes known', ({ labelled }) => labelled),
      numberColumn(`AUC (${formatLevel(results.level)} interval)`, 'number', ({ metrics }) =>
        estimateCell(metrics.auc ?? null, 'number'),
      ),
      gapColumns(subject, 'auc'),
    ],
    `Ties count half. A point is 0.01 of AUC, and the tolerance is ${formatTolerance(results.tolerance)}.`,
  );
  return [...when(withChart && groups.length > 0, chart), tableBlock(table)];
}

export const RANKING: Topic = {
  ...scoreTopic('auc', aucSentence, aucBlocks, ['The score predicts about as well in both groups.', 0.7]),
  overall({ results, mapping }) {
    const auc = results.overall?.auc;
    if (!auc || (mapping.auditKind === 'lending' && !results.primaryFigures.includes('auc'))) return [];
    const free =
      auc.modelFree.lower === auc.lower
        ? ''
        : `, or ${formatInterval(auc.modelFree, 'number')} from the labels alone`;
    return [
      paragraph(
        `Over all ${kindOf(mapping).people} the AUC is ${formatEstimate(auc, 'number')}${free}.`,
        `It is ${figureMeaning('auc', mapping).replace('How', 'how')}`,
      ),
    ];
  },
};
