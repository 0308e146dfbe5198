import { exp, log, square } from '../../../stats/elementary';
import type { AuditInput } from '../../input';
import type { Cell, Pool } from '../../pool';
import type { Partition } from '../../population';

/** One way of sorting cells into levels, each with its own effect on the log odds of being right. */
export interface Factor {
  levelOfCell: Int32Array;
  effect: Float64Array;
  /** The prior scale of the effects' standard deviation. */
  scale: number;
  /** The effects' variance, as learned so far. */
  spread: number;
}

/** The effects are Student-t, so that one class far from the rest is believed. */
const DEGREES_OF_FREEDOM = 4;
const DEVIATIONS = [0.04, 0.07, 0.12, 0.2, 0.33, 0.55, 0.9, 1.5];

function factorOf(pool: Pool, scale: number, levelOf: (cell: Cell, index: number) => number): Factor {
  const levelOfCell = new Int32Array(pool.cells.length);
  let levels = 0;
  for (let cell = 0; cell < levelOfCell.length; cell++) {
    levelOfCell[cell] = levelOf(pool.cells[cell], cell);
    levels = Math.max(levels, levelOfCell[cell] + 1);
  }
  return { levelOfCell, effect: new Float64Array(levels), scale, spread: scale * scale };
}

/** The partition that a strategy asks about comes `first`, or else the classes. No other intersection is modelled. */
export function factorsOf({ pool, rules }: AuditInput, first: number | null): Factor[] {
  const { mainScale, interactionScale } = rules.priors.classes;
  const classes = factorOf(pool, mainScale, (cell) => cell.predicted);
  const factorOfGroups = ({ parts, groupOfProfile }: Partition): Factor =>
    factorOf(pool, parts.length > 1 ? interactionScale : mainScale, (cell) => groupOfProfile[cell.profile]);
  const { partitions } = pool.population;
  const attributes = partitions.filter(({ parts }) => parts.length === 1);
  const leading = first === null ? [] : [factorOfGroups(partitions[first])];
  const groups = attributes.filter((_, index) => index !== first).map(factorOfGroups);
  const { confidenceCuts } = rules.binning;
  const bands = factorOf(
    pool,
    interactionScale,
    ({ bin, confidence }) => bin + confidenceCuts.filter((cut) => confidence > cut).length,
  );
  // Numbers only the pairs that occur.
  const crossWithClass = ({ levelOfCell }: Factor): Factor => {
    const pairs = new Map<number, number>();
    return factorOf(pool, interactionScale, ({ predicted }, cell) => {
      const key = levelOfCell[cell] * pool.classes.length + predicted;
      return pairs.get(key) ?? pairs.set(key, pairs.size).size - 1;
    });
  };
  // With one profile, a class's band is a cell, and cells have noise of their own.
  const crossed = pool.population.profiles > 1 ? [...leading, ...groups, bands].map(crossWithClass) : [];
  const profiles = attributes.length > 1 ? [factorOf(pool, interactionScale, (cell) => cell.profile)] : [];
  return [...leading, classes, ...groups, bands, ...crossed, ...profiles];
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
      misfit -= square(deviation * evidence) / inflation;
      // One logarithm for many levels.
      size *= inflation;
      if (size > 1e200) [logSize, size] = [logSize + log(size), 1];
    }
    const prior = deviation / square(1 + square(deviation / factor.scale) / 3);
    return log(prior) - (misfit + logSize + log(size)) / 2;
  });
  const peak = Math.max(...logWeights);
  let [total, variance] = [0, 0];
  logWeights.forEach((logWeight, index) => {
    total += exp(logWeight - peak);
    variance += exp(logWeight - peak) * square(DEVIATIONS[index]);
  });
  return variance / total;
}
