import { VERDICT_CHANCE, type Forecast, type Goal } from '../forecast';
import { countOf, formatCount, formatLevel, formatProbability, formatSize, formatTolerance } from '../format';
import { chartBlock, note, paragraph, type Block } from './blocks';
import type { CurveChart, Guide } from './charts/chart';

function goalText(goal: Goal): string {
  return goal.kind === 'width'
    ? `an interval no wider than ${formatTolerance(goal.width)}`
    : `a firm verdict, with a chance of ${formatLevel(VERDICT_CHANCE)} or better`;
}

/** A forecast is rough, and more digits would suggest otherwise. */
function roughly(labels: number, available: number | null): number {
  const step = 10 ** Math.max(0, String(Math.round(labels)).length - 2);
  return Math.min(Math.ceil(labels / step) * step, available ?? Infinity);
}

function answerBlock({ goal, curve, labelsNeeded, available }: Forecast, isFirmNow: boolean): Block {
  if (labelsNeeded === 0 && goal.kind === 'verdict' && !isFirmNow)
    return note(
      'warning',
      'This verdict is not firm, though the interval may be narrow enough. Only a planned figure can be firm, and the warnings name anything else that holds it back. Otherwise a few more labels may settle it.',
    );
  if (labelsNeeded === 0) return note('info', `No more labels are needed for ${goalText(goal)}.`);
  if (labelsNeeded !== null) {
    const labels = countOf(
      roughly(labelsNeeded, available),
      available === null ? 'randomly drawn label' : 'more label',
    );
    const left = available === null ? '' : ` ${countOf(available, 'case')} can still be labelled.`;
    return note('info', `It should take about ${labels} to get ${goalText(goal)}.${left}`);
  }
  const last = curve.at(-1);
  if (!last || available === 0)
    return note('warning', `No case is left to label, so this file cannot give ${goalText(goal)}.`);
  const best =
    goal.kind === 'width'
      ? `the interval would be about ${formatSize(last.width)} points wide`
      : `the chance of a firm verdict would be ${formatProbability(last.pVerdict)}`;
  return note(
    'warning',
    available === null
      ? `No practical number of labels gives ${goalText(goal)}. Even with ${formatCount(last.labels)}, ${best}.`
      : `This file cannot be expected to give ${goalText(goal)}. Even with all ${countOf(available, 'remaining case')} labelled, ${best}.`,
  );
}

function forecastCharts({ goal, curve: whole, labelsNeeded, available }: Forecast): CurveChart[] {
  // A pool far larger than the need would squeeze the part that matters against the axis.
  const beyond = labelsNeeded ? whole.findIndex((point) => point.labels >= 3 * labelsNeeded) : -1;
  const curve = beyond < 3 ? whole : whole.slice(0, beyond + 1);
  const x = { label: available === null ? 'Labels' : 'Further labels', unit: 'count' } as const;
  const needed: Guide[] = labelsNeeded
    ? [{ axis: 'x', value: labelsNeeded, label: `About ${formatCount(roughly(labelsNeeded, available))}` }]
    : [];
  const guides = (kind: Goal['kind']): Guide[] =>
    kind === goal.kind
      ? [{ axis: 'y', value: goal.kind === 'width' ? goal.width : VERDICT_CHANCE, label: 'Goal' }, ...needed]
      : needed;
  const goalWidth = goal.kind === 'width' ? goal.width : 0;
  // So would the first few widths, which can be a hundred points and more, squeeze the rest against the other axis.
  const ceiling = 4 * Math.max(goalWidth, curve[curve.length - 1].width);
  const narrow = curve.filter((point) => point.width <= ceiling);
  const widths = narrow.length > 2 ? narrow : curve;
  const widest = Math.max(...widths.map((point) => point.width), goalWidth);
  const width: CurveChart = {
    form: 'curves',
    title: 'How the interval narrows',
    caption: 'The expected distance from one end of the gap’s interval to the other.',
    x,
    y: { label: 'Width (points)', unit: 'size', range: { lower: 0, upper: widest } },
    curves: [
      { name: 'Width', style: 'line', points: widths.map((point) => ({ x: point.labels, y: point.width })) },
    ],
    guides: guides('width'),
  };
  const verdict: CurveChart = {
    form: 'curves',
    title: 'The chance of a firm verdict',
    caption:
      'How likely the audit is to show firmly either a gap or that the difference is within the tolerance.',
    x,
    y: { label: 'Chance of a firm verdict', unit: 'probability', range: { lower: 0, upper: 1 } },
    curves: [
      {
        name: 'Chance',
        style: 'line',
        points: curve.map((point) => ({ x: point.labels, y: point.pVerdict })),
      },
    ],
    guides: guides('verdict'),
  };
  return goal.kind === 'width' ? [width, verdict] : [verdict, width];
}

/** The answer to "how many more labels?", and the curves behind it. */
export function forecastBlocks(forecast: Forecast, isFirmNow = false): Block[] {
  if (forecast.obstacle)
    return [note('warning', `No number of labels can settle this. ${forecast.obstacle}`)];
  if (forecast.curve.length < 2) return [answerBlock(forecast, isFirmNow)];
  return [
    answerBlock(forecast, isFirmNow),
    ...forecastCharts(forecast).map(chartBlock),
    paragraph('This is a forecast. The labels themselves may settle the question sooner or later.'),
  ];
}
