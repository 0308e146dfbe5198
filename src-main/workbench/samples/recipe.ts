import type { SettingsInput } from '../../../shared/settings';
import type { Random } from '../../stats/random';
import { drawIndex } from '../../stats/variates';

export interface Recipe {
  name: string;
  rows: number;
  seed: number;
  /** Values never hold a comma or a quote. `outcome` goes in the answer key, which the labeller is not shown. */
  drawRow(random: Random, number: number): { cells: Record<string, string | number>; outcome: string };
  settings: SettingsInput;
}

export function drawName<Name extends string>(random: Random, shares: Record<Name, number>): Name {
  return (Object.keys(shares) as Name[])[drawIndex(random, Object.values<number>(shares))];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
