import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';
import { drawBeta, drawBinomial, drawGamma, drawIndex } from '../../../src-main/stats/variates';

const DRAWS = 50_000;
/** Kolmogorov's distance that a true sample passes once in a thousand. */
const CHANCE_DISTANCE = 1.95 / Math.sqrt(DRAWS);

function sample(draw, seed = 1) {
  const random = new Random(seed);
  return Float64Array.from({ length: DRAWS }, () => draw(random));
}

function distanceFrom(cdf, draws) {
  const sorted = draws.toSorted();
  let distance = 0;
  // Only at the last of equal values, so that it serves for counts too.
  sorted.forEach((x, i) => {
    if (x !== sorted[i + 1]) distance = Math.max(distance, Math.abs(cdf(x) - (i + 1) / DRAWS));
  });
  return distance;
}

describe('the generator', () => {
  it('gives the reference sequence of xoshiro128** from the state 1, 2, 3, 4', () => {
    const random = new Random(0);
    random.state.set([1, 2, 3, 4]);
    const words = Array.from({ length: 6 }, () => random.uniform() * 2 ** 32 - 0.5);
    expect(words).toEqual([11520, 0, 5927040, 70819200, 2031721883, 1637235492]);
  });

  it('repeats itself for one seed and path, and for no other', () => {
    const start = (seed, ...path) => {
      const random = new Random(seed, ...path);
      return [random.uniform(), random.uniform()].join();
    };
    expect(start(7, 1, 2)).toBe(start(7, 1, 2));
    const others = [[7], [7, 0], [7, 1, 2], [7, 2, 1], [8, 1, 2], [7 + 2 ** 32, 1, 2], [0]];
    expect(new Set(others.map((words) => start(...words))).size).toBe(others.length);
  });

  it('starts neighbouring streams at unrelated, uniform values', () => {
    const firsts = Float64Array.from({ length: DRAWS }, (_, run) => new Random(1, run).uniform());
    expect(distanceFrom((x) => x, firsts)).toBeLessThan(CHANCE_DISTANCE);
    const correlation = 12 * mean(firsts.subarray(1).map((x, i) => (x - 0.5) * (firsts[i] - 0.5)));
    expect(Math.abs(correlation)).toBeLessThan(3.3 / Math.sqrt(DRAWS));
  });
});

function binomialCdf(n, p) {
  const cumulative = [];
  for (let k = 0, total = 0; k <= Math.min(n, n * p + 10 * Math.sqrt(n * p) + 10); k++) {
    total += Math.exp(jStat.combinationln(n, k) + k * Math.log(p) + (n - k) * Math.log1p(-p));
    cumulative.push(total);
  }
  return (k) => cumulative[k];
}

describe('variates follow their distribution functions', () => {
  it.each([
    ['uniform', (random) => random.uniform(), (x) => x],
    ['integer', (random) => random.integer(7), (k) => (k + 1) / 7],
    ['normal', (random) => random.normal(), (x) => jStat.normal.cdf(x, 0, 1)],
    ['weighted index', (random) => drawIndex(random, [1, 0, 3, 4]), (k) => [1 / 8, NaN, 1 / 2, 1][k]],
    ...[0.1, 0.5, 1, 2.5, 400].map((shape) => [
      `gamma(${shape})`,
      (random) => drawGamma(random, shape),
      (x) => jStat.gamma.cdf(x, shape, 1),
    ]),
    ...[
      [0.5, 0.5],
      [1, 1],
      [0.2, 30],
      [80, 3],
    ].map(([a, b]) => [
      `beta(${a}, ${b})`,
      (random) => drawBeta(random, a, b),
      (x) => jStat.beta.cdf(x, a, b),
    ]),
    ...[
      [1, 0.3],
      [5, 0.9],
      [27, 0.5],
      [29, 0.5],
      [1000, 0.013],
      [1000, 0.97],
      [2e6, 1e-6],
      [2e6, 0.01],
    ].map(([n, p]) => [`binomial(${n}, ${p})`, (random) => drawBinomial(random, n, p), binomialCdf(n, p)]),
  ])('%s', (_, draw, cdf) => {
    expect(distanceFrom(cdf, sample(draw))).toBeLessThan(CHANCE_DISTANCE);
  });
});

describe('variates at the edges', () => {
  it('keeps the mean of a Beta whose shapes would underflow', () => {
    expect(mean(sample((random) => drawBeta(random, 0.001, 0.003)))).toBeCloseTo(0.25, 1);
  });

  it('gives certain outcomes at chances of 0 and 1, and no index without a weight', () => {
    const random = new Random(1);
    expect([drawBinomial(random, 50, 0), drawBinomial(random, 50, 1), drawBinomial(random, 0, 0.5)]).toEqual([
      0, 50, 0,
    ]);
    expect(drawIndex(random, [0, 0])).toBe(-1);
  });
});
