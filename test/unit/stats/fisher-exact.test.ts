import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fisherExact } from '../../../src-main/stats/fisher-exact';

describe("Fisher's exact test", () => {
  // scipy.stats.fisher_exact, SciPy 1.10.1
  it.each([
    [8, 10, 1, 6, 0.034965034965034975],
    [40, 100, 50, 100, 0.20070760013598074],
    [0, 5, 5, 5, 0.007936507936507938],
    [3, 6, 3, 6, 1],
    [0, 2, 0, 9, 1],
    [1, 1, 0, 1, 1],
    [6, 18, 1600, 2454, 0.010500110793247544],
    [1522, 3696, 1600, 2454, 9.82866843275561e-77],
    [409_000, 1e6, 1_230_000, 3e6, 0.0782428306677847],
    [2_001_000, 4e6, 3e6, 6e6, 0.43895965924455543],
    [12, 5e6, 30, 5e6, 0.007915769107464471],
  ])('agrees with SciPy on %i of %i against %i of %i', (hits, size, otherHits, otherSize, expected) => {
    expect(fisherExact(hits, size, otherHits, otherSize) / expected).toBeCloseTo(1, 7);
  });

  it('gives 0 where the value is too small to hold', () => {
    expect(fisherExact(1e6, 5e6, 4e6, 5e6)).toBe(0);
  });

  it('does not depend on which group or which outcome comes first', () => {
    const count = fc.nat(60);
    fc.assert(
      fc.property(count, count, count, count, (a, b, c, d) => {
        const p = fisherExact(a, a + b, c, c + d);
        expect(fisherExact(c, c + d, a, a + b) / p).toBeCloseTo(1, 9);
        expect(fisherExact(b, a + b, d, c + d) / p).toBeCloseTo(1, 9);
      }),
      { seed: 1 },
    );
  });
});
