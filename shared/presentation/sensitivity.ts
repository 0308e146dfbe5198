import { countOf, formatCount, formatEstimate, formatExact, formatLevel, listOf } from '../format';
import type { Results } from '../results';
import type { Alternative, FindingSensitivity, Sensitivity } from '../sensitivity';
import { chartBlock, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { CurveChart, CurvePoint } from './charts/chart';
import { intervalBlocks, toleranceBand, VERDICT_MARKERS } from './gap-charts';
import { numberColumn, textColumn, when } from './tables';
import { FIGURE_NAMES, METHOD_NAMES, quoted, VERDICT_NAMES } from './terms';

/** A report draws this many threshold curves; the table covers every finding. */
const CURVES_SHOWN = 4;

export function sensitivityName({ figure, group, attribute }: FindingSensitivity): string {
  return `${FIGURE_NAMES[figure]} for ${quoted(group)} (${attribute})`;
}

function flipping<Choice>(alternatives: readonly Alternative<Choice>[]): Choice[] {
  return alternatives.filter((alternative) => alternative.flips).map((alternative) => alternative.choice);
}

/** Neighbouring thresholds that flip are given as one span: "1 to 3 and 9". */
function thresholdSpans(thresholds: readonly Alternative<number>[]): string[] {
  const spans: number[][] = [];
  thresholds.forEach(({ choice, flips }, index) => {
    if (flips && index > 0 && thresholds[index - 1].flips) spans[spans.length - 1][1] = choice;
    else if (flips) spans.push([choice]);
  });
  return spans.map((span) => span.map((end) => formatExact(Number(end.toPrecision(4)))).join(' to '));
}

function flipClauses(finding: FindingSensitivity): string[] {
  const clauses: [string, string[]][] = [
    ['threshold', thresholdSpans(finding.thresholds)],
    ['reference', flipping(finding.references).map(quoted)],
    ['estimator', flipping(finding.methods).map((method) => METHOD_NAMES[method].toLowerCase())],
    ['prior scale', flipping(finding.priorScales).map(formatExact)],
  ];
  return clauses.flatMap(([what, choices]) => when(choices.length > 0, `${what} ${listOf(choices, 3)}`));
}

function summaryTable(attribute: string, findings: readonly FindingSensitivity[]): Table {
  return {
    title: `What would change each finding by ${attribute}`,
    columns: [
      textColumn('Figure'),
      textColumn('Group'),
      numberColumn('Gap (points)'),
      textColumn('Verdict'),
      textColumn('Changes under'),
    ],
    rows: findings.map((finding) => [
      FIGURE_NAMES[finding.figure],
      finding.group,
      formatEstimate(finding.gap, 'points'),
      VERDICT_NAMES[finding.verdict],
      flipClauses(finding).join('; ') || 'Nothing that was tried',
    ]),
  };
}

function verdictNote({ verdict, flips }: Alternative<unknown>): string {
  return VERDICT_NAMES[verdict] + (flips ? ' (changes)' : '');
}

function thresholdBlocks(finding: FindingSensitivity, { threshold, tolerance, level }: Results): Block[] {
  const pointsOf = (alternatives: readonly Alternative<number>[]): CurvePoint[] =>
    alternatives.flatMap((each) =>
      each.gap ? [{ x: each.choice, y: each.gap.mean, interval: each.gap, note: verdictNote(each) }] : [],
    );
  const points = pointsOf(finding.thresholds);
  const flips = pointsOf(finding.thresholds.filter((each) => each.flips)).map(({ x, y }) => ({ x, y }));
  const chart: CurveChart = {
    form: 'curves',
    title: `${sensitivityName(finding)} at other thresholds`,
    caption:
      `The gap, with its ${formatLevel(level)} band, had the threshold been set elsewhere. The level band is the ` +
      `tolerance. ${flips.length > 0 ? 'Diamonds mark where the finding would change.' : 'The finding is the same at each.'}`,
    x: { label: 'Threshold', unit: 'number' },
    y: { label: 'Gap (points)', unit: 'points' },
    curves: [
      { name: 'Gap', style: 'line', points },
      ...when(flips.length > 0, { name: 'Finding changes', style: 'points' as const, points: flips }),
    ],
    guides: threshold === null ? [] : [{ axis: 'x', value: threshold, label: 'As audited' }],
    band: toleranceBand(tolerance),
  };
  return when(points.length > 1, chartBlock(chart));
}

/** One finding under every choice that was tried. */
export function findingSensitivityBlocks(finding: FindingSensitivity, results: Results): Block[] {
  const choices: Alternative<string>[] = [
    { choice: 'As audited', gap: finding.gap, verdict: finding.verdict, flips: false },
    ...finding.methods.map((each) => ({
      ...each,
      choice: `Estimator: ${METHOD_NAMES[each.choice].toLowerCase()}`,
    })),
    ...finding.priorScales.map((each) => ({ ...each, choice: `Prior scale: ${formatExact(each.choice)}` })),
    ...finding.references.map((each) => ({ ...each, choice: `Reference: ${each.choice}` })),
  ];
  const others = intervalBlocks({
    form: 'intervals',
    title: `${sensitivityName(finding)} under other choices`,
    caption: `The gap and its ${formatLevel(results.level)} interval, with one choice changed at a time. The shaded band is the tolerance.`,
    rowLabel: 'Choice',
    noteLabel: 'Verdict',
    axis: { label: 'Gap (points)', unit: 'points' },
    level: results.level,
    rows: choices.map((each) => ({
      label: each.choice,
      estimate: each.gap,
      note: verdictNote(each),
      marker: VERDICT_MARKERS[each.verdict],
    })),
    line: 0,
    band: toleranceBand(results.tolerance),
  });
  return [...thresholdBlocks(finding, results), ...when(choices.length > 1, ...others)];
}

export function testedFindings({ findings }: Sensitivity): FindingSensitivity[] {
  return findings.filter((finding) => finding.verdict !== 'not-estimable');
}

export function sensitivitySummaryBlocks(sensitivity: Sensitivity): Block[] {
  const findings = testedFindings(sensitivity);
  if (findings.length === 0) return [paragraph('No primary finding is estimable, so there is none to test.')];
  const steady = findings.filter((finding) => flipClauses(finding).length === 0).length;
  const onAssumptions = findings.filter(
    (each) => flipping<unknown>([...each.methods, ...each.priorScales]).length > 0,
  );
  const attributes = [...new Set(findings.map((finding) => finding.attribute))];
  return [
    paragraph(
      'Each primary finding was worked out again with one choice changed at a time.',
      'It changes if its verdict, or the direction of its gap, is no longer the same.',
      `Of ${countOf(findings.length, 'finding')}, ${countOf(steady, 'holds', 'hold')} under everything tried.`,
      `The estimator or the prior changes ${onAssumptions.length === 0 ? 'none' : formatCount(onAssumptions.length)}.`,
      'Another threshold or reference group asks a different question, so a change there does not make a finding wrong.',
    ),
    ...attributes.map((attribute) =>
      tableBlock(
        summaryTable(
          attribute,
          findings.filter((finding) => finding.attribute === attribute),
        ),
      ),
    ),
  ];
}

/** The summary, and the threshold curves of the leading findings: gaps first, and of those the best known. */
export function sensitivityBlocks(sensitivity: Sensitivity, results: Results): Block[] {
  const width = ({ gap }: FindingSensitivity): number => (gap ? gap.upper - gap.lower : Infinity);
  const leading = testedFindings(sensitivity)
    .sort((a, b) => Number(b.verdict === 'gap') - Number(a.verdict === 'gap') || width(a) - width(b))
    .slice(0, CURVES_SHOWN);
  return [
    ...sensitivitySummaryBlocks(sensitivity),
    ...leading.flatMap((finding) => thresholdBlocks(finding, results)),
  ];
}
