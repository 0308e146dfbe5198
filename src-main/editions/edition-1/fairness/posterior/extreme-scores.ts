import type { FairnessPool } from '../pool';

const NEAR_CERTAIN = 0.01;

/**
 * The share of scores within 0.01 of certainty, on whichever side of one half has the smaller share. Both ends must be
 * crowded, because an honest model of a rare event also puts most of its scores near 0.
 */
function extremeness({ score, cells }: FairnessPool): number {
  if (score?.scale !== 'probability') return 0;
  const rows = [0, 0];
  const extreme = [0, 0];
  for (const cell of cells) {
    const side = cell.probability < 0.5 ? 0 : 1;
    rows[side] += cell.rows;
    if (Math.abs(side - cell.probability) < NEAR_CERTAIN) extreme[side] += cell.rows;
  }
  return Math.min(...extreme.map((count, side) => count / Math.max(1, rows[side])));
}

export function hasExtremeScores(pool: FairnessPool): boolean {
  return extremeness(pool) > 0.4;
}

/** How far to discount what the scores claim: from 0, when up to a fifth are extreme, to 1 at four fifths. */
export function distrust(pool: FairnessPool): number {
  return Math.min(1, Math.max(0, (extremeness(pool) - 0.2) / 0.6));
}
