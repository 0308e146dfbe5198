import { square } from '../../../stats/elementary';
import { accuracyPrior, diagonalPrior } from '../../estimators/classes/priors';
import { addCost, costsOf, emptyCostTally, nextCost, type CostRange } from '../../figures/cost-matrix';
import { drawBounded, type Bounded } from '../../figures/moments';
import type { AuditInput } from '../../input';
import { attributeOf, splitByBin } from '../../slices';
import { bestOfDraws, BetaParts, type BanditArms } from './arms';
import { highest, type Goal } from './goal';
import { LowestBetas } from './lowest-betas';

export function accuracyArms(input: AuditInput, { slicing, sign }: Goal): BanditArms {
  const parts = new BetaParts(input, slicing, accuracyPrior(input, slicing));
  // The most accurate are those with the lowest rate of mistakes.
  const lowest =
    sign < 0 ? new LowestBetas(parts.right, parts.wrong) : new LowestBetas(parts.wrong, parts.right);
  const values = new Float64Array(slicing.rows.length);
  return {
    estimate: parts.mean,
    priorWeight: (slice) => parts.priorWeight(slice),
    observe(cell, outcome) {
      parts.observe(cell, outcome);
      lowest.changed(slicing.partOfCell[cell]);
    },
    drawBest(open, count, random) {
      const drawn = lowest.draw(open, count, values, random);
      for (const slice of drawn) values[slice] = -values[slice];
      return highest(values, drawn, count);
    },
    bound: (slice, deviations) => sign * parts.mean[slice] + deviations * Math.sqrt(parts.variance(slice)),
  };
}

/** The estimate is the ECE at each bin's posterior mean. */
export function calibrationArms(input: AuditInput, { slicing }: Goal): BanditArms {
  const bins = splitByBin(input.pool, slicing);
  const parts = new BetaParts(input, bins, accuracyPrior(input, bins));
  const estimate = new Float64Array(slicing.rows.length);
  const deviation = new Float64Array(slicing.rows.length);
  const update = (slice: number): void => {
    let [ece, variance] = [0, 0];
    for (let part = bins.first[slice]; part < bins.first[slice + 1]; part++) {
      const share = bins.rows[part] / slicing.rows[slice];
      ece += share * Math.abs(parts.mean[part] - bins.confidence[part]);
      variance += share * share * parts.variance(part);
    }
    estimate[slice] = ece;
    deviation[slice] = Math.sqrt(variance);
  };
  estimate.forEach((_, slice) => update(slice));
  return {
    estimate,
    priorWeight: () => 1,
    observe(cell, outcome) {
      parts.observe(cell, outcome);
      update(slicing.partOfCell[cell]);
    },
    drawBest: bestOfDraws(slicing.rows.length, (slice, random) => {
      let sum = 0;
      for (let part = bins.first[slice]; part < bins.first[slice + 1]; part++) {
        sum += bins.rows[part] * Math.abs(parts.draw(part, random) - bins.confidence[part]);
      }
      return sum / slicing.rows[slice];
    }),
    bound: (slice, deviations) => estimate[slice] + deviations * deviation[slice],
  };
}

/** Each slice has one Dirichlet over its cases' costs, split into being right and the kinds of mistake. */
export function costArms(input: AuditInput, { slicing, question }: Goal): BanditArms {
  const { cells } = input.pool;
  const costs = costsOf(input);
  const prior = (attributeOf(question) === null ? diagonalPrior : accuracyPrior)(input, slicing);
  const parts = new BetaParts(input, slicing, prior);
  const ofRight = new Float64Array(slicing.rows.length);
  const ofMistake = slicing.names.map((): CostRange => ({
    mean: 0,
    meanSquare: 0,
    low: Infinity,
    high: -Infinity,
  }));
  cells.forEach(({ predicted, rows }, cell) => {
    const slice = slicing.partOfCell[cell];
    if (slice < 0) return;
    const [share, mistake, range] = [rows / slicing.rows[slice], costs.mistake[predicted], ofMistake[slice]];
    ofRight[slice] += share * costs.of(predicted, predicted);
    range.mean += share * mistake.mean;
    range.meanSquare += share * mistake.meanSquare;
    range.low = Math.min(range.low, mistake.low);
    range.high = Math.max(range.high, mistake.high);
  });
  const seen = slicing.names.map(emptyCostTally);
  const record = (cell: number, outcome: number, count: number): void => {
    const { predicted } = cells[cell];
    if (outcome !== predicted) addCost(seen[slicing.partOfCell[cell]], costs.of(outcome, predicted), count);
  };
  for (const { cell, outcome, count } of input.labels) record(cell, outcome, count);

  const estimate = new Float64Array(slicing.rows.length);
  const update = (slice: number): Bounded => {
    const { mean, meanSquare, low, high } = nextCost(ofMistake[slice], prior.wrong[slice], seen[slice]);
    estimate[slice] = mean + parts.mean[slice] * (ofRight[slice] - mean);
    return { mean, variance: Math.max(0, meanSquare - mean * mean) / (parts.wrong[slice] + 1), low, high };
  };
  const mistakeCost = slicing.names.map((_, slice) => update(slice));
  return {
    estimate,
    priorWeight: (slice) => parts.priorWeight(slice),
    observe(cell, outcome) {
      parts.observe(cell, outcome);
      record(cell, outcome, 1);
      mistakeCost[slicing.partOfCell[cell]] = update(slicing.partOfCell[cell]);
    },
    drawBest: bestOfDraws(slicing.rows.length, (slice, random) => {
      const accuracy = parts.draw(slice, random);
      return accuracy * ofRight[slice] + (1 - accuracy) * drawBounded(random, mistakeCost[slice]);
    }),
    bound(slice, deviations) {
      const { mean, variance } = mistakeCost[slice];
      const ofAccuracy = parts.variance(slice);
      const spread =
        ofAccuracy * square(mean - ofRight[slice]) + variance * (ofAccuracy + square(1 - parts.mean[slice]));
      return estimate[slice] + deviations * Math.sqrt(spread);
    },
  };
}
