import { formatExact } from './format';
import type { BinaryMapping } from './settings';

/** Each cut starts a tier, so there is one more name than there are cuts. Both rise with the score. */
export interface Tiers {
  cuts: number[];
  names: string[];
}

export type Tiered = Pick<BinaryMapping, 'score' | 'tiers' | 'tierNames'>;

/** A name for each band that these cuts make of a number. */
export function bandNames(cuts: readonly number[], whole: boolean): string[] {
  const between = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    if (!whole) return `${start} to under ${end}`;
    return end - start === 1 ? `${start}` : `${start} to ${end - 1}`;
  });
  return [`Under ${cuts[0]}`, ...between, `${cuts.at(-1)} and over`];
}

/** The scores in each tier: "5 to under 8", or the bands of a score in words. */
export function tierScores({ score }: Tiered, cuts: readonly number[]): string[] {
  if (!score?.bands.length) return bandNames(cuts, false);
  return [1, ...cuts].map((start, tier) =>
    score.bands.filter((_, band) => band + 1 >= start && band + 1 < (cuts.at(tier) ?? Infinity)).join(', '),
  );
}

/** A score in words is its own tiers, unless others are set. */
export function tiersOf(mapping: Tiered): Tiers | null {
  const { score, tiers, tierNames } = mapping;
  const cuts = tiers?.length ? tiers : (score?.bands.slice(1).map((_, band) => band + 2) ?? []);
  if (!score || cuts.length === 0) return null;
  return { cuts, names: tierNames?.length ? tierNames : tierScores(mapping, cuts) };
}

/** A threshold by the band or the tier that starts at it, if one does: "Medium", "5 (Medium)", "6". */
export function thresholdName(threshold: number, { score, tiers, tierNames }: Tiered): string {
  const own = score?.bands[threshold - 1] ?? formatExact(threshold);
  const tier = tiers?.includes(threshold) && tierNames?.[tiers.indexOf(threshold) + 1];
  return tier && tier !== own ? `${own} (${tier})` : own;
}
