import type { ScoreFigure } from '../../figures';
import {
  countOf,
  formatEstimate,
  formatInterval,
  formatLevel,
  formatNumber,
  formatPercent,
  formatRatio,
  formatSize,
  formatTolerance,
} from '../../format';
import type { EstimatedGap, Gap, GroupResult } from '../../results';
import { chartBlock, list, note, paragraph, sentences, tableBlock, type Block } from '../blocks';
import { calibrationBlocks } from '../calibration';
import type { Curve } from '../charts/chart';
import {
  estimateOf,
  findingsOf,
  leadingGroups,
  modelFreeOf,
  referenceOf,
  type Finding,
  type Subject,
} from '../compared-gaps';
import { effectOn, figureTitle, forestBlocks } from '../gap-charts';
import { intervalWords } from '../gap-sentence';
import { standingCell } from '../harm';
import { kindOf } from '../kinds';
import {
  countColumn,
  estimateCell,
  modelFreeCell,
  numberColumn,
  tableOf,
  textColumn,
  when,
  type Column,
} from '../tables';
import { FIGURE_NAMES, figureMeaning, outcomeText, quoted } from '../terms';
import { severityOf, type Statement, type Topic } from './topic';

/** More lines than this beside the reference's cannot be told apart. */
const CURVES_BESIDE = 4;

function isEstimated(gap: Gap | undefined): gap is EstimatedGap {
  return gap !== undefined && gap.verdict !== 'not-estimable';
}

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

const CONCEALED = {
  odds: 'the gap in points is within tolerance, but the odds ratio is outside the tolerance for ratios',
  scores: 'the average gap is within tolerance, but the gap at the higher or the lower scores alone is not',
};

function concealedSentence({ name, gaps }: GroupResult): string | false {
  const conceals = gaps?.riskAtEqualScore?.conceals;
  return conceals !== undefined && `For ${quoted(name)}, ${CONCEALED[conceals]}.`;
}

function equalScoreSentence(
  { results, attribute, mapping }: Subject,
  group: GroupResult,
  gap: EstimatedGap,
): string {
  const { rate = null, referenceRate = null, oddsRatio } = group.gaps?.riskAtEqualScore ?? {};
  const odds = oddsRatio ? `, an odds ratio of ${formatRatio(oddsRatio.mean)}` : '';
  return sentences(
    `At the same score, ${kindOf(mapping).people} in ${quoted(group.name)} ${outcomeText('positive', mapping)} ` +
      `${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} often than those in ${quoted(attribute.reference)} ` +
      `(${intervalWords(gap, results.level)}): ${formatPercent(rate)} against ${formatPercent(referenceRate)}${odds}.`,
    concealedSentence(group),
  );
}

const SENTENCES = { auc: aucSentence, riskAtEqualScore: equalScoreSentence };

function statementOf(subject: Subject, finding: Finding<ScoreFigure>): Statement {
  const { figure, group, gap } = finding;
  const about = { figure: FIGURE_NAMES[figure], group, verdict: gap.verdict, affected: null };
  if (gap.verdict === 'not-estimable')
    return { ...about, effect: 'neither', severity: 0, sentence: gap.reason };
  return {
    ...about,
    firm: gap.firm,
    effect: effectOn(finding, subject.results),
    severity: severityOf(gap, subject.results.tolerance),
    sentence: SENTENCES[figure](subject, group, gap),
    ...('conceals' in gap && { conceals: true }),
    ...(figure === 'auc' && {
      measure: { label: 'AUC', unit: 'number', of: ({ metrics }) => metrics.auc ?? null },
    }),
  };
}

/** The gap, its model-free interval and its verdict. */
function gapColumns({ results, attribute }: Subject, figure: ScoreFigure): Column<GroupResult>[] {
  const gapOf = ({ gaps }: GroupResult): Gap | undefined => gaps?.[figure];
  const ofGap =
    <Value>(read: (gap: Gap) => Value) =>
    (group: GroupResult) => {
      const gap = gapOf(group);
      return gap && read(gap);
    };
  const verdictOf = ofGap((gap) => standingCell(gap, effectOn({ figure, gap }, results)));
  return [
    numberColumn(
      `Gap in points (${formatLevel(results.level)} interval)`,
      'points',
      ofGap((gap) => estimateCell(estimateOf(gap), 'points')),
    ),
    ...when(
      attribute.groups.some(ofGap(modelFreeOf)),
      numberColumn('Model-free interval', 'points', ofGap(modelFreeCell)),
    ),
    textColumn('Verdict', (group) => verdictOf(group) ?? 'Reference'),
  ];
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
    `${figureTitle(results, attribute, 'auc')}, against ${quoted(attribute.reference)}`,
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

/** Kleinberg, Mullainathan and Raghavan's and Chouldechova's result, said where it applies. */
function tradeOff({ attribute, mapping }: Subject): Block[] {
  const unequal = attribute.groups
    .toSorted((a, b) => b.rows - a.rows)
    .find(({ gaps }) => isEstimated(gaps?.baseRate) && (gaps.baseRate.lower > 0 || gaps.baseRate.upper < 0));
  if (!unequal) return [];
  const [own, theirs] = [unequal, referenceOf(attribute)].map(
    ({ name, metrics }) => `${formatPercent(metrics.baseRate?.mean ?? null)} in ${quoted(name)}`,
  );
  return [
    note(
      'info',
      `Base rates differ: ${own} and ${theirs} ${outcomeText('positive', mapping)}. Where they do, equal error rates and equal ` +
        'calibration (the same risk at the same score) cannot both hold, unless the score is never wrong. So a finding on one does not answer a finding on the other.',
    ),
  ];
}

function equalScoreBlocks(subject: Subject, withChart: boolean): Block[] {
  const { results, attribute, mapping } = subject;
  const compared = attribute.groups.filter(({ gaps }) => gaps?.riskAtEqualScore);
  const unmatched = Math.round(
    compared.reduce((sum, { gaps }) => sum + (gaps?.riskAtEqualScore?.unmatched ?? 0), 0),
  );
  const table = tableOf(
    `${figureTitle(results, attribute, 'riskAtEqualScore')}, against ${quoted(attribute.reference)}`,
    compared,
    [
      textColumn('Group', ({ name }) => name),
      numberColumn('Its rate', 'percent', ({ gaps }) => gaps?.riskAtEqualScore?.rate),
      numberColumn('Reference', 'percent', ({ gaps }) => gaps?.riskAtEqualScore?.referenceRate),
      numberColumn('Odds ratio', 'ratio', ({ gaps }) =>
        estimateCell(gaps?.riskAtEqualScore?.oddsRatio ?? null, 'ratio'),
      ),
      gapColumns(subject, 'riskAtEqualScore'),
    ],
    sentences(
      `The share who ${outcomeText('positive', mapping)}, beside what the reference group’s share would be with the same scores.`,
      `A ${mapping.favourable === 'negative' ? 'lower' : 'higher'} rate means that the score is harsher on the group than its outcomes warrant.`,
      `The tolerance is ${formatTolerance(results.tolerance)}.`,
      unmatched > 0 &&
        `It leaves out ${countOf(unmatched, 'person', 'people')} at scores that nobody in the reference group has.`,
    ),
  );
  return [
    ...when(withChart && compared.length > 1, ...forestBlocks(subject, 'riskAtEqualScore')),
    tableBlock(table),
    ...compared.map(concealedSentence).flatMap((text) => (text ? note('warning', text) : [])),
    ...tradeOff(subject),
  ];
}

/** A planned figure is in the body, with its chart. Any other is a table among the details. */
function topicOf(
  figure: ScoreFigure,
  blocksOf: (subject: Subject, withChart: boolean) => Block[],
  defended: [string, number],
): Topic {
  const isPlanned = ({ results }: Subject): boolean => results.primaryFigures.includes(figure);
  const findings = ({ attribute }: Subject): Finding<ScoreFigure>[] => findingsOf(attribute, [figure]);
  const hasEstimate = (subject: Subject): boolean => findings(subject).some(({ gap }) => isEstimated(gap));
  const reasons = (subject: Subject): Block[] =>
    list([
      ...new Set(
        findings(subject).flatMap(({ gap }) =>
          'reason' in gap ? `${FIGURE_NAMES[figure]}: ${gap.reason}` : [],
        ),
      ),
    ]);
  return {
    question: 'scores',
    statements: (subject) =>
      isPlanned(subject) ? findings(subject).map((each) => statementOf(subject, each)) : [],
    body: (subject) =>
      isPlanned(subject)
        ? [...(hasEstimate(subject) ? blocksOf(subject, true) : []), ...reasons(subject)]
        : [],
    details: (subject) => (!isPlanned(subject) && hasEstimate(subject) ? blocksOf(subject, false) : []),
    defence(subject, group) {
      const [gap, [opening, strength]] = [group.gaps?.[figure], defended];
      return gap?.verdict === 'within' && !('conceals' in gap)
        ? [{ sentence: `${opening} ${SENTENCES[figure](subject, group, gap)}`, strength }]
        : [];
    },
  };
}

export const EQUAL_SCORE: Topic = {
  ...topicOf('riskAtEqualScore', equalScoreBlocks, ['A score means about the same in both groups.', 0.8]),
  onScreen: (subject) =>
    when(subject.results.scale !== null && subject.results.labelled > 0, ...calibrationBlocks(subject)),
};

export const RANKING: Topic = {
  ...topicOf('auc', aucBlocks, ['The score predicts about as well in both groups.', 0.7]),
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
