import { Option } from 'commander';
import type { BinaryMapping } from '../../../../shared/settings';
import type { Tiered } from '../../../../shared/tiers';
import { placeAmong, scoreIn, splitList, usageError } from './values';

export interface TierFlags {
  tiers?: string;
  tierNames?: string;
}

export const TIER_FLAGS = [
  new Option('--tiers <scores>', 'the score at which each tier after the first starts, rising, such as 5,8'),
  new Option('--tier-names <names>', 'one for each tier, from the lowest scores up, such as Low,Medium,High'),
];

/** An empty argument takes the list away. */
function listFrom(text: string): string[] {
  return text.trim() === '' ? [] : splitList(text);
}

/** `bands` are those of a score in words, whose names may stand for the cuts. */
export function tiersFrom(
  flags: TierFlags,
  was: BinaryMapping | null,
  bands: readonly string[],
): Omit<Tiered, 'score'> {
  const cutFrom = (text: string): number => {
    const cut = scoreIn(text, bands);
    if (cut !== null) return cut;
    throw usageError(
      `--tiers needs scores with commas between them, such as 5,8, and "${text}" is not a score. Names go in --tier-names.`,
    );
  };
  const tiers = flags.tiers === undefined ? was?.tiers : listFrom(flags.tiers).map(cutFrom);
  const kept = tiers?.length === 0 ? undefined : was?.tierNames;
  const tierNames = flags.tierNames === undefined ? kept : listFrom(flags.tierNames);
  if (tierNames?.includes(''))
    throw usageError('--tier-names has an empty name. Give one for each tier, as in Low,Medium,High.');
  return { tiers: tiers?.length ? tiers : undefined, tierNames: tierNames?.length ? tierNames : undefined };
}

/** The threshold as it was given, or the cut that starts the tier which it names. */
export function tierStart(
  flags: TierFlags & { threshold?: string },
  was: BinaryMapping | null,
): string | undefined {
  const names = flags.tierNames === undefined ? was?.tierNames : listFrom(flags.tierNames);
  const cuts = flags.tiers === undefined ? was?.tiers?.map(String) : listFrom(flags.tiers);
  const tier = names && flags.threshold !== undefined ? placeAmong(names, flags.threshold) : -1;
  return tier > 0 && !Number.isFinite(Number(flags.threshold)) ? cuts?.at(tier - 1) : flags.threshold;
}
