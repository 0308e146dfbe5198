import type { Random } from '../../stats/random';

export interface Choice {
  /** The case to label is a uniformly random available one from this cell. */
  cell: number;
  origin: 'random' | 'chosen';
}

/**
 * A labelling strategy, for the live queue and the simulator alike. It is made from the labels so far and the
 * number of available cases in each cell, and keeps its own count of those from then on.
 */
export interface Selector {
  /** Takes one available case out of play, whose outcome may come much later or never. Null when none is left. */
  choose(random: Random): Choice | null;
  observe(cell: number, outcome: number): void;
}
