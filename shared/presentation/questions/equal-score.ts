import { countOf, formatPercent, formatRatio, formatSize, formatTolerance } from '../../format';
import type { EstimatedGap, GroupResult } from '../../results';
import { note, sentences, tableBlock, type Block } from '../blocks';
import { calibrationBlocks } from '../calibration';
import { referenceOf, widestOf, type Subject } from '../compared-gaps';
import { figureTitle, forestBlocks } from '../gap-charts';
import { intervalWords } from '../gap-sentence';
import { kindOf } from '../kinds';
import { estimateCell, numberColumn, tableOf, textColumn, when } from '../tables';
import { outcomeText, quoted } from '../terms';
import { gapColumns, scoreTopic } from './scores';
import type { Topic } from './topic';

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

/** Kleinberg, Mullainathan and Raghavan's and Chouldechova's result, said where it applies. */
function tradeOff({ attribute, mapping }: Subject): Block[] {
  const unequal = attribute.groups
    .toSorted((a, b) => b.rows - a.rows)
    .find(({ gaps }) => {
      const gap = widestOf(gaps?.baseRate);
      return gap && (gap.lower > 0 || gap.upper < 0);
    });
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
    `${figureTitle(subject, 'riskAtEqualScore')}, against ${quoted(attribute.reference)}`,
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

export const EQUAL_SCORE: Topic = {
  ...scoreTopic('riskAtEqualScore', equalScoreSentence, equalScoreBlocks, [
    'A score means about the same in both groups.',
    0.8,
  ]),
  onScreen: (subject) =>
    when(subject.results.scale !== null && subject.results.labelled > 0, ...calibrationBlocks(subject)),
};
