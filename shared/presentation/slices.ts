import type { Assessment, SliceAssessment } from '../assessment';
import type { Estimate } from '../estimates';
import { formatCount, formatLevel } from '../format';
import type { Mapping } from '../settings';
import { chartBlock, type Block } from './blocks';
import type { Axis } from './charts/chart';
import { intervalBlocks } from './gap-charts';
import { when } from './tables';
import { predictedName, sliceNoun } from './terms';

/** One way of dividing the cases: by predicted class, or into the groups of an attribute. */
export interface Slicing {
  /** The attribute, or null for the predicted classes. */
  by: string | null;
  /** "predicted class", or the attribute's name. */
  title: string;
  rowLabel: string;
  /** Those that have any rows, under the names that the reader sees. */
  slices: SliceAssessment[];
}

export function slicingsOf(assessment: Assessment, mapping: Mapping): Slicing[] {
  const classes = assessment.classes.map((each) => ({ ...each, name: predictedName(each.name, mapping) }));
  return [
    { by: null, title: 'predicted class', rowLabel: 'Predicted class', slices: classes },
    ...assessment.attributes.map(({ name, groups }) => ({
      by: name,
      title: name,
      rowLabel: 'Group',
      slices: groups,
    })),
  ].map((slicing) => ({ ...slicing, slices: slicing.slices.filter((slice) => slice.rows > 0) }));
}

export type SliceFigure = 'accuracy' | 'ece' | 'expectedCost';

export type RankedSlice = SliceAssessment & { estimate: Estimate };

/** The least accurate, least well calibrated or most costly first. Without a label, a calibration error is all noise. */
export function worstFirst({ slices }: Slicing, figure: SliceFigure): RankedSlice[] {
  const direction = figure === 'accuracy' ? 1 : -1;
  return slices
    .filter((slice) => figure !== 'ece' || slice.labelled > 0)
    .flatMap((slice) => (slice[figure] ? { ...slice, estimate: slice[figure] } : []))
    .sort((a, b) => direction * (a.estimate.mean - b.estimate.mean));
}

const SLICE_FIGURES: Record<SliceFigure, { name: string; worst: string; axis: Axis }> = {
  accuracy: { name: 'Accuracy', worst: 'lowest accuracy', axis: { label: 'Accuracy', unit: 'percent' } },
  ece: {
    name: 'Calibration error',
    worst: 'least well calibrated',
    axis: { label: 'ECE (points)', unit: 'size' },
  },
  expectedCost: {
    name: 'Expected cost',
    worst: 'highest cost',
    axis: { label: 'Cost per case', unit: 'number' },
  },
};

/** Up to this many are each drawn by name. Past it only the worst are, and one curve shows them all. */
const NAMED_IN_FULL = 22;
const WORST_NAMED = 15;

/** One figure for every slice, at a size that can be read whether there are two or a thousand. */
export function rankingBlocks(
  assessment: Assessment,
  slicing: Slicing,
  figure: SliceFigure,
  noteOf: (slice: SliceAssessment) => string,
): Block[] {
  const { name, worst, axis } = SLICE_FIGURES[figure];
  const ranked = worstFirst(slicing, figure);
  const isLong = ranked.length > NAMED_IN_FULL;
  const level = formatLevel(assessment.level);
  const overall = assessment[figure]?.mean;
  const title = `${name} by ${slicing.title}`;
  const named = intervalBlocks({
    form: 'intervals',
    title: isLong ? `${title}: the ${formatCount(WORST_NAMED)} ${worst}` : title,
    caption: `The ${worst} first, each with its ${level} interval. The upright line is the figure for all cases.${figure === 'ece' ? ' Few labels alone can put a row near the top.' : ''}`,
    rowLabel: slicing.rowLabel,
    axis,
    level: assessment.level,
    rows: (isLong ? ranked.slice(0, WORST_NAMED) : ranked).map((slice) => ({
      label: slice.name,
      estimate: slice.estimate,
      note: noteOf(slice),
    })),
    line: overall,
  });
  const points = ranked.map(({ name: note, estimate }, index) => ({
    x: index + 1,
    y: estimate.mean,
    interval: estimate,
    note,
  }));
  const all = chartBlock({
    form: 'curves',
    title: `${title}: all ${formatCount(ranked.length)}`,
    caption: `All the ${sliceNoun(slicing.by, ranked.length)} in order, the ${worst} on the left. The shading shows each one’s ${level} interval.`,
    x: { label: 'Place in order', unit: 'count' },
    y: axis,
    curves: [{ name, style: 'line', points }],
    guides: overall === undefined ? [] : [{ axis: 'y', value: overall, label: 'All cases' }],
  });
  return [...named, ...when(isLong, all)];
}
