import type { Estimate } from './estimates';
import type { GroupCount } from './population';

/** The ways of reading a rate by group from chances of belonging to each. */
export const PROXY_READINGS = ['weighted', 'linear', 'thresholded', 'calibrated'] as const;
export type ProxyReading = (typeof PROXY_READINGS)[number];

/** The thresholded reading counts a row only where one group has at least this chance. */
export const SURE = 0.8;

/** The gap in favourable rate under each reading, or null where that one cannot be had. */
export type ProxyGaps = Record<ProxyReading, Estimate | null>;

export interface ProxyBasis {
  /** The one that gives the favourable rates, with their gaps and ratios. Every figure on outcomes is the weighted one. */
  reading: Exclude<ProxyReading, 'thresholded'>;
  /** The people whom the thresholded reading counts. */
  thresholded: GroupCount[];
  /** The random sample whose groups are known. Empty where there is none. */
  sample: GroupCount[];
}
