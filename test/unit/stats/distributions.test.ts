import jStat from 'jstat';
import { expect, it } from 'vitest';
import { logGamma, normalCdf, normalQuantile, solve } from '../../../src-main/stats/distributions';

it('matches the normal table, far into its tail', () => {
  expect(normalQuantile(0.975)).toBeCloseTo(1.959964, 6);
  expect(normalCdf(-3)).toBeCloseTo(0.001349898, 9);
  // scipy.stats.norm.cdf(-10)
  expect(normalCdf(-10) / 7.61985302416047e-24).toBeCloseTo(1, 11);
  for (let z = -8; z < 8; z += 0.037) expect(normalCdf(z)).toBeCloseTo(jStat.normal.cdf(z, 0, 1), 13);
  expect([-Infinity, 0, Infinity, NaN].map(normalCdf)).toEqual([0, 0.5, 1, NaN]);
});

it('inverts the normal distribution', () => {
  for (const p of [1e-300, 1e-12, 1e-4, 0.025, 0.3, 0.5, 0.8, 0.9999])
    expect(normalCdf(normalQuantile(p)) / p).toBeCloseTo(1, 9);
  expect([0, 1, NaN].map(normalQuantile)).toEqual([-Infinity, Infinity, NaN]);
});

it('gives the logarithm of the gamma function', () => {
  expect(logGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 12);
  for (let n = 1, factorial = 1; n < 40; factorial *= n++)
    expect(logGamma(n)).toBeCloseTo(Math.log(factorial), 12);
  for (const x of [1e-9, 0.01, 14.99, 15, 1234.5, 3e7])
    expect(logGamma(x) / jStat.gammaln(x)).toBeCloseTo(1, 9);
});

it('solves a rising function, and stops at an end that is already past the target', () => {
  expect(solve((x) => x ** 9, 0.5, 0, 2)).toBeCloseTo(0.5 ** (1 / 9), 8);
  expect([-1, 3].map((target) => solve((x) => x, target, 0, 2))).toEqual([0, 2]);
});
