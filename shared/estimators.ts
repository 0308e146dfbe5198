import type { Method } from './settings';

export interface Estimator {
  name: string;
  meaning: string;
  /** What stands in for an unlabelled row: an outcome that is drawn, its chance under a curve, or nothing. */
  fillsIn: 'outcomes' | 'chances' | 'nothing';
  needsScore: boolean;
}

const PUBLISHED_CURVE = { fillsIn: 'chances', needsScore: true } as const;

/** All that the verdicts, the warnings and the wording know of an estimator. */
export const ESTIMATORS: Record<Method, Estimator> = {
  robust: {
    name: 'Robust',
    meaning:
      'Learns from the labels how scores relate to outcomes in each group and applies that to the unlabelled cases, allowing for chance in each of them and for the relation having an unexpected shape.',
    fillsIn: 'outcomes',
    needsScore: false,
  },
  hierarchical: {
    name: 'Hierarchical',
    meaning:
      'The published method of Ji, Smyth and Steyvers (2020): a calibration curve for each group, with the groups informing one another. Its intervals tend to be too narrow.',
    ...PUBLISHED_CURVE,
  },
  llo: {
    name: 'Linear in log odds',
    meaning: 'The published hierarchical method with a simpler curve. Its intervals tend to be too narrow.',
    ...PUBLISHED_CURVE,
  },
  unpooled: {
    name: 'Unpooled',
    meaning:
      'The published method with each group’s curve fitted alone. Its intervals tend to be too narrow.',
    ...PUBLISHED_CURVE,
  },
  counts: {
    name: 'Counts',
    meaning:
      'Counts the labelled cases and ignores the rest. It assumes the least, and needs the most labels.',
    fillsIn: 'nothing',
    needsScore: false,
  },
};
