import { countOf, formatExact, formatLevel, listOf } from '../format';
import type { Results } from '../results';
import type { Alternative, FindingSensitivity, Sensitivity } from '../sensitivity';
import { chartBlock, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { CurveChart, CurvePoint } from './charts/chart';
import { intervalBlocks, toleranceBand, VERDICT_MARKERS } from './gap-charts';
import { NOT_APPLICABLE, textColumn, when } from './tables';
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

function assumptionFlips(finding: FindingSensitivity): string[] {
  const methods = flipping(finding.methods).map((method) => METHOD_NAMES[method].toLowerCase());
  const scales = flipping(finding.priorScales).map(formatExact);
  return [...methods, ...when(scales.length > 0, `prior scale ${listOf(scales)}`)];
}

interface Trial {
  label: string;
  tried: (finding: FindingSensitivity) => number;
  flips: (finding: FindingSensitivity) => string;
}

const TRIALS: Trial[] = [
  {
    label: 'Other estimators and priors',
    tried: ({ methods, priorScales }) => methods.length + priorScales.length,
    flips: (finding) => assumptionFlips(finding).join(', '),
  },
  {
    label: 'Other thresholds',
    tried: ({ thresholds }) => thresholds.length,
    flips: ({ thresholds }) => listOf(thresholdSpans(thresholds), 3),
  },
  {
    label: 'Other references',
    tried: ({ references }) => references.length,
    flips: ({ references }) => listOf(flipping(references).map(quoted), 2),
  },
];

function summaryTable(attribute: string, findings: readonly FindingSensitivity[]): Table {
  const trials = TRIALS.filter(({ tried }) => findings.some((finding) => tried(finding) > 0));
  const outcome = (finding: FindingSensitivity, { tried, flips }: Trial): string => {
    if (tried(finding) === 0) return NOT_APPLICABLE;
    return flips(finding) === '' ? 'No change' : `Changes: ${flips(finding)}`;
  };
  return {
    title: `What would change each finding by ${attribute}`,
    columns: ['Finding', 'Verdict', ...trials.map(({ label }) => label)].map(textColumn),
    rows: findings.map((finding) => [
      `${FIGURE_NAMES[finding.figure]}, ${finding.group}`,
      VERDICT_NAMES[finding.verdict],
      ...trials.map((trial) => outcome(finding, trial)),
    ]),
    note: 'Each entry names the choices under which the finding changes. A dash means that there was none to try.',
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
  const flips = pointsOf(finding.thresholds.filter((each) => each.flips)).map(({ x, y }) => ({
    x,
    y,
    size: 1,
  }));
  const chart: CurveChart = {
    form: 'curves',
    title: `${sensitivityName(finding)} at other thresholds`,
    caption:
      `The gap, with its ${formatLevel(level)} band, had the threshold been set elsewhere. The horizontal band is the ` +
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

/** Gaps first, then those within the tolerance, then the inconclusive; and of each, the best known first. */
export function testedFindings({ findings }: Sensitivity): FindingSensitivity[] {
  const width = ({ gap }: FindingSensitivity): number => (gap ? gap.upper - gap.lower : 2);
  return ['gap', 'within', 'inconclusive'].flatMap((verdict) =>
    findings.filter((finding) => finding.verdict === verdict).sort((a, b) => width(a) - width(b)),
  );
}

function steadinessSentences(findings: readonly FindingSensitivity[]): string[] {
  const decided = findings.filter((finding) => finding.verdict !== 'inconclusive');
  if (decided.length === 0) return ['No primary finding has reached a verdict yet.'];
  const modelled = decided.filter(({ methods, priorScales }) => methods.length + priorScales.length > 0);
  if (modelled.length === 0) {
    return [
      'No verdict rests on an estimated outcome, so another estimator or prior scale would change none.',
    ];
  }
  const steady = modelled.filter((finding) => assumptionFlips(finding).length === 0).length;
  return [
    `${countOf(modelled.length, 'verdict rests', 'verdicts rest')} on estimated outcomes, of which ` +
      `${countOf(steady, 'holds', 'hold')} under every estimator and prior scale that was tried.`,
    ...when(
      modelled.some((finding) => flipping(finding.methods).includes('counts')),
      'The counts estimator ignores the unlabelled cases, so it often has too little to reach a verdict.',
    ),
  ];
}

export function sensitivitySummaryBlocks(sensitivity: Sensitivity): Block[] {
  const findings = testedFindings(sensitivity);
  if (findings.length === 0) return [paragraph('No primary finding is estimable, so there is none to test.')];
  const attributes = [...new Set(sensitivity.findings.map((finding) => finding.attribute))];
  return [
    paragraph(...steadinessSentences(findings)),
    paragraph(
      'Each primary finding was worked out again with one choice changed at a time.',
      'It changes if its verdict, or the direction of its gap, is no longer the same.',
      'Another threshold or reference group asks a different question, so a change there does not make a finding wrong.',
    ),
    ...attributes
      .map((attribute) =>
        summaryTable(
          attribute,
          findings.filter((finding) => finding.attribute === attribute),
        ),
      )
      .filter((table) => table.rows.length > 0)
      .map(tableBlock),
  ];
}

/** The summary, and the threshold curves of the leading findings. */
export function sensitivityBlocks(sensitivity: Sensitivity, results: Results): Block[] {
  const leading = testedFindings(sensitivity).slice(0, CURVES_SHOWN);
  return [
    ...sensitivitySummaryBlocks(sensitivity),
    ...leading.flatMap((finding) => thresholdBlocks(finding, results)),
  ];
}
