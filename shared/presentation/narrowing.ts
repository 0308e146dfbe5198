import type { Interval } from '../estimates';
import type { PlannedFigure } from '../figures';
import { countOf, formatCount, formatLevel, formatSize } from '../format';
import type { AttributeResult, Results } from '../results';
import { chartBlock, paragraph, sentences, type Block } from './blocks';
import { estimateOf, findingsOf, modelFreeOf, type Finding, type Subject } from './compared-gaps';
import { forestChart, gapRow } from './gap-charts';
import { quoted } from './terms';

/** As many as fit beside the labelling loop. */
const GROUPS_SHOWN = 6;

function largest(attribute: AttributeResult | undefined, figure: PlannedFigure): Finding<PlannedFigure>[] {
  const findings = attribute ? findingsOf(attribute, [figure]) : [];
  return findings.sort((a, b) => b.group.rows - a.group.rows).slice(0, GROUPS_SHOWN);
}

function intervalsOf(findings: readonly Finding<PlannedFigure>[]): Interval[] {
  return findings.flatMap(({ gap }) => estimateOf(gap) ?? []);
}

function meanWidth(intervals: readonly Interval[]): number {
  return intervals.reduce((sum, { lower, upper }) => sum + upper - lower, 0) / intervals.length;
}

/** One figure's intervals now, over what they were with fewer labels, on an axis that seldom moves. */
export function narrowingBlocks(subject: Subject, earlier: Results, figure: PlannedFigure): Block[] {
  const { results: now, attribute } = subject;
  const findings = largest(attribute, figure);
  const before = largest(
    earlier.attributes.find(({ name }) => name === attribute.name),
    figure,
  );
  const [intervals, earlierIntervals] = [intervalsOf(findings), intervalsOf(before)];
  if (intervals.length === 0) {
    const gap = findings.at(0)?.gap;
    return [
      paragraph(
        gap?.verdict === 'not-estimable'
          ? gap.reason
          : 'There is only one group, so there is nothing to compare.',
      ),
    ];
  }
  const hasEarlier = earlier.labelled < now.labelled && earlierIntervals.length === intervals.length;
  const checks = findings.flatMap(({ gap }) => modelFreeOf(gap) ?? []);
  const ends = [...intervals, ...earlierIntervals, ...checks].flatMap(({ lower, upper }) => [-lower, upper]);
  const reach = Math.ceil(Math.max(now.tolerance, ...ends) * 10) / 10;
  const isCut = attribute.groups.length - 1 > findings.length;
  return [
    paragraph(
      `With ${countOf(now.labelled, 'label')} the ${intervals.length === 1 ? 'interval is' : 'intervals average'} ${formatSize(meanWidth(intervals))} points wide.`,
      hasEarlier &&
        `With ${formatCount(earlier.labelled)} it was ${formatSize(meanWidth(earlierIntervals))}.`,
    ),
    chartBlock({
      ...forestChart(subject, figure),
      caption: sentences(
        `${formatLevel(now.level)} intervals for the gap from ${quoted(attribute.reference)}${isCut ? ', in the largest groups' : ''}.`,
        findings.some(({ gap }) => modelFreeOf(gap)) && 'Thin lines are the model-free intervals.',
        hasEarlier && 'Grey bars show where they began.',
      ),
      axis: { label: 'Gap (points)', unit: 'points', range: { lower: -reach, upper: reach } },
      rows: findings.map((finding, index) => ({
        ...gapRow(finding, subject.results),
        earlier: hasEarlier ? estimateOf(before[index].gap) : null,
      })),
    }),
  ];
}
