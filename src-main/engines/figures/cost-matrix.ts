import { EvenhandError } from '../../../shared/errors';
import { quotedList } from '../../../shared/presentation/file-text';
import type { CostMatrix } from '../../../shared/settings';
import { square } from '../../stats/elementary';
import { mistakePrior } from '../estimators/classes/priors';
import type { AuditInput } from '../input';

/** What one kind of case may cost: the mean, the mean square and the range. */
export interface CostRange {
  mean: number;
  meanSquare: number;
  low: number;
  high: number;
}

export interface Costs {
  of: (truth: number, predicted: number) => number;
  /** By predicted class, under the prior. */
  mistake: CostRange[];
}

export function fixedCost(cost: number): CostRange {
  return { mean: cost, meanSquare: cost * cost, low: cost, high: cost };
}

/** Each class's place in the matrix. */
function matchClasses({ classes: named, values }: CostMatrix, classes: readonly string[]): number[] {
  const refuse = (message: string): EvenhandError =>
    new EvenhandError('bad-request', message, { setting: 'costs' });
  if (values.length !== named.length || values.some((row) => row.length !== named.length)) {
    throw refuse(`The cost matrix names ${named.length} classes, so give it that many rows and columns.`);
  }
  const placeOf = new Map(named.map((name, place) => [name, place]));
  const repeated = named.filter((name, place) => placeOf.get(name) !== place);
  if (repeated.length > 0)
    throw refuse(`The cost matrix repeats ${quotedList(repeated)}. Name each class once.`);
  const known = new Set(classes);
  const unknown = named.filter((name) => !known.has(name));
  if (unknown.length > 0) {
    throw refuse(
      `The cost matrix names ${quotedList(unknown)}, which the file does not have. Correct the spelling or remove the row and column. The classes are ${quotedList(classes)}.`,
    );
  }
  const missing = classes.filter((name) => !placeOf.has(name));
  if (missing.length > 0) {
    throw refuse(`The cost matrix leaves out ${quotedList(missing)}. Give every class a row and a column.`);
  }
  return classes.map((name) => placeOf.get(name) ?? 0);
}

export function costsOf(input: Pick<AuditInput, 'pool' | 'assessment'>): Costs {
  const { classes } = input.pool;
  const matrix = input.assessment.costs;
  if (!matrix)
    return {
      of: (truth, predicted) => Number(truth !== predicted),
      mistake: classes.map(() => fixedCost(1)),
    };
  const place = matchClasses(matrix, classes);
  const of = (truth: number, predicted: number): number => matrix.values[place[truth]][place[predicted]];
  if (classes.length === 1) return { of, mistake: [fixedCost(of(0, 0))] };

  // Row by row, since a million entries read by column would miss the cache at every step.
  const sum = new Float64Array(classes.length);
  const squares = new Float64Array(classes.length);
  const low = new Float64Array(classes.length).fill(Infinity);
  const high = new Float64Array(classes.length).fill(-Infinity);
  for (let truth = 0; truth < classes.length; truth++) {
    const row = matrix.values[place[truth]];
    for (let predicted = 0; predicted < classes.length; predicted++) {
      if (predicted === truth) continue;
      const cost = row[place[predicted]];
      sum[predicted] += cost;
      squares[predicted] += cost * cost;
      if (cost < low[predicted]) low[predicted] = cost;
      if (cost > high[predicted]) high[predicted] = cost;
    }
  }
  const mistake = classes.map((_, predicted): CostRange => {
    const { base, extra } = mistakePrior(input, predicted);
    let [mean, meanSquare] = [base * sum[predicted], base * squares[predicted]];
    for (const [truth, share] of extra) {
      mean += share * of(truth, predicted);
      meanSquare += share * square(of(truth, predicted));
    }
    return { mean, meanSquare, low: low[predicted], high: high[predicted] };
  });
  return { of, mistake };
}

/** Moves the mean, as far as the range allows. The variance keeps its share of the most that the mean leaves room for. */
export function shiftCost(range: CostRange, shift: number): CostRange {
  const { low, high } = range;
  const mean = Math.min(high, Math.max(low, range.mean + shift));
  const roomAt = (centre: number): number => (centre - low) * (high - centre);
  const filled = roomAt(range.mean) > 0 ? (range.meanSquare - square(range.mean)) / roomAt(range.mean) : 0;
  const variance = Math.min(1, Math.max(0, filled)) * roomAt(mean);
  return { mean, meanSquare: variance + mean * mean, low, high };
}

/** The costs of some labelled cases. */
export interface CostTally {
  count: number;
  sum: number;
  squares: number;
}

export function emptyCostTally(): CostTally {
  return { count: 0, sum: 0, squares: 0 };
}

export function addCost(tally: CostTally, cost: number, count: number): void {
  tally.count += count;
  tally.sum += count * cost;
  tally.squares += count * cost * cost;
}

/** What one more such case may cost, under a Dirichlet prior that weighs as much as `weight` cases. */
export function nextCost(prior: CostRange, weight: number, seen: CostTally): CostRange {
  const total = weight + seen.count;
  return {
    mean: (weight * prior.mean + seen.sum) / total,
    meanSquare: (weight * prior.meanSquare + seen.squares) / total,
    low: prior.low,
    high: prior.high,
  };
}

/** By predicted class: the labelled mistakes' costs. */
export function tallyMistakeCosts({ pool, labels }: AuditInput, costs: Costs): CostTally[] {
  const tallies = pool.classes.map(emptyCostTally);
  for (const { cell, outcome, count } of labels) {
    const { predicted } = pool.cells[cell];
    if (outcome !== predicted) addCost(tallies[predicted], costs.of(outcome, predicted), count);
  }
  return tallies;
}

/** How much dearer the labelled cases were, on average, than their priors expected. */
export function costSurprise(priors: readonly CostRange[], seen: readonly CostTally[]): number {
  let [excess, count] = [0, 1];
  seen.forEach((tally, index) => {
    excess += tally.sum - tally.count * priors[index].mean;
    count += tally.count;
  });
  return excess / count;
}
