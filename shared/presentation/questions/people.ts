import { negated } from '../../estimates';
import { countOf, formatCount, formatLevel, formatPercent, formatPoints, listOf } from '../../format';
import { PROXY_READINGS, SURE, type ProxyBasis, type ProxyReading } from '../../proxies';
import type { AttributeResult, GroupResult } from '../../results';
import { note, paragraph, sentences, tableBlock, type Block, type Table } from '../blocks';
import type { Subject } from '../compared-gaps';
import { decisionWords, kindOf } from '../kinds';
import { countColumn, estimateCell, numberColumn, tableOf, textColumn } from '../tables';
import { capitalised, quoted } from '../terms';
import type { Topic } from './topic';

function total(groups: ProxyBasis['sample']): number {
  return groups.reduce((sum, { rows }) => sum + rows, 0);
}

function readingsOf({ sample }: ProxyBasis): ProxyReading[] {
  return PROXY_READINGS.filter((reading) => reading !== 'calibrated' || sample.length > 0);
}

/** Gaps are told in the unfavourable rate, like those beside them. */
function unfavourableGap(
  { proxy }: GroupResult,
  reading: ProxyReading,
): NonNullable<typeof proxy>[ProxyReading] {
  const gap = proxy?.[reading];
  return gap ? negated(gap) : null;
}

function readingsTable({ results, attribute, mapping }: Subject, basis: ProxyBasis): Table {
  const { rate } = decisionWords('unfavourable', mapping);
  return tableOf(
    `Gap in ${rate.toLowerCase()} by ${attribute.name} under each reading of the proxy (points, with ${formatLevel(results.level)} interval)`,
    attribute.groups.filter(({ proxy }) => proxy),
    [
      textColumn('Group', ({ name }) => name),
      readingsOf(basis).map((reading) =>
        numberColumn(
          `${capitalised(reading)}${reading === basis.reading ? ' (used)' : ''}`,
          'points',
          (group: GroupResult) => estimateCell(unfavourableGap(group, reading), 'points'),
        ),
      ),
    ],
    sentences(
      'Weighted counts each case towards every group by its chance, and usually understates a gap.',
      'Linear regresses the decision on the chances, and is right only if they bear on it through the group alone.',
      `Thresholded keeps the cases with a chance of ${formatPercent(SURE, 0)} or more.`,
      basis.sample.length > 0 &&
        'Calibrated learns from the known groups, and only its interval allows for the proxy’s errors.',
    ),
  );
}

function basisSentence({ attribute, mapping }: Subject, basis: ProxyBasis): string {
  const { person, people } = kindOf(mapping);
  const [largest] = attribute.groups.filter(({ proxy }) => proxy).toSorted((a, b) => b.rows - a.rows);
  const gaps = readingsOf(basis).flatMap((reading) => {
    const gap = largest && unfavourableGap(largest, reading);
    return gap ? `${formatPoints(gap.mean)} ${reading}` : [];
  });
  return sentences(
    `Groups by ${attribute.name} are estimated from a proxy, and the rates above are its ${basis.reading} reading${
      basis.reading === 'calibrated'
        ? `, learnt from a random sample of ${countOf(total(basis.sample), person, people)} whose group is known`
        : ''
    }.`,
    attribute.groups.some(({ within, adjusted, amounts }) => within ?? adjusted ?? amounts) &&
      'Comparisons of like with like, and amounts, take the linear reading and are never firm.',
    gaps.length > 1 && `For ${quoted(largest.name)} the readings put the gap, in points, at ${listOf(gaps)}.`,
  );
}

function countsTable({ name, groups }: AttributeResult, { thresholded, sample }: ProxyBasis): Table {
  const among = (counts: ProxyBasis['sample']) => (group: GroupResult) =>
    counts.find((each) => each.name === group.name)?.rows;
  return tableOf(`People behind the readings of the proxy for ${name}`, groups, [
    textColumn('Group', (group) => group.name),
    countColumn('Expected', ({ rows }) => rows),
    countColumn(`Known, or ${formatPercent(SURE, 0)} likely`, among(thresholded)),
    sample.length > 0 && countColumn('Known', among(sample)),
  ]);
}

function ofProxy(blocks: (subject: Subject, basis: ProxyBasis) => Block[]): (subject: Subject) => Block[] {
  return (subject) => {
    const { proxy, groups } = subject.attribute;
    return proxy && groups.some((group) => group.proxy) ? blocks(subject, proxy) : [];
  };
}

const WHAT_WEIGHTING_DOES =
  'counts each case towards every group by its chance. That usually understates a gap, so it gives no firm verdict and no “within tolerance”.';

const UNCHECKED =
  'The groups are estimated from a proxy, which can miss a gap or make one. No random sample of known groups corrects it, so no verdict on them is firm.';

/** Puts the limits of a proxy on a topic's findings, and says where its figures are the weighted reading. */
export function markingProxies(topic: Topic): Topic {
  const statements: Topic['statements'] = (subject) =>
    (topic.statements?.(subject) ?? []).map((statement) => {
      const { proxy } = subject.attribute;
      if (!proxy || statement.verdict === 'not-estimable') return statement;
      if (topic.readsProxy)
        return proxy.reading === 'calibrated' ? statement : { ...statement, limit: UNCHECKED };
      return {
        ...statement,
        sentence: `${statement.sentence} This is the weighted reading of the proxy.`,
        limit: `The weighted reading of the proxy ${WHAT_WEIGHTING_DOES}`,
      };
    });
  if (topic.readsProxy) return { ...topic, statements };
  return {
    ...topic,
    statements,
    defence: (subject, group) => (subject.attribute.proxy ? [] : (topic.defence?.(subject, group) ?? [])),
    body(subject) {
      const blocks = topic.body?.(subject) ?? [];
      return subject.attribute.proxy && blocks.length > 0
        ? [
            note(
              'info',
              `The next figures take the weighted reading of the proxy, which ${WHAT_WEIGHTING_DOES}`,
            ),
            ...blocks,
          ]
        : blocks;
    },
  };
}

/** What the rates rest on, where a row is not simply one person in one group. */
export const PEOPLE: Topic = {
  question: 'decisions',
  readsProxy: true,
  overall: ({ results: { effectiveRows, rows } }) =>
    effectiveRows === undefined
      ? []
      : [
          note(
            'info',
            `Every rate is weighted by the sampling weights, and counts of people are not. As evidence the ${formatCount(rows)} cases are worth about ${formatCount(effectiveRows)}, which the intervals allow for.`,
          ),
        ],
  body: ofProxy((subject, basis) => [
    paragraph(basisSentence(subject, basis)),
    tableBlock(readingsTable(subject, basis)),
  ]),
  details: ofProxy(({ attribute }, basis) => [tableBlock(countsTable(attribute, basis))]),
};
