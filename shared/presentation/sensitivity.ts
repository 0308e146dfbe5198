import { ESTIMATORS } from '../estimators';
import { formatExact, formatLevel } from '../format';
import type { Results } from '../results';
import type { Alternative, FindingSensitivity } from '../sensitivity';
import { tiersOf, type Tiered } from '../tiers';
import { chartBlock, type Block } from './blocks';
import type { CurveChart, CurvePoint } from './charts/chart';
import { gapFrame, intervalBlocks, verdictMark } from './gap-charts';
import { when } from './tables';
import { figureName, quoted, VERDICT_NAMES, type Wording } from './terms';

export function sensitivityName({ figure, group, attribute }: FindingSensitivity, wording: Wording): string {
  return `${figureName(figure, wording)} for ${quoted(group)} (${attribute})`;
}

function verdictNote({ verdict, flips }: Alternative<unknown>): string {
  return VERDICT_NAMES[verdict] + (flips ? ' (changes)' : '');
}

export function thresholdBlocks(
  finding: FindingSensitivity,
  results: Results,
  mapping: Tiered & Wording,
): Block[] {
  const { threshold, level } = results;
  const { axis, band } = gapFrame(results);
  const tiers = tiersOf(mapping);
  const tierAt = (cut: number): string | undefined =>
    tiers?.cuts.includes(cut) ? tiers.names[tiers.cuts.indexOf(cut) + 1] : undefined;
  const pointsOf = (alternatives: readonly Alternative<number>[]): CurvePoint[] =>
    alternatives.flatMap((each) =>
      each.gap
        ? [
            {
              x: each.choice,
              y: each.gap.mean,
              interval: each.gap,
              note: verdictNote(each),
              label: tierAt(each.choice),
            },
          ]
        : [],
    );
  const points = pointsOf(finding.thresholds);
  const flips = pointsOf(finding.thresholds.filter((each) => each.flips)).map(({ x, y }) => ({
    x,
    y,
    size: 1,
  }));
  const chart: CurveChart = {
    form: 'curves',
    title: `${sensitivityName(finding, mapping)} at other thresholds`,
    caption:
      `The gap, with its ${formatLevel(level)} band, had the threshold been set elsewhere. The horizontal band is the ` +
      'tolerance. Diamonds, if there are any, mark where the finding would change.',
    x: { label: 'Threshold', unit: 'number' },
    y: axis,
    curves: [
      { name: 'Gap', style: 'line', points },
      ...when(flips.length > 0, { name: 'Finding changes', style: 'points' as const, points: flips }),
    ],
    guides: threshold === null ? [] : [{ axis: 'x', value: threshold, label: 'As audited' }],
    band,
  };
  return when(points.length > 1, chartBlock(chart));
}

/** One finding under every choice that was tried. */
export function findingSensitivityBlocks(
  finding: FindingSensitivity,
  results: Results,
  mapping: Tiered & Wording,
): Block[] {
  const choices: Alternative<string>[] = [
    { choice: 'As audited', gap: finding.gap, verdict: finding.verdict, flips: false },
    ...finding.methods.map((each) => ({
      ...each,
      choice: `Estimator: ${ESTIMATORS[each.choice].name.toLowerCase()}`,
    })),
    ...finding.priorScales.map((each) => ({ ...each, choice: `Prior scale: ${formatExact(each.choice)}` })),
    ...finding.references.map((each) => ({ ...each, choice: `Reference: ${each.choice}` })),
  ];
  const others = intervalBlocks({
    ...gapFrame(results),
    title: `${sensitivityName(finding, mapping)} under other choices`,
    caption: `The gap and its ${formatLevel(results.level)} interval, with one choice changed at a time. The shaded band is the tolerance.`,
    rowLabel: 'Choice',
    rows: choices.map((each) => ({
      label: each.choice,
      estimate: each.gap,
      ...verdictMark(each.verdict, verdictNote(each)),
    })),
  });
  return [...thresholdBlocks(finding, results, mapping), ...when(choices.length > 1, ...others)];
}
