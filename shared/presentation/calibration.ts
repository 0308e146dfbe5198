import { ESTIMATORS } from '../estimators';
import { countOf, formatCount, formatLevel, listOf } from '../format';
import type { CalibrationCurve, Results } from '../results';
import type { BinaryMapping } from '../settings';
import { thresholdName } from '../tiers';
import { chartBlock, paragraph, type Block } from './blocks';
import type { Curve, CurveChart } from './charts/chart';
import type { Subject } from './compared-gaps';
import { when } from './tables';
import { isShortList, outcomeText, quoted } from './terms';

/** A bin with this many labels is drawn at full size, in every group alike. */
const FULL_BIN = 100;

/** All that the charts of one attribute share. With the same axes, one can be laid beside another. */
function commonFrame(
  { scale, threshold, level }: Results,
  reference: string | undefined,
  calibrations: readonly CalibrationCurve[],
  mapping: BinaryMapping,
): Omit<CurveChart, 'title' | 'curves'> {
  const isProbability = scale === 'probability';
  const diagonal = isProbability && !mapping.score?.reversed;
  const scores = [
    ...calibrations.flatMap(({ curve, bins }) => [...curve, ...bins].map(({ score }) => score)),
    ...(threshold === null ? [] : [threshold]),
  ];
  const shares = calibrations.flatMap(({ curve, bins }) => [
    ...curve.map(({ upper }) => upper),
    ...bins.map(({ positives, labelled }) => positives / labelled),
  ]);
  const whole = { lower: 0, upper: 1 };
  return {
    form: 'curves',
    caption:
      `The solid curve is the estimated share of people at each score who ${outcomeText('positive', mapping)}, with ` +
      `its ${formatLevel(level)} band. The diamonds are the labelled cases alone, larger where there are more.` +
      (reference === undefined ? '' : ` The dotted curve is that of ${quoted(reference)}.`) +
      (diagonal ? ' Scores that meant what they say would follow the dashed diagonal.' : ''),
    x: {
      label: 'Score',
      unit: 'number',
      range: isProbability ? whole : { lower: Math.min(...scores), upper: Math.max(...scores) },
    },
    y: {
      label: 'Share with the outcome',
      unit: 'percent',
      range: diagonal ? whole : { lower: 0, upper: Math.max(...shares) },
    },
    guides: [
      ...(threshold === null
        ? []
        : [{ value: threshold, label: `Threshold ${thresholdName(threshold, mapping)}` }]),
      ...(mapping.tiers ?? []).flatMap((value, cut) =>
        when(value !== threshold, { value, label: mapping.tierNames?.[cut + 1] ?? '' }),
      ),
    ].map((guide) => ({ axis: 'x', ...guide })),
    diagonal,
  };
}

function ownCurves({ curve, bins }: CalibrationCurve, mapping: BinaryMapping): Curve[] {
  return [
    {
      name: 'Estimate',
      style: 'line',
      points: curve.map((point) => ({ x: point.score, y: point.mean, interval: point })),
    },
    {
      name: 'Labels',
      style: 'points',
      points: bins.map(({ score, labelled, positives }) => ({
        x: score,
        y: positives / labelled,
        size: Math.min(1, Math.sqrt(labelled / FULL_BIN)),
        note: `${formatCount(positives)} of ${formatCount(labelled)} labelled ${outcomeText('positive', mapping)}`,
      })),
    },
  ];
}

function referenceCurve({ curve }: CalibrationCurve): Curve {
  return {
    name: 'Reference',
    style: 'comparison',
    points: curve.map(({ score, mean }) => ({ x: score, y: mean })),
  };
}

function whyNoCurves({ scale, labelled, method }: Results): string {
  if (scale === null) return 'There are recorded decisions but no score, so there is no calibration curve.';
  if (labelled === 0) return 'Calibration curves need labels, and there are none.';
  return ESTIMATORS[method].fillsIn === 'nothing'
    ? 'This estimator fits no calibration curve.'
    : 'No calibration curve was fitted for these groups.';
}

/** One chart for each group that has labels, the largest first. A curve without any would be all borrowed. */
export function calibrationBlocks({ results, attribute, mapping }: Subject): Block[] {
  const charted = attribute.groups
    .toSorted((a, b) => b.rows - a.rows)
    .flatMap(({ name, labelled, calibration }) =>
      calibration && labelled > 0 ? [{ name, labelled, calibration }] : [],
    );
  if (charted.length === 0) return [paragraph(whyNoCurves(results))];
  const reference = charted.find(({ name }) => name === attribute.reference);
  const frame = commonFrame(
    results,
    reference?.name,
    charted.map(({ calibration }) => calibration),
    mapping,
  );

  const without = attribute.groups
    .map(({ name }) => name)
    .filter((name) => !charted.some((each) => each.name === name));
  return [
    ...charted.map((group) =>
      chartBlock({
        ...frame,
        title: `Calibration for ${quoted(group.name)} (${countOf(group.labelled, 'label')})`,
        curves: [
          ...ownCurves(group.calibration, mapping),
          ...(reference && reference !== group ? [referenceCurve(reference.calibration)] : []),
        ],
      }),
    ),
    ...when(
      without.length > 0,
      paragraph(
        `There is no curve for ${isShortList(without) ? listOf(without.map(quoted)) : countOf(without.length, 'other group')}.`,
      ),
    ),
  ];
}
