import type { ClassCell, ClassPool } from '../pool';

/** One way of sorting cells into levels, each with its own effect on the log odds of being right. */
export interface Factor {
  levelOfCell: Int32Array;
  effect: Float64Array;
  /** The prior scale of the effects' standard deviation. */
  scale: number;
  /** The effects' variance, as learned so far. */
  spread: number;
}

const MAIN_SCALE = 0.4;
const INTERACTION_SCALE = 0.25;
/** The effects are Student-t, so that one class far from the rest is believed. */
const DEGREES_OF_FREEDOM = 4;
const DEVIATIONS = [0.04, 0.07, 0.12, 0.2, 0.33, 0.55, 0.9, 1.5];

function factorOf(pool: ClassPool, scale: number, levelOf: (cell: ClassCell) => number): Factor {
  const levelOfCell = new Int32Array(pool.cells.length);
  let levels = 0;
  for (let cell = 0; cell < levelOfCell.length; cell++) {
    levelOfCell[cell] = levelOf(pool.cells[cell]);
    levels = Math.max(levels, levelOfCell[cell] + 1);
  }
  return { levelOfCell, effect: new Float64Array(levels), scale, spread: scale * scale };
}

/** Numbers only the pairs that occur. Cells come class by class, so the numbers of one class can be forgotten at the next. */
function crossWithClass(pool: ClassPool, { levelOfCell, effect }: Factor): Factor {
  const owner = new Int32Array(effect.length).fill(-1);
  const pair = new Int32Array(effect.length);
  let [pairs, cell] = [0, 0];
  return factorOf(pool, INTERACTION_SCALE, ({ predicted }) => {
    const level = levelOfCell[cell++];
    if (owner[level] !== predicted) {
      owner[level] = predicted;
      pair[level] = pairs++;
    }
    return pair[level];
  });
}

/** The classes come first, then the population's partitions in order. */
export function factorsOf(pool: ClassPool): Factor[] {
  const classes = factorOf(pool, MAIN_SCALE, (cell) => cell.predicted);
  const groups = pool.population.partitions.map(({ parts, groupOfProfile }) =>
    factorOf(pool, parts.length > 1 ? INTERACTION_SCALE : MAIN_SCALE, (cell) => groupOfProfile[cell.profile]),
  );
  const bands = factorOf(pool, INTERACTION_SCALE, (cell) => cell.band);
  // With one profile, a class's band is a cell, and cells have noise of their own.
  const crossed = pool.population.profiles > 1 ? [...groups, bands] : [];
  return [classes, ...groups, bands, ...crossed.map((factor) => crossWithClass(pool, factor))];
}

/** The Normal that stands in for the Student-t prior near this effect. */
export function effectPrecision(spread: number, effect: number): number {
  return 1 / (spread + (effect * effect) / DEGREES_OF_FREEDOM);
}

/**
 * The posterior mean of the effects' variance, on a grid, under a half Student-t prior with 3 degrees of freedom.
 * A level's labels read as one Normal observation of its effect, with precision `information`.
 */
export function learnSpread(factor: Factor, information: Float64Array, score: Float64Array): number {
  const logWeights = DEVIATIONS.map((deviation) => {
    let [misfit, logSize, size] = [0, 0, 1];
    for (let level = 0; level < information.length; level++) {
      const precision = information[level];
      if (precision === 0) continue;
      const inflation = 1 + deviation * deviation * precision;
      const evidence = precision * factor.effect[level] + score[level];
      misfit -= (deviation * evidence) ** 2 / inflation;
      // One logarithm for many levels.
      size *= inflation;
      if (size > 1e200) [logSize, size] = [logSize + Math.log(size), 1];
    }
    const prior = deviation / (1 + (deviation / factor.scale) ** 2 / 3) ** 2;
    return Math.log(prior) - (misfit + logSize + Math.log(size)) / 2;
  });
  const peak = Math.max(...logWeights);
  let [total, variance] = [0, 0];
  logWeights.forEach((logWeight, index) => {
    total += Math.exp(logWeight - peak);
    variance += Math.exp(logWeight - peak) * DEVIATIONS[index] ** 2;
  });
  return variance / total;
}
