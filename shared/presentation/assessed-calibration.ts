import type { Assessment, ReliabilityBin, SliceAssessment } from '../assessment';
import type { Interval } from '../estimates';
import { countOf, formatCount, formatLevel, formatPercent, formatSize } from '../format';
import { chartBlock, paragraph, tableBlock, type Block, type Table } from './blocks';
import type { CurveChart, CurvePoint } from './charts/chart';
import { intervalBlocks } from './gap-charts';
import { rankingBlocks, worstFirst, type Slicing } from './slices';
import { countColumn, estimateColumns, numberColumn, tableOf, textColumn, when } from './tables';
import { quoted, sliceNoun } from './terms';

/** With more groups than this, their reliability diagrams would bury everything else. */
const DIAGRAMS_SHOWN = 8;
const POINTS_NAMED = 12;

function reliabilityChart(title: string, bins: readonly ReliabilityBin[], level: number): CurveChart {
  const points = bins.flatMap(({ from, to, rows, labelled, correct, confidence, accuracy }) => {
    if (confidence === null || accuracy === null) return [];
    const counts = `${countOf(rows, 'case')}, ${formatCount(correct)} of ${formatCount(labelled)} labelled correct`;
    const note = `${formatPercent(from, 0)} to ${formatPercent(to, 0)}: ${counts}`;
    return [{ x: confidence, y: accuracy.mean, interval: accuracy, note }];
  });
  const lower = Math.min(...bins.filter((bin) => bin.rows > 0).map((bin) => bin.from), 0.5);
  return {
    form: 'curves',
    title,
    caption:
      `How often the model was right at each level of its confidence, with a ${formatLevel(level)} band. ` +
      'Below the dashed diagonal it is overconfident, and above it underconfident.',
    x: { label: 'Confidence', unit: 'percent', range: { lower, upper: 1 } },
    y: { label: 'Accuracy', unit: 'percent', range: { lower: 0, upper: 1 } },
    curves: [{ name: 'Accuracy', style: 'line', points }],
    diagonal: true,
  };
}

/** ECE sums absolute distances, so noise can only add to it. */
function eceCaveat({ eceNoiseFloor }: Assessment): string {
  const floor =
    eceNoiseFloor === null
      ? ''
      : ` With these labels even a perfectly calibrated model would show about ${formatSize(eceNoiseFloor)} points.`;
  return `An estimate of calibration error runs high when labels are few, because chance in either direction counts as error.${floor}`;
}

export function overallCalibrationBlocks(assessment: Assessment): Block[] {
  const { ece, observedEce, ecePosterior, level, adjusted, eceNoiseFloor } = assessment;
  if (!ece) return [paragraph('The model states no probabilities, so it has no calibration error.')];
  return [
    paragraph(
      `The calibration error (ECE) is the average distance between the model’s confidence and its accuracy, over ${countOf(assessment.bins, 'band')} of confidence.`,
      observedEce !== null &&
        adjusted === 'none' &&
        `Counted on the labelled cases alone it is ${assessment.labelled < assessment.rows ? 'about ' : ''}${formatSize(observedEce)} points.`,
    ),
    chartBlock(reliabilityChart('Reliability diagram', assessment.reliability, level)),
    ...intervalBlocks({
      form: 'intervals',
      title: 'Calibration error: likely values',
      caption:
        `The higher the hill, the likelier that value; the line under it is the ${formatLevel(level)} interval.` +
        (eceNoiseFloor === null ? '' : ' The upright line is what a perfectly calibrated model would show.'),
      rowLabel: 'Cases',
      axis: { label: 'ECE (points)', unit: 'size' },
      level,
      rows: [{ label: 'All cases', estimate: ece, posterior: ecePosterior }],
      line: eceNoiseFloor ?? undefined,
    }),
    paragraph(eceCaveat(assessment)),
  ];
}

function accuracyRange({ slices }: Slicing): Interval {
  const ends = slices.flatMap(({ accuracy }) => (accuracy ? [accuracy.lower, accuracy.upper] : []));
  return { lower: Math.min(...ends), upper: Math.max(...ends) };
}

function scatterChart(slicing: Slicing): CurveChart {
  const ranked = worstFirst(slicing, 'ece');
  const extremes = [...ranked.slice(0, 3), ...worstFirst(slicing, 'accuracy').slice(0, 3)];
  const isFew = ranked.length <= POINTS_NAMED;
  const points = ranked.flatMap(({ name, accuracy, estimate }): CurvePoint[] => {
    if (!accuracy) return [];
    const point = { x: accuracy.mean, y: estimate.mean, note: name };
    if (isFew) return [{ ...point, label: name, interval: estimate }];
    return [extremes.some((each) => each.name === name) ? { ...point, label: name, size: 0.5 } : point];
  });
  return {
    form: 'curves',
    title: `Accuracy against calibration error, by ${slicing.title}`,
    caption: `One point for each ${sliceNoun(slicing.by, 1)}. Those at the top left are both often wrong and poor at knowing it. ${isFew ? 'Each carries the interval of its error.' : 'The worst are named where there is room.'}`,
    // An axis fitted to a few means would blow up differences that are within chance.
    x: { label: 'Accuracy', unit: 'percent', range: isFew ? accuracyRange(slicing) : undefined },
    y: { label: 'ECE (points)', unit: 'size' },
    curves: [{ name: slicing.rowLabel, style: 'points', points }],
  };
}

function eceTable({ level, adjusted }: Assessment, slicing: Slicing): Table {
  return tableOf(
    `Confidence and calibration error by ${slicing.title}`,
    worstFirst(slicing, 'ece'),
    [
      textColumn(slicing.rowLabel, (slice) => slice.name),
      countColumn('Labelled', (slice) => slice.labelled),
      numberColumn('Mean confidence', 'percent', (slice) => slice.confidence),
      estimateColumns('ECE (points)', 'size', level, (slice) => slice.estimate),
      adjusted === 'none' && numberColumn('ECE as counted (points)', 'size', (slice) => slice.observedEce),
    ],
    'The fewer labels a row has, the more its estimate runs high. Any with no label is left out.',
  );
}

export function sliceCalibrationBlocks(assessment: Assessment, slicing: Slicing): Block[] {
  if (!assessment.ece || slicing.slices.every(({ labelled }) => labelled === 0)) return [];
  const groups = assessment.attributes.find((attribute) => attribute.name === slicing.by)?.groups ?? [];
  const largest = groups
    .filter((group) => group.rows > 0)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, DIAGRAMS_SHOWN);
  const noteOf = (slice: SliceAssessment): string => countOf(slice.labelled, 'label');
  return [
    ...rankingBlocks(assessment, slicing, 'ece', noteOf),
    tableBlock(eceTable(assessment, slicing)),
    ...when(slicing.slices.length > 2, chartBlock(scatterChart(slicing))),
    ...when(
      groups.length > DIAGRAMS_SHOWN,
      paragraph(`Reliability diagrams follow for the ${formatCount(DIAGRAMS_SHOWN)} largest groups.`),
    ),
    ...largest.map(({ name, reliability }) =>
      chartBlock(
        reliabilityChart(`Reliability for ${quoted(name)} (${slicing.title})`, reliability, assessment.level),
      ),
    ),
  ];
}
