import type { SettingsInput } from '../../../shared/settings';
import { Random } from '../../stats/random';
import { drawIndex } from '../../stats/variates';

export interface Recipe {
  name: string;
  rows: number;
  seed: number;
  /** Values never hold a comma or a quote. `outcome` goes in the answer key, which the labeller is not shown. */
  drawRow(random: Random, serial: string): { cells: Record<string, string | number>; outcome: string };
  settings: SettingsInput;
}

export function drawName<Name extends string>(random: Random, shares: Record<Name, number>): Name {
  return (Object.keys(shares) as Name[])[drawIndex(random, Object.values<number>(shares))];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export const ANSWER_KEY = 'answer_key';

export function sampleCsv(recipe: Recipe): string {
  const random = new Random(recipe.seed);
  const rows = Array.from({ length: recipe.rows }, (_, row) => {
    const { cells, outcome } = recipe.drawRow(random, String(row + 1).padStart(5, '0'));
    return { ...cells, [ANSWER_KEY]: outcome };
  });
  return [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))]
    .map((cells) => `${cells.join(',')}\n`)
    .join('');
}
