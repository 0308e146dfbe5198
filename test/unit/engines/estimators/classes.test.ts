import { describe, expect, it } from 'vitest';
import { classPosterior } from '../../../../src-main/engines/estimators/classes/posterior';
import { Trend } from '../../../../src-main/engines/estimators/classes/trend';
import { countByCell } from '../../../../src-main/engines/input';
import { logistic, logit } from '../../../../src-main/stats/elementary';
import { Random } from '../../../../src-main/stats/random';
import { mean, variance } from '../../../../src-main/stats/summaries';
import { classCases, classInput, rowsOf, syntheticClassCases } from '../../../support/class-cases';

function expectedRates(input) {
  const posterior = classPosterior(input, 'full');
  return input.pool.cells.map((_, cell) => posterior.meanAccuracy(cell));
}

describe('the trend', () => {
  const input = classInput(classCases([...rowsOf('a', 0.9, { a: 1 }), ...rowsOf('b', 0.6, { b: 1 })]));
  const [weight, pull] = [3, 2];
  const stepped = (random) => {
    const trend = new Trend(input);
    const equations = trend.startStep();
    equations.add(trend.terms, 0, weight, pull);
    trend.takeStep(equations, random);
    return trend;
  };
  // One Normal observation of the first cell's log odds, whose prior variance is the sum over the three terms.
  const [own, other] = input.pool.cells.map(({ confidence }) => logit(confidence));
  const prior = 1.5 ** 2 + (0.7 * own) ** 2 + ((0.35 * (own - other)) / 2) ** 2;
  const posterior = 1 / (1 / prior + weight);

  it('moves to the conjugate posterior', () => {
    expect(stepped(null).logOdds(0)).toBeCloseTo(own + pull * posterior, 12);
    expect(stepped(null).variance(0)).toBeCloseTo(posterior, 12);
  });

  it('draws from it', () => {
    const random = new Random(1);
    const draws = Array.from({ length: 4000 }, () => stepped(random).logOdds(0));
    expect(Math.abs(mean(draws) - stepped(null).logOdds(0))).toBeLessThan(0.03);
    expect(Math.abs(variance(draws) / posterior - 1)).toBeLessThan(0.08);
  });
});

describe('the learned model', () => {
  const logOdds = (stated, predicted, group) => 0.6 * stated - Number(predicted === 2) + 0.5 * group;
  const cases = syntheticClassCases({ classes: 6, rows: 30_000, logOdds });

  it('starts from the stated confidence, or from a half under the uniform prior', () => {
    const ratesUnder = (prior) => {
      const input = classInput(cases, { keep: () => false, options: { prior } });
      return expectedRates(input);
    };
    const stated = ratesUnder('informative');
    classInput(cases).pool.cells.forEach(({ confidence }, cell) =>
      expect(stated[cell]).toBeCloseTo(confidence, 3),
    );
    expect(new Set(ratesUnder('uniform'))).toEqual(new Set([0.5]));
  });

  it('recovers a slope, a class and a group that the confidence hides', () => {
    const input = classInput(cases);
    const tally = countByCell(input);
    const { cells } = input.pool;
    const errorOf = (rates) =>
      cells.reduce(
        (sum, { confidence, predicted, profile, rows }, cell) =>
          sum + rows * Math.abs(rates[cell] - logistic(logOdds(logit(confidence), predicted, profile))),
        0,
      );
    const error = errorOf(expectedRates(input));
    expect(error).toBeLessThan(errorOf(cells.map(({ rows }, cell) => tally.correct[cell] / rows)));
    expect(error).toBeLessThan(errorOf(cells.map(({ confidence }) => confidence)) / 3);
  });
});
