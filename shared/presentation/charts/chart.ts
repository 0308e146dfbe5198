import type { Estimate, Histogram, Interval } from '../../estimates';
import type { Unit } from '../../format';

// Every chart is one of three forms, described as plain JSON in which all text is literal. A chart's title and
// caption are not drawn inside it: each host sets them in its own type.

export interface Axis {
  label: string;
  unit: Unit;
  /** For amounts: the least difference that matters, so that all its figures have the same decimals. */
  finest?: number;
  /** Left out, the axis fits the data. */
  range?: Interval;
}

interface Titled {
  title: string;
  /** How to read the chart. It is also the text alternative. */
  caption: string;
}

export interface IntervalRow {
  label: string;
  estimate: Estimate | null;
  /** Worst and best case, drawn dashed where there is no estimate. */
  bounds?: Interval | null;
  /** The model-free interval, drawn as a thin line under the credible one. */
  modelFree?: Interval;
  /** The interval when there were fewer labels, drawn faintly behind. */
  earlier?: Interval | null;
  /** Drawn as a hill above the interval. */
  posterior?: Histogram | null;
  /** Printed beside the figures, so that neither shape nor colour carries it alone. */
  note?: string;
  /** A filled diamond, an open triangle, a filled square or an open circle. The default is a filled circle. */
  marker?: 'alert' | 'favour' | 'clear' | 'open';
}

/** One interval to a line: forest plots, posterior plots, accuracy and cost by class. */
export interface IntervalChart extends Titled {
  form: 'intervals';
  /** What the rows are: "Group", "Predicted class". */
  rowLabel: string;
  noteLabel?: string;
  axis: Axis;
  level: number;
  rows: IntervalRow[];
  /** The value that means no difference, or the overall value. */
  line?: number;
  /** With each row on one line, and the axis named by the title alone. */
  compact?: boolean;
  /** Shaded: the tolerance. */
  band?: Interval;
}

export interface CurvePoint {
  x: number;
  y: number;
  interval?: Interval;
  /** Shown in the table and the tooltip. */
  note?: string;
  /** Of a scattered point: from 0, the smallest, to 1. */
  size?: number;
  /** Drawn beside the point. */
  label?: string;
}

export interface Curve {
  name: string;
  /** A line shades its intervals as a band; points draw theirs as whiskers. A comparison is a plain dotted line. */
  style: 'line' | 'points' | 'comparison';
  points: CurvePoint[];
}

/** A labelled rule across the plot. */
export interface Guide {
  axis: 'x' | 'y';
  value: number;
  label: string;
}

/** One quantity against another: calibration, reliability, sensitivity, the planner, learning curves. */
export interface CurveChart extends Titled {
  form: 'curves';
  x: Axis;
  y: Axis;
  curves: Curve[];
  guides?: Guide[];
  /** Shaded across the plot: the tolerance. */
  band?: Interval;
  /** The line on which y equals x. */
  diagonal?: boolean;
}

/** Shares in a grid: the confusion matrix. */
export interface MatrixChart extends Titled {
  form: 'matrix';
  rowLabel: string;
  columnLabel: string;
  level: number;
  rows: string[];
  columns: string[];
  /** A cell that is left out is blank. */
  cells: { row: number; column: number; estimate: Estimate; count: number }[];
}

export type Chart = IntervalChart | CurveChart | MatrixChart;
