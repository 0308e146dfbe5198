import { countBelow, mean } from '../../stats/summaries';

/** Figures that are equal but for rounding count as tied. */
export const TIE = 1e-10;

/** Whole numbers, so that ties cannot form a chain whose ends differ. */
function inSteps(value: number): number {
  return Math.round(value / TIE);
}

interface Standing {
  /** In each draw, where 1 is the lowest, or worst, and those tied share the middle of their places. */
  ranks: Float64Array;
  pWorst: number;
  pAmongWorst: number;
  pBest: number;
}

/** Those tied share their chances equally, so that the chances of being among the lowest `top` sum to `top`. */
export function standings(draws: readonly Float64Array[], top: number): Standing[] {
  const count = draws[0].length;
  const all = draws.map(() => ({ ranks: new Float64Array(count), pWorst: 0, pAmongWorst: 0, pBest: 0 }));
  const sorted = new Float64Array(draws.length);
  for (let draw = 0; draw < count; draw++) {
    for (let slice = 0; slice < draws.length; slice++) sorted[slice] = inSteps(draws[slice][draw]);
    sorted.sort();
    for (let slice = 0; slice < draws.length; slice++) {
      const value = inSteps(draws[slice][draw]);
      const below = countBelow(sorted, value);
      const isTied = below + 1 < sorted.length && sorted[below + 1] === value;
      const tied = isTied ? countBelow(sorted, value + 1) - below : 1;
      const standing = all[slice];
      standing.ranks[draw] = below + (tied + 1) / 2;
      if (below === 0) standing.pWorst += 1 / tied;
      if (below < top) standing.pAmongWorst += Math.min(1, (top - below) / tied);
      if (below + tied === sorted.length) standing.pBest += 1 / tied;
    }
  }
  return all.map(({ ranks, pWorst, pAmongWorst, pBest }) => ({
    ranks,
    pWorst: pWorst / count,
    pAmongWorst: pAmongWorst / count,
    pBest: pBest / count,
  }));
}

/** The chance that the lowest are exactly `chosen`. As in `standings`, every way of breaking a tie is equally likely. */
export function chanceLowest(draws: readonly Float64Array[], chosen: ReadonlySet<number>): number {
  const count = draws[0].length;
  const cut = new Float64Array(count).fill(-Infinity);
  const tied = new Int32Array(count);
  for (const slice of chosen) {
    draws[slice].forEach((value, draw) => {
      if (inSteps(value) > cut[draw]) [cut[draw], tied[draw]] = [inSteps(value), 0];
      if (inSteps(value) === cut[draw]) tied[draw]++;
    });
  }
  const places = tied.slice();
  const chances = new Float64Array(count).fill(1);
  draws.forEach((values, slice) => {
    if (chosen.has(slice)) return;
    for (let draw = 0; draw < count; draw++) {
      const value = inSteps(values[draw]);
      if (value < cut[draw]) chances[draw] = 0;
      // Builds up 1 / C(tied, places), one rival at a time.
      else if (value === cut[draw]) chances[draw] *= 1 - places[draw] / ++tied[draw];
    }
  });
  return mean(chances);
}

/** Of the slices whose figure is `known`: those level with the highest chosen one, if any of them is not chosen. */
export function tiedAtCut(
  draws: readonly Float64Array[],
  chosen: ReadonlySet<number>,
  known: readonly number[],
): number[] {
  const figure = (slice: number): number => inSteps(draws[slice][0]);
  const cut = Math.max(...known.filter((slice) => chosen.has(slice)).map(figure));
  const level = known.filter((slice) => figure(slice) === cut);
  return level.every((slice) => chosen.has(slice)) ? [] : level;
}
