import type { Estimate, Ruling } from '../../estimates';
import {
  formatCount,
  formatLevel,
  formatPercent,
  formatRatio,
  formatSize,
  formatTolerance,
  UNDEFINED,
} from '../../format';
import type { EstimatedGap, GroupResult, JudgedRatio } from '../../results';
import { FOUR_FIFTHS } from '../../settings';
import { paragraph, sentences, tableBlock, type Block, type Cell, type Table } from '../blocks';
import type { IntervalChart } from '../charts/chart';
import { estimateOf, referenceOf, type Subject } from '../compared-gaps';
import { examinerBlocks } from '../examiner';
import { forestChart, gapCaption, intervalBlocks } from '../gap-charts';
import { intervalWords } from '../gap-sentence';
import { standingCell } from '../harm';
import { decisionWords, kindOf } from '../kinds';
import {
  countColumn,
  estimateCell,
  estimateColumns,
  numberColumn,
  tableOf,
  textColumn,
  when,
} from '../tables';
import { capitalised, quoted } from '../terms';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

function unfavourableRate({ metrics: { favourableRate: rate } }: GroupResult): Estimate | null {
  return rate && { mean: 1 - rate.mean, lower: 1 - rate.upper, upper: 1 - rate.lower };
}

function ratioCell({ mean, lower, upper }: JudgedRatio): Cell {
  if (mean !== null && lower !== null && upper !== null) return estimateCell({ mean, lower, upper }, 'ratio');
  return lower === null ? UNDEFINED : `over ${formatRatio(lower)}`;
}

function toleratedText({ results: { ratioTolerance = FOUR_FIFTHS } }: Subject): string {
  return `${formatRatio(ratioTolerance)} to ${formatRatio(1 / ratioTolerance)}`;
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

function reversed({ mean, lower, upper }: Estimate): Estimate {
  return { mean: -mean, lower: -upper, upper: -lower };
}

function ratioSentence(subject: Subject, group: GroupResult, ratio: JudgedRatio, gap: EstimatedGap): string {
  const { mean, lower, upper } = ratio;
  const { level, tolerance } = subject.results;
  const span =
    upper === null
      ? `at least ${formatRatio(lower)} times`
      : `${formatRatio(lower)} to ${formatRatio(upper)}`;
  return sentences(
    comparison(
      subject,
      group,
      mean === null ? 'more often than' : `${formatRatio(mean)} times as often as`,
      lower === upper ? 'exact for these cases' : `${formatLevel(level)} interval ${span}`,
    ),
    gap.verdict === 'within' &&
      ratio.verdict === 'gap' &&
      `The gap of ${formatSize(gap.mean)} points is within the tolerance of ${formatTolerance(tolerance)}, but the ratio is outside ${toleratedText(subject)}.`,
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
    sentence: comparison(subject, group, how, intervalWords(reversed(gap), results.level)),
  };
  if (!ratio) return [inPoints];
  const { verdict, firm, lower, upper } = ratio;
  const bounds = { lower: Math.log(lower ?? group.rows), upper: Math.log(upper ?? Infinity) };
  const strength = (ruling: Statement | JudgedRatio): number =>
    Number(ruling.verdict === 'gap') * (ruling.firm ? 2 : 1);
  const isRatioStronger =
    strength(ratio) >= strength(inPoints) && (verdict === 'gap' || gap.verdict === 'within');
  return [
    { ...inPoints, ...(!isRatioStronger && { supersedes: [words.ratio] }) },
    {
      ...shared,
      figure: words.ratio,
      verdict,
      firm,
      severity: severityOf(bounds, -Math.log(results.ratioTolerance ?? FOUR_FIFTHS)),
      sentence: ratioSentence(subject, group, ratio, gap),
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
  const rows = forest.rows.map((row) => ({ ...row, estimate: row.estimate && reversed(row.estimate) }));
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
        return gap && reversed(gap);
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
      hasRatios && `A ratio is the one divided by the other, with a tolerance of ${toleratedText(subject)}.`,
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
