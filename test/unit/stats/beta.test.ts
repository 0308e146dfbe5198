import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { Beta } from '../../../src-main/stats/beta';
import { Random } from '../../../src-main/stats/random';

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

describe('a Beta distribution', () => {
  it.each([
    [1, 1],
    [3, 8],
    [400, 900],
    [4999, 4999],
    [5000, 20_000],
    [300_000, 700_000],
    [4, 1_000_000],
  ])('has the quantiles for shapes %d and %d that the binomial sum gives', (a, b) => {
    const beta = new Beta(a, b);
    for (const p of [0.025, 0.5, 0.975]) {
      const x = beta.quantile(p);
      expect(binomialTail(x, a, b)).toBeCloseTo(p, 5);
      expect(beta.cdf(x)).toBeCloseTo(p, 7);
    }
  });

  it('matches the closed forms of Beta(1/2, 1/2) and Beta(a, 1)', () => {
    expect(new Beta(0.5, 0.5).quantile(0.025)).toBeCloseTo(Math.sin(0.0125 * Math.PI) ** 2, 8);
    expect(new Beta(0.1, 1).quantile(0.5)).toBeCloseTo(0.5 ** 10, 8);
  });

  const SHAPES = [0.5, 1.5, 2.5, 10.5, 300.5];

  it("agrees with jstat's distribution function, far into both tails", () => {
    for (const [a, b] of SHAPES.flatMap((a) => SHAPES.map((b) => [a, b]))) {
      const beta = new Beta(a, b);
      for (const p of [0.0005, 0.025, 0.3, 0.5, 0.975, 0.9995])
        expect(jStat.beta.cdf(beta.quantile(p), a, b)).toBeCloseTo(p, 5);
      expect([-1, 0, 1, 2].map((x) => beta.cdf(x))).toEqual([0, 0, 1, 1]);
    }
  });

  it('reaches a count of none in thirty million', () => {
    // Such a Beta is a Gamma over its second shape, and twice a Gamma(1/2) is a squared normal.
    expect(new Beta(0.5, 3e7).quantile(0.95) * 2 * 3e7).toBeCloseTo(1.959964 ** 2, 3);
  });
});

describe('the difference of two', () => {
  it('is triangular for two uniforms', () => {
    expect(new Beta(1, 1).minus(new Beta(1, 1), 0.95, 0.1)).toEqual({
      mean: 0,
      lower: expect.closeTo(Math.sqrt(0.05) - 1, 4),
      upper: expect.closeTo(1 - Math.sqrt(0.05), 4),
      pBelow: expect.closeTo(0.405, 4),
      pWithin: expect.closeTo(0.19, 4),
      pAbove: expect.closeTo(0.405, 4),
    });
  });

  it.each([
    [805.5, 990.5, 349.5, 1139.5],
    [2.5, 21.5, 349.5, 1139.5],
    [349.5, 1139.5, 0.5, 3.5],
    [0.5, 20.5, 0.5, 30.5],
    [6.5, 0.5, 0.5, 2.5],
    [1.5, 0.5, 1.5, 0.5],
    [0.5, 40.5, 3.5, 60.5],
  ])('is what jstat gives for Beta(%d, %d) minus Beta(%d, %d)', (a, b, c, d) => {
    const others = Array.from({ length: 4000 }, (_, step) => jStat.beta.inv((step + 0.5) / 4000, c, d));
    const below = (gap) => jStat.mean(others.map((other) => jStat.beta.cdf(other + gap, a, b)));
    const { lower, upper, pBelow, pAbove } = new Beta(a, b).minus(new Beta(c, d), 0.95, 0.05);
    expect([below(lower), below(upper), below(-0.05), 1 - below(0.05)]).toEqual(
      [0.025, 0.975, pBelow, pAbove].map((p) => expect.closeTo(p, 3)),
    );
  });
});

it.each([
  [0.5, 0.5],
  [0.5, 40.5],
  [8.5, 2.5],
  [805.5, 990.5],
])('draws the even quantiles of Beta(%d, %d), in an order unrelated to another stream’s', (a, b) => {
  const [one, other] = [1, 2].map((seed) => new Beta(a, b).draws(new Random(seed), 4000));
  const strays = one
    .toSorted()
    .map((draw, rank) => Math.abs(jStat.beta.cdf(draw, a, b) - (rank + 0.5) / 4000));
  // Independent draws stray forty times as far.
  expect(Math.max(...strays)).toBeLessThan(3e-4);
  expect(Math.abs(jStat.corrcoeff([...one], [...other]))).toBeLessThan(3.3 / Math.sqrt(4000));
});
