import type { AdjustedDecisions } from '../../controls';
import type { Estimate, JudgedRatio } from '../../estimates';
import { formatCount, formatEstimate, formatPoints, formatSize, UNDEFINED } from '../../format';
import type { GroupResult } from '../../results';
import { paragraph, sentences, tableBlock, type Block, type Table } from '../blocks';
import { referenceOf, type Subject } from '../compared-gaps';
import { intervalWords } from '../gap-sentence';
import { standingCell } from '../harm';
import { decisionWords, kindOf } from '../kinds';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn } from '../tables';
import { capitalised, quoted } from '../terms';
import {
  basisBlocks,
  COMPARISON_NAMES,
  comparisonChart,
  defencesOf,
  explainedText,
  gapVerdict,
  heldEqualText,
  leadingStatement,
  leftOutText,
  measureOf,
  ONLY_THESE_COLUMNS,
  proxyText,
  rulingOf,
  shownEstimate,
  unevenText,
  type Line,
  type Scale,
} from './held-equal';
import { hiddenRatioText, ratioCell, ratioLeads, ratioSeverity, ratioWords } from './ratios';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

const STRATA_SHOWN = 30;

interface DecisionLine extends Line {
  basis?: AdjustedDecisions;
  ratio: JudgedRatio | null;
  oddsRatio: Estimate | null;
}

/** Gaps are shown in the unfavourable rate, as they are in the raw table. */
function scaleOf({ results, mapping }: Subject): Scale {
  return {
    name: decisionWords('unfavourable', mapping).rate,
    noun: decisionWords('unfavourable', mapping).rate.toLowerCase(),
    worse: 'lower',
    axis: { label: 'Gap (points)', unit: 'points' },
    tolerance: results.tolerance,
    shown: (gap) => -gap,
    cell: (gap) => ({ text: formatPoints(gap), value: gap * 100 }),
    size: (gap) => `${formatSize(gap)} points`,
  };
}

function rawLine(group: GroupResult): DecisionLine {
  const [gap, ratio] = [group.gaps?.favourableRate, group.ratios?.unfavourableRate];
  return {
    group,
    how: 'raw',
    gap: gap && gap.verdict !== 'not-estimable' ? gap : null,
    ratio: ratio ?? null,
    oddsRatio: group.oddsRatio ?? null,
  };
}

function linesOf({ attribute }: Subject): DecisionLine[] {
  return attribute.groups.flatMap((group) => {
    const held = (['within', 'adjusted'] as const).flatMap((how) => {
      const basis = group[how];
      return basis
        ? { group, how, basis, gap: basis.gap, ratio: basis.unfavourableRatio, oddsRatio: basis.oddsRatio }
        : [];
    });
    return held.length > 0 ? [rawLine(group), ...held] : [];
  });
}

function statementsOf(subject: Subject, line: DecisionLine, lines: readonly DecisionLine[]): Statement[] {
  const { results, attribute, mapping } = subject;
  const { group, how, gap, basis } = line;
  if (!basis) return [];
  const ratio = basis.unfavourableRatio;
  const words = decisionWords('unfavourable', mapping);
  const named = (figure: string, way = how): string => `${figure} ${COMPARISON_NAMES[way].toLowerCase()}`;
  const about = { figure: named(words.rate), group, ...rulingOf(gap) };
  if (!gap)
    return [{ ...about, effect: 'neither', severity: 0, affected: null, sentence: basis.reason ?? '' }];

  const { people } = kindOf(mapping);
  const direction = ({ mean }: Estimate): string =>
    `${formatSize(mean)} points ${mean > 0 ? 'less' : 'more'} often`;
  // The raw figure may rest on another reading, and the difference would pass for the work of the controls.
  const reading = attribute.proxy ? '; linear reading' : '';
  const told = (comparison: string, interval: string, more = ''): string =>
    `${heldEqualText(subject, line, (mapping.decision ?? mapping.score)?.column)}, ${people} in ${quoted(group.name)} ${words.verb} ${comparison} like ${people} in ${quoted(attribute.reference)} (${interval}${reading})${more}.`;
  const leftOut = leftOutText(line, referenceOf(attribute).rows);
  const shared = {
    ...about,
    effect: effectOf(gap, 'lower'),
    measure: measureOf(subject, scaleOf(subject), lines, how),
    limit: ONLY_THESE_COLUMNS,
    affected: Math.round(Math.abs(gap.mean) * basis.compared),
    ...(basis.lacking + basis.unmatched > 0 && {
      among: { people: basis.compared, who: 'who could be compared' },
    }),
  };
  const statements: Statement[] = [
    {
      ...shared,
      severity: severityOf(gap, results.tolerance),
      sentence: sentences(
        told(`${direction(gap)} than`, intervalWords(shownEstimate(scaleOf(subject), gap), results.level)),
        unevenText(gap),
        leftOut,
      ),
    },
  ];
  if (ratio)
    statements.push({
      ...shared,
      ...rulingOf(ratio),
      figure: named(words.ratio),
      severity: ratioSeverity(ratio, group.rows, results),
      sentence: sentences(
        told(...ratioWords(ratio, results.level), `, or ${direction(gap)}`),
        hiddenRatioText(results, gap, ratio),
        unevenText(ratio),
        leftOut,
      ),
    });

  const [leading, ...rest] = ratio && ratioLeads(ratio, gap) ? statements.toReversed() : statements;
  const outlasts =
    how === 'adjusted' &&
    leading.verdict === 'gap' &&
    leading.firm &&
    gap.mean * (group.within?.gap?.mean ?? 0) > 0;
  const weaker = [words.rate, words.ratio].map((figure) => named(figure, 'within'));
  leading.supersedes = [...rest.map(({ figure }) => figure), ...(outlasts ? weaker : [])];
  return statements;
}

function comparisonTable(subject: Subject, lines: readonly DecisionLine[]): Table {
  const { results, attribute, mapping } = subject;
  const words = decisionWords('unfavourable', mapping);
  const scale = scaleOf(subject);
  return tableOf(
    `${words.rate}s by ${attribute.name}, like with like, against ${quoted(attribute.reference)}`,
    lines,
    [
      textColumn('Group', ({ group }) => group.name),
      textColumn('Comparison', ({ how }) => COMPARISON_NAMES[how]),
      estimateColumns('Gap (points)', 'points', results.level, ({ gap }) => gap && shownEstimate(scale, gap)),
      textColumn('Verdict on the gap', (line) => gapVerdict(scale, line)),
      numberColumn(words.ratio, 'ratio', ({ ratio }) => (ratio ? ratioCell(ratio) : UNDEFINED)),
      textColumn('Verdict on the ratio', ({ ratio }) =>
        ratio ? standingCell(ratio, effectOf({ mean: (ratio.mean ?? Infinity) - 1 }, 'higher')) : UNDEFINED,
      ),
      numberColumn(`${decisionWords('favourable', mapping).count}: odds ratio`, 'ratio', ({ oddsRatio }) =>
        formatEstimate(oddsRatio, 'ratio'),
      ),
    ],
    sentences(
      'An adjusted figure sets a group against what the same people would have had as members of the reference. Any gap that remains is one that these columns do not explain. Holding them equal does not show that they are legitimate grounds.',
      proxyText(subject, lines),
    ),
  );
}

function body(subject: Subject): Block[] {
  const lines = linesOf(subject);
  // The regression, which comes last, usually holds more equal.
  const leading = leadingStatement(
    lines
      .toReversed()
      .flatMap((line) => statementsOf(subject, line, lines).map((each) => ({ ...each, line }))),
  );
  if (!leading) return [];
  const scale = scaleOf(subject);
  return [
    paragraph(leading.sentence, explainedText(scale, leading.line)),
    ...comparisonChart(subject, scale, lines),
    tableBlock(comparisonTable(subject, lines)),
  ];
}

function strataBlocks({ attribute, mapping }: Subject, { name, within }: GroupResult): Block[] {
  if (!within) return [];
  const { strata } = within;
  const largest = new Set(strata.toSorted((a, b) => b.rows - a.rows).slice(0, STRATA_SHOWN));
  const { count } = decisionWords('unfavourable', mapping);
  const people = capitalised(kindOf(mapping).people);
  const table = tableOf(
    `${quoted(name)} against ${quoted(attribute.reference)} in each stratum`,
    strata.filter((stratum) => largest.has(stratum)),
    [
      textColumn((mapping.within ?? []).map(({ column }) => column).join(' × '), (stratum) => stratum.name),
      countColumn(people, ({ rows }) => rows),
      countColumn(count, ({ rows, favourable }) => rows - favourable),
      countColumn(`${people} in the reference`, ({ referenceRows }) => referenceRows),
      countColumn(
        `${count} in the reference`,
        (stratum) => stratum.referenceRows - stratum.referenceFavourable,
      ),
      numberColumn('Gap (points)', 'points', ({ gap }) => (gap === null ? 'nobody to compare' : -gap)),
    ],
    strata.length > STRATA_SHOWN
      ? `These are the ${STRATA_SHOWN} largest of the group’s ${formatCount(strata.length)} strata.`
      : undefined,
  );
  return strata.length > 0 ? [tableBlock(table)] : [];
}

export const LIKE_WITH_LIKE: Topic = {
  question: 'decisions',
  readsProxy: true,
  statements: (subject) => linesOf(subject).flatMap((line, _, lines) => statementsOf(subject, line, lines)),
  body,
  defence: (subject, group) =>
    defencesOf(
      subject,
      scaleOf(subject),
      linesOf(subject).filter((line) => line.group === group),
    ),
  details: (subject) => [
    ...basisBlocks(subject, scaleOf(subject), linesOf(subject)),
    ...subject.attribute.groups.flatMap((group) => strataBlocks(subject, group)),
  ],
};
