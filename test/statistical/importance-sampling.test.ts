import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { logistic } from '../../src-main/stats/elementary';
import { Random } from '../../src-main/stats/random';
import { mean, variance } from '../../src-main/stats/summaries';
import { casesOfBlocks, fairnessInput, type Block } from '../support/fairness-inputs';

// Each model is written here afresh from docs/method.md, and its posterior found by weighting draws from its prior.

const BLOCKS: Block[] = [
  ['A', 0.1, 1, 4, 50],
  ['A', 0.7, 2, 2, 50],
  ['B', 0.3, 3, 1, 30],
  ['B', 0.9, 1, 4, 30],
];
const PRIOR_DRAWS = 150_000;

/** Gives the log odds as a function of group and score, for one draw from the prior at scale `k`. */
const PRIORS = {
  hierarchical(random, k) {
    const [a, b, c] = [
      [0.4, 0.15],
      [0.4, 0.15],
      [2, 0.75],
    ].map(([sd, spread]) =>
      byGroup(random, k * sd * random.normal(), k * spread * Math.abs(random.normal())),
    );
    return (g, s) => c[g] + Math.exp(a[g]) * Math.log(s) - Math.exp(b[g]) * Math.log(1 - s);
  },
  unpooled(random, k) {
    const [a, b, c] = [0.4, 0.4, 2].map((sd) => byGroup(random, 0, k * sd));
    return (g, s) => c[g] + Math.exp(a[g]) * Math.log(s) - Math.exp(b[g]) * Math.log(1 - s);
  },
  robust(random, k) {
    const [c, d, a, b] = [
      [0, 1.2],
      [0, 0.9],
      [0.8, 0.3],
      [0.8, 0.3],
    ].map(([centre, sd]) => centre + k * sd * random.normal());
    const level = { A: c, B: c + k * 0.35 * Math.SQRT2 * Math.exp(0.4 * random.normal()) * random.normal() };
    const departure = () => k * (0.1 + 2.9 * logistic(3 * (random.normal() - 1.45))) * random.normal();
    // A is the larger of two groups.
    const departures = { A: [0, 0], B: [departure(), departure()] };
    return (g, s) => {
      const side = Number(s >= 0.5);
      return level[g] + departures[g][side] + d * (side - 0.5) + a * Math.log(s) - b * Math.log(1 - s);
    };
  },
};

function byGroup(random, shared, scale) {
  return { A: shared + scale * random.normal(), B: shared + scale * random.normal() };
}

function weighPrior(method, priorScale) {
  const random = new Random(1);
  const sums = BLOCKS.map(() => [0, 0]);
  let total = 0;
  for (let draw = 0; draw < PRIOR_DRAWS; draw++) {
    const logOdds = PRIORS[method](random, priorScale);
    const chances = BLOCKS.map(([group, score]) => logistic(logOdds(group, score)));
    const weight = chances.reduce(
      (product, p, i) => product * p ** BLOCKS[i][2] * (1 - p) ** BLOCKS[i][3],
      1,
    );
    total += weight;
    chances.forEach((p, i) => {
      sums[i][0] += weight * p;
      sums[i][1] += weight * p * p;
    });
  }
  return sums.map(([first, second]) => ({
    mean: first / total,
    sd: Math.sqrt(second / total - (first / total) ** 2),
  }));
}

describe('the fitted curve matches importance sampling', () => {
  it.each([
    ['robust', 1],
    ['robust', 2],
    ['hierarchical', 0.1],
    ['hierarchical', 2],
    ['unpooled', 0.3],
  ])('for %s at prior scale %d', (method, priorScale) => {
    const input = fairnessInput(casesOfBlocks(BLOCKS), { analysis: { method, priorScale } });
    const { posterior } = fitAudit(input, 'full');
    weighPrior(method, priorScale).forEach((expected, cell) => {
      const draws = posterior.chanceOfEvent(cell, 0);
      expect(Math.abs(mean(draws) - expected.mean) / expected.sd).toBeLessThan(0.08);
      expect(Math.abs(Math.sqrt(variance(draws)) / expected.sd - 1)).toBeLessThan(0.07);
    });
  });
});
