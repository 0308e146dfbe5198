import { negated, type Estimate, type JudgedRatio, type Ruling } from '../../estimates';
import {
  formatCount,
  formatLevel,
  formatPercent,
  formatSize,
  formatTolerance,
  UNDEFINED,
} from '../../format';
import type { GroupResult } from '../../results';
import { paragraph, sentences, tableBlock, type Block, type Cell, type Table } from '../blocks';
import type { IntervalChart } from '../charts/chart';
import { estimateOf, referenceOf, type Subject } from '../compared-gaps';
import { examinerBlocks } from '../examiner';
import { forestChart, gapCaption, intervalBlocks } from '../gap-charts';
import { intervalWords } from '../gap-sentence';
import { standingCell } from '../harm';
import { decisionWords, kindOf } from '../kinds';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn, when } from '../tables';
import { capitalised, quoted } from '../terms';
import { hiddenRatioText, ratioCell, ratioLeads, ratioSeverity, ratioWords, toleratedText } from './ratios';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

function unfavourableRate({ metrics: { favourableRate: rate } }: GroupResult): Estimate | null {
  return rate && { mean: 1 - rate.mean, lower: 1 - rate.upper, upper: 1 - rate.lower };
}

/** "“Black” applicants were denied 3.06 times as often as “White” applicants (95% interval …): 28.3% against 9.3%" */
function comparison(
  { results, attribute, mapping }: Subject,
  group: GroupResult,
  how: string,
  interval: string,
): string {
  const { people } = kindOf(mapping);
  const pair = [group, referenceOf(attribute)];
  const rates = pair.map((each) => formatPercent(unfavourableRate(each)?.mean ?? null));
  const counts = pair.map(
    ({ rows, favourable }) => `${formatCount(rows - favourable)} of ${formatCount(rows)}`,
  );
  const reading = attribute.proxy ? `; ${attribute.proxy.reading} reading of the proxy` : '';
  const isPlainCount =
    !reading &&
    pair.every(
      ({ rows, favourable, metrics }) =>
        Number.isInteger(favourable) &&
        Math.abs(favourable / rows - (metrics.favourableRate?.mean ?? 2)) <
          (results.edition === 1 ? 1 : 1e-9),
    );
  return (
    `${capitalised(people)} in ${quoted(group.name)} ${decisionWords('unfavourable', mapping).verb} ${how} those in ` +
    `${quoted(attribute.reference)} (${interval}${reading}): ${rates.join(' against ')}${isPlainCount ? `, or ${counts.join(' against ')}` : ''}.`
  );
}

function statementsOf(subject: Subject, group: GroupResult): Statement[] {
  const { results, mapping } = subject;
  const [gap, ratio] = [group.gaps?.favourableRate, group.ratios?.unfavourableRate];
  if (!gap) return [];
  const words = decisionWords('unfavourable', mapping);
  const about = { figure: words.rate, group, verdict: gap.verdict };
  if (gap.verdict === 'not-estimable')
    return [{ ...about, effect: 'neither', severity: 0, affected: null, sentence: gap.reason }];
  const shared = {
    ...about,
    effect: effectOf(gap, 'lower'),
    affected: Math.round(Math.abs(gap.mean) * group.rows),
    fate: words.verb,
    measure: { label: words.rate, unit: 'percent' as const, of: unfavourableRate },
  };
  const how = `${formatSize(gap.mean)} points ${gap.mean > 0 ? 'less' : 'more'} often than`;
  const inPoints: Statement = {
    ...shared,
    firm: gap.firm,
    severity: severityOf(gap, results.tolerance),
    sentence: comparison(subject, group, how, intervalWords(negated(gap), results.level)),
  };
  if (!ratio) return [inPoints];
  const isRatioStronger = ratioLeads(ratio, gap);
  return [
    { ...inPoints, ...(!isRatioStronger && { supersedes: [words.ratio] }) },
    {
      ...shared,
      figure: words.ratio,
      verdict: ratio.verdict,
      firm: ratio.firm,
      severity: ratioSeverity(ratio, group.rows, results),
      sentence: sentences(
        comparison(subject, group, ...ratioWords(ratio, results.level)),
        hiddenRatioText(results, gap, ratio),
      ),
      ...(isRatioStronger && { supersedes: [words.rate] }),
    },
  ];
}

function verdictOn({ gaps }: GroupResult, ruling: Ruling): Cell {
  return standingCell(ruling, effectOf({ mean: gaps?.favourableRate.mean ?? 0 }, 'lower'));
}

/** Of the unfavourable rate, as the table beside it is. */
function gapChart(subject: Subject): IntervalChart {
  const { results, attribute, mapping } = subject;
  const forest = forestChart(subject, 'favourableRate');
  const rows = forest.rows.map((row) => ({ ...row, estimate: row.estimate && negated(row.estimate) }));
  const { rate } = decisionWords('unfavourable', mapping);
  return {
    ...forest,
    title: `Gaps in the ${rate.toLowerCase()} by ${attribute.name}`,
    caption: gapCaption(results, `a group’s rate minus that of ${quoted(attribute.reference)}`, rows),
    rows,
  };
}

function decisionTable(subject: Subject): Table {
  const { results, attribute, mapping } = subject;
  const words = decisionWords('unfavourable', mapping);
  const hasRatios = attribute.groups.some(({ ratios }) => ratios?.unfavourableRate !== undefined);
  const ofRatio =
    <Value>(read: (ratio: JudgedRatio) => Value) =>
    ({ ratios }: GroupResult) =>
      ratios?.unfavourableRate ? read(ratios.unfavourableRate) : ratios ? UNDEFINED : '–';
  return tableOf(
    `${words.rate}s by ${attribute.name}, against ${quoted(attribute.reference)}`,
    attribute.groups,
    [
      textColumn('Group', ({ name }) => name),
      countColumn(capitalised(kindOf(mapping).people), ({ rows }) => rows),
      numberColumn(words.rate, 'percent', (group) => unfavourableRate(group)?.mean ?? null),
      estimateColumns('Gap (points)', 'points', results.level, ({ gaps }) => {
        const gap = gaps && estimateOf(gaps.favourableRate);
        return gap && negated(gap);
      }),
      textColumn('Verdict on the gap', (group) =>
        group.gaps ? verdictOn(group, group.gaps.favourableRate) : 'Reference',
      ),
      hasRatios && [
        numberColumn(`${words.ratio} (${formatLevel(results.level)} interval)`, 'ratio', ofRatio(ratioCell)),
        textColumn('Verdict on the ratio', (group) => ofRatio((ratio) => verdictOn(group, ratio))(group)),
      ],
    ],
    sentences(
      `A gap is the group’s rate minus the reference’s, with a tolerance of ${formatTolerance(results.tolerance)}.`,
      hasRatios && `A ratio is the one divided by the other, with a tolerance of ${toleratedText(results)}.`,
    ),
  );
}

function isDecided({ attribute }: Subject): boolean {
  return attribute.groups.some(({ metrics }) => metrics.favourableRate);
}

function body(subject: Subject): Block[] {
  if (!isDecided(subject)) return [];
  const [leading] = subject.attribute.groups
    .toSorted((a, b) => b.rows - a.rows)
    .flatMap((group) => statementsOf(subject, group))
    .filter(({ supersedes }, _, all) => supersedes ?? all.every((each) => !each.supersedes));
  return [
    ...(leading ? [paragraph(leading.sentence)] : []),
    ...when(subject.attribute.groups.length > 2, ...intervalBlocks(gapChart(subject))),
    tableBlock(decisionTable(subject)),
  ];
}

export const DECISIONS: Topic = {
  question: 'decisions',
  readsProxy: true,
  statements: (subject) =>
    subject.results.primaryFigures.includes('favourableRate') && isDecided(subject)
      ? subject.attribute.groups.flatMap((group) => statementsOf(subject, group))
      : [],
  body,
  details: (subject) => (isDecided(subject) ? examinerBlocks(subject) : []),
};
