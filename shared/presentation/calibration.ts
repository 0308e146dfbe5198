import { countOf, formatCount, formatExact, formatLevel, listOf } from '../format';
import type { AttributeResult, CalibrationCurve, Results } from '../results';
import type { BinaryMapping } from '../settings';
import { chartBlock, paragraph, type Block } from './blocks';
import type { CurveChart } from './charts/chart';
import { when } from './tables';
import { outcomeText, quoted } from './terms';

/** A bin with this many labels is drawn at full size, in every group alike. */
const FULL_BIN = 100;

function calibrationChart(
  results: Results,
  title: string,
  { curve, bins }: CalibrationCurve,
  mapping: BinaryMapping,
): CurveChart {
  const isProbability = results.scale === 'probability';
  const diagonal = isProbability && !mapping.score?.reversed;
  const did = outcomeText('positive', mapping);
  const { threshold } = results;
  return {
    form: 'curves',
    title,
    caption:
      `The curve is the estimated share of people at each score who ${did}, with its ${formatLevel(results.level)} ` +
      `band. The diamonds are the labelled cases alone, larger where there are more.${diagonal ? ' Scores that meant what they say would follow the dashed diagonal.' : ''}`,
    x: { label: 'Score', unit: 'number', range: isProbability ? { lower: 0, upper: 1 } : undefined },
    y: { label: 'Share with the outcome', unit: 'percent', range: { lower: 0, upper: 1 } },
    curves: [
      {
        name: 'Estimated',
        style: 'line',
        points: curve.map(({ score, mean, lower, upper }) => ({
          x: score,
          y: mean,
          interval: { lower, upper },
        })),
      },
      {
        name: 'Labelled cases',
        style: 'points',
        points: bins.map(({ score, labelled, positives }) => ({
          x: score,
          y: positives / labelled,
          size: Math.min(1, Math.sqrt(labelled / FULL_BIN)),
          note: `${formatCount(positives)} of ${formatCount(labelled)} labelled ${did}`,
        })),
      },
    ],
    guides:
      threshold === null
        ? []
        : [{ axis: 'x', value: threshold, label: `Threshold ${formatExact(threshold)}` }],
    diagonal,
  };
}

function whyNoCurves({ scale, labelled, method }: Results): string {
  if (scale === null) return 'There are recorded decisions but no score, so there is no calibration curve.';
  if (labelled === 0) return 'Calibration curves need labels, and there are none.';
  return method === 'counts'
    ? 'The counts estimator fits no calibration curve.'
    : 'No calibration curve was fitted for these groups.';
}

/** One chart for each group that has a curve, the largest first. */
export function calibrationBlocks(
  results: Results,
  attribute: AttributeResult,
  mapping: BinaryMapping,
): Block[] {
  const charts = attribute.groups
    .toSorted((a, b) => b.rows - a.rows)
    .flatMap(({ name, labelled, calibration }) => {
      const title = `Calibration for ${quoted(name)} (${attribute.name}; ${countOf(labelled, 'label')})`;
      return calibration ? [calibrationChart(results, title, calibration, mapping)] : [];
    });
  if (charts.length === 0) return [paragraph(whyNoCurves(results))];
  const without = attribute.groups.filter((group) => !group.calibration).map((group) => quoted(group.name));
  return [
    ...charts.map(chartBlock),
    ...when(without.length > 0, paragraph(`There is no curve for ${listOf(without, 8)}.`)),
  ];
}
