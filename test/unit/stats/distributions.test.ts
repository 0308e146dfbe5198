import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { betaCdf, betaQuantile, normalCdf, normalQuantile } from '../../../src-main/stats/distributions';
import { exp } from '../../../src-main/stats/exp';

/** For whole shapes, P(Beta(a, b) < x) = P(Binomial(a + b - 1, x) >= a). Masses are built outwards from the mode. */
function binomialTail(x, a, b) {
  const n = a + b - 1;
  const mode = Math.floor(n * x);
  const masses = new Float64Array(n + 1);
  masses[mode] = 1;
  for (let k = mode; k < n; k++) masses[k + 1] = (masses[k] * (n - k) * x) / ((k + 1) * (1 - x));
  for (let k = mode; k > 0; k--) masses[k - 1] = (masses[k] * k * (1 - x)) / ((n - k + 1) * x);
  const sum = (values) => values.reduce((total, mass) => total + mass, 0);
  return sum(masses.subarray(a)) / sum(masses);
}

describe('distribution functions', () => {
  it.each([
    [1, 1],
    [3, 8],
    [400, 900],
    [4999, 4999],
    [5000, 20_000],
    [300_000, 700_000],
    [4, 1_000_000],
  ])('gives the quantiles of Beta(%d, %d) that the binomial sum does', (a, b) => {
    for (const p of [0.025, 0.5, 0.975]) {
      const x = betaQuantile(p, a, b);
      expect(binomialTail(x, a, b)).toBeCloseTo(p, 4);
      expect(betaCdf(x, a, b)).toBeCloseTo(p, 4);
    }
  });

  it('matches the closed forms of Beta(1/2, 1/2) and Beta(a, 1)', () => {
    expect(betaQuantile(0.025, 0.5, 0.5)).toBeCloseTo(Math.sin(0.0125 * Math.PI) ** 2, 8);
    expect(betaQuantile(0.5, 0.1, 1)).toBeCloseTo(0.5 ** 10, 8);
  });

  it('matches the normal table', () => {
    expect(normalQuantile(0.975)).toBeCloseTo(1.959964, 6);
    expect(normalCdf(-3)).toBeCloseTo(0.001349898, 9);
  });
});

describe('exp', () => {
  it('agrees with Math.exp to fifteen digits', () => {
    const error = (x) => Math.abs(exp(x) / Math.exp(x) - 1);
    let worst = 0;
    for (let x = -17; x < 17; x += 0.00037) worst = Math.max(worst, error(x));
    expect(worst).toBeLessThan(1e-15);
    fc.assert(
      fc.property(fc.double({ min: -700, max: 700, noNaN: true }), (x) => error(x) < 1e-15),
      { seed: 1 },
    );
    expect([NaN, -Infinity, Infinity, 0].map(exp)).toEqual([NaN, 0, Infinity, 1]);
  });
});
