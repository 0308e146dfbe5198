import { countBelow } from '../stats/summaries';
import type { ScoreBand } from './pool';
import type { BinningRules } from './rules';

const TWENTIETHS = Array.from({ length: 19 }, (_, step) => (step + 1) / 20);

/** Probabilities are cut at round values and points at the same round quantiles; both at `cuts`, the threshold and the tiers. */
export function cutScores(
  sorted: Float64Array,
  scale: 'probability' | 'points',
  cuts: readonly number[],
  { distinctScores, edges, fewestBands }: BinningRules,
  quantile = (share: number): number => sorted[Math.floor(share * sorted.length)],
): ScoreBand[] {
  const distinct = fewDistinct(sorted, distinctScores);
  if (distinct) return distinct.map((score) => ({ low: score, high: score }));
  if (scale === 'points') return bandsBetween(sorted, [...cuts, ...edges.map(quantile)]);
  const bands = bandsBetween(sorted, [...cuts, ...edges]);
  if (bands.length >= fewestBands) return bands;
  return bandsBetween(sorted, [...cuts, ...edges, ...TWENTIETHS.map(quantile)]);
}

function fewDistinct(sorted: Float64Array, most: number): number[] | null {
  const distinct: number[] = [];
  for (let i = 0; i < sorted.length; i++) {
    if (sorted[i] !== sorted[i - 1] && distinct.push(sorted[i]) > most) return null;
  }
  return distinct;
}

/** A score on an edge belongs to the band above, as one on the threshold does. Empty bands are dropped. */
function bandsBetween(sorted: Float64Array, edges: readonly number[]): ScoreBand[] {
  const cuts = new Set([0, sorted.length, ...edges.map((edge) => countBelow(sorted, edge))]);
  const starts = [...cuts].sort((a, b) => a - b);
  return starts.slice(1).map((end, band) => ({ low: sorted[starts[band]], high: sorted[end - 1] }));
}
