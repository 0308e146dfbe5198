import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  histogramOf,
  quantile,
  regionsOf,
  summarise,
  variance,
  verdictOf,
} from '../../../src-main/stats/summaries';

describe('summaries of draws', () => {
  it('interpolates quantiles as type 7', () => {
    expect([0, 0.1, 0.5, 1].map((p) => quantile([1, 2, 4, 8], p))).toEqual([1, 1.3, 3, 8]);
    expect(variance([1, 2, 4, 9])).toBeCloseTo(38 / 3, 12);
  });

  it('finds the interval that sorting would, ties and infinities included, and leaves the draws alone', () => {
    const value = fc.oneof(
      fc.integer({ min: 0, max: 3 }),
      fc.double({ min: -1, max: 1, noNaN: true }).map((x) => x + 0),
      fc.constant(Infinity),
    );
    fc.assert(
      fc.property(
        fc.array(value, { minLength: 1, maxLength: 300, size: 'max' }),
        fc.constantFrom(0.5, 0.95, 0.999),
        (values, level) => {
          const draws = Float64Array.from(values);
          const sorted = draws.toSorted();
          expect(summarise(draws, level)).toMatchObject({
            lower: quantile(sorted, (1 - level) / 2),
            upper: quantile(sorted, (1 + level) / 2),
          });
          expect([...draws]).toEqual(values);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('gives exactly the value of draws that are all alike', () => {
    expect(summarise(new Float64Array(4000).fill(0.1), 0.95)).toEqual({ mean: 0.1, lower: 0.1, upper: 0.1 });
    expect(histogramOf([2, 2])).toEqual({ from: 2, to: 2, shares: [1] });
  });

  it('counts a gap of exactly the tolerance as within it', () => {
    const regions = regionsOf([0.55 - 0.5, 0.5 - 0.55, 0.06, -0.2], 0.05);
    expect(regions).toEqual({ pBelow: 0.25, pWithin: 0.5, pAbove: 0.25 });
    expect([verdictOf(regions, 0.95), verdictOf(regions, 0.5)]).toEqual(['inconclusive', 'within']);
    expect(verdictOf({ pBelow: 0.95, pWithin: 0.05, pAbove: 0 }, 0.95)).toBe('gap');
  });
});
