import type { Diagnostics } from '../../../shared/results';
import { Random } from '../../stats/random';
import type { AuditInput } from '../input';
import type { Effort } from '../rules';
import type { Grouping } from '../slices';

/** Joint draws of every cell's outcomes. There are too many to keep, so they are drawn again for each reading, alike each time. */
export interface Posterior {
  /** For each grouping, then each of its parts: draws of how many of its rows are predicted rightly. */
  correct(groupings: readonly Grouping[]): Float64Array[][];
  /** The posterior mean of the chance that an unlabelled row of a cell is predicted rightly. */
  meanAccuracy(cell: number): number;
  /** Draws of the chance of the event in a cell, from an estimator that fits a curve to the score. */
  chanceOfEvent?: (cell: number, partition: number) => Float64Array;
  diagnostics?: Diagnostics;
}

export const CHAINS = 4;

const MOST_THINNING = 4;

/** It depends on the cells and never on the clock or on what is reported, so that a seed always gives the same figures. */
export function drawCount({ pool, rules }: AuditInput, effort: Effort): number {
  const { drawsPerChain, cellDraws } = rules.sampler[effort];
  if (pool.kind === 'classes') {
    const { fewest, ofAllCells } = rules.priors.classes.draws;
    return Math.min(CHAINS * drawsPerChain, Math.max(fewest, Math.floor(ofAllCells / pool.cells.length)));
  }
  let thinning = 1;
  while (thinning < MOST_THINNING && (pool.cells.length * CHAINS * drawsPerChain) / thinning > cellDraws)
    thinning *= 2;
  return (CHAINS * drawsPerChain) / thinning;
}

/** A stream is named for its use, so that nothing drawn for one figure moves another. */
export function streamFor(seed: number, ...names: readonly (string | number)[]): Random {
  return new Random(seed, ...Array.from(JSON.stringify(names), (letter) => letter.codePointAt(0) ?? 0));
}

export function emptyDraws({ rows }: Grouping, draws: number): Float64Array[] {
  const all = new Float64Array(rows.length * draws);
  return Array.from(rows, (_, part) => all.subarray(part * draws, (part + 1) * draws));
}

export function addScaled(out: Float64Array, base: Float64Array, factor: number, draws: Float64Array): void {
  for (let draw = 0; draw < out.length; draw++) out[draw] = base[draw] + factor * draws[draw];
}

/** Reads each grouping once. Asking for several at a time spares a pass over the cells for each. */
export function remembering(posterior: Posterior): Posterior {
  const read = new Map<string, Float64Array[]>();
  return {
    ...posterior,
    correct(groupings) {
      const missing = groupings.filter(({ key }) => !read.has(key));
      if (missing.length > 0)
        posterior.correct(missing).forEach((parts, index) => read.set(missing[index].key, parts));
      return groupings.map(({ key }) => read.get(key) ?? []);
    },
  };
}
