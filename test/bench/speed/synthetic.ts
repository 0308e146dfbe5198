import { logistic } from '../../../src-main/stats/elementary';
import { Random } from '../../../src-main/stats/random';
import { drawIndex } from '../../../src-main/stats/variates';
import type { BinaryRows } from '../../support/binary-cases';

export const LABELS = 1000;

/** From each attribute's shares of its groups. Every group moves both the scores and, a little, what they mean. */
export function syntheticRows(rows: number, shares: Record<string, number[]>): BinaryRows {
  const names = Object.keys(shares);
  const random = new Random(rows, names.length);
  const groups = names.map((name) => Array.from({ length: rows }, () => drawIndex(random, shares[name])));
  const shiftOf = (row: number): number =>
    groups.reduce((sum, group, i) => sum + (-1) ** i * Math.sin(2 * group[row]), 0);
  const logOdds = Array.from({ length: rows }, (_, row) => 0.4 * shiftOf(row) - 0.5 + 1.4 * random.normal());
  const outcomeOf = (x: number, row: number): number =>
    Number(random.uniform() < logistic(0.8 * x - 0.25 * shiftOf(row)));
  return {
    scores: logOdds.map(logistic),
    outcomes: logOdds.map((x, row) => (row < LABELS ? outcomeOf(x, row) : -1)),
    attributes: names.map((name, i) => ({ name, values: groups[i].map(String), reference: '0' })),
  };
}
