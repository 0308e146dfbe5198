import { countBelow } from '../../../stats/summaries';
import type { ScoreBin } from './pool';

/** Up to this many distinct scores get a bin each. */
const FEW_SCORES = 64;

/** Round numbers, closer together in the tails, where a calibration curve bends fastest. */
const LOWER_EDGES = [
  0.001, 0.002, 0.005, 0.01, 0.0125, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1,
  0.115, 0.13, 0.15, 0.165, 0.18, 0.2, 0.225, 0.25, 0.275, 0.3, 0.325, 0.35, 0.375, 0.4, 0.425, 0.45, 0.475,
];
const UNIT_EDGES = [...LOWER_EDGES, 0.5, ...LOWER_EDGES.map((edge) => Number((1 - edge).toFixed(4)))];

/** Probabilities crowded into fewer bins than this are also cut at their twentieths. */
const FEW_BINS = 16;
const TWENTIETHS = Array.from({ length: 19 }, (_, step) => (step + 1) / 20);

/** Probabilities are cut at round values and points at the same round quantiles; both at the threshold. */
export function cutScores(
  sorted: Float64Array,
  scale: 'probability' | 'points',
  threshold: number,
): ScoreBin[] {
  const distinct = fewDistinct(sorted);
  if (distinct) return distinct.map((score) => ({ low: score, high: score }));
  const atShares = (shares: readonly number[]): number[] =>
    shares.map((share) => sorted[Math.floor(share * sorted.length)]);
  if (scale === 'points') return binsBetween(sorted, [threshold, ...atShares(UNIT_EDGES)]);
  const bins = binsBetween(sorted, [threshold, ...UNIT_EDGES]);
  if (bins.length >= FEW_BINS) return bins;
  return binsBetween(sorted, [threshold, ...UNIT_EDGES, ...atShares(TWENTIETHS)]);
}

function fewDistinct(sorted: Float64Array): number[] | null {
  const distinct: number[] = [];
  for (let i = 0; i < sorted.length; i++) {
    if (sorted[i] !== sorted[i - 1] && distinct.push(sorted[i]) > FEW_SCORES) return null;
  }
  return distinct;
}

/** A score on an edge belongs to the bin above, as one on the threshold does. Empty bins are dropped. */
function binsBetween(sorted: Float64Array, edges: readonly number[]): ScoreBin[] {
  const cuts = new Set([0, sorted.length, ...edges.map((edge) => countBelow(sorted, edge))]);
  const starts = [...cuts].sort((a, b) => a - b);
  return starts.slice(1).map((end, bin) => ({ low: sorted[starts[bin]], high: sorted[end - 1] }));
}
