import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { runChains } from '../../../src-main/stats/chains';
import { mixingJudge } from '../../../src-main/stats/diagnostics';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';

const PLAN = { windows: [15, 25, 50, 30], draws: 5000, thinning: 1, acceptance: 0.85, maxDepth: 7 };
const TOTAL = 4 * PLAN.draws;
const judge = mixingJudge(TOTAL, 4);

function sample(dimension, logDensity, { coupled = dimension, seed = 1, onProgress } = {}) {
  const series = Array.from({ length: dimension }, () => new Float64Array(TOTAL));
  const divergences = runChains({
    target: { dimension, logDensity },
    coupled,
    streams: [0, 1, 2, 3].map((chain) => new Random(seed, chain)),
    plan: PLAN,
    keep: (position, draw) => position.forEach((value, i) => (series[i][draw] = value)),
    onProgress,
  });
  return { series, divergences };
}

/** The shares of the draws below five true quantiles, each within four Monte Carlo standard errors. */
function expectToFollow(draws, quantileOf) {
  for (const p of [0.025, 0.25, 0.5, 0.75, 0.975]) {
    const cut = quantileOf(p);
    const below = draws.map((x) => Number(x < cut));
    const { bulkEss } = judge(below);
    expect(bulkEss).toBeGreaterThan(TOTAL / 10);
    expect(Math.abs(mean(below) - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / bulkEss));
  }
}

const normal = (centre, sd) => (p) => jStat.normal.inv(p, centre, sd);

function standardNormal(x, gradient) {
  x.forEach((value, i) => (gradient[i] = -value));
  return -x.reduce((sum, value) => sum + value * value, 0) / 2;
}

describe('NUTS on targets whose quantiles are known', () => {
  it('samples thirty normals with no dense metric', () => {
    const { series, divergences } = sample(30, standardNormal, { coupled: 0 });
    expect(divergences).toBe(0);
    expectToFollow(series[0], normal(0, 1));
    const squares = series[0].map((_, draw) => series.reduce((sum, draws) => sum + draws[draw] ** 2, 0));
    expectToFollow(squares, (p) => jStat.chisquare.inv(p, 30));
  });

  it('samples a ridge a thousand times longer than it is wide, away from the start', () => {
    const { series, divergences } = sample(2, ([x, y], gradient) => {
      const across = (y - x) / 0.001;
      gradient[0] = 3 - x + across / 0.001;
      gradient[1] = -across / 0.001;
      return -((x - 3) ** 2 + across ** 2) / 2;
    });
    expect(divergences).toBe(0);
    expectToFollow(series[0], normal(3, 1));
    expectToFollow(
      series[1].map((y, draw) => y - series[0][draw]),
      normal(0, 0.001),
    );
  });

  it('samples a skewed target, the logarithm of a Gamma(2)', () => {
    const { series } = sample(1, ([x], gradient) => {
      gradient[0] = 2 - Math.exp(x);
      return 2 * x - Math.exp(x);
    });
    expectToFollow(series[0], (p) => Math.log(jStat.gamma.inv(p, 2, 1)));
  });

  it("samples Student's t, whose curvature changes sign", () => {
    const { series } = sample(1, ([x], gradient) => {
      gradient[0] = (-6 * x) / (5 + x * x);
      return -3 * Math.log(5 + x * x);
    });
    expectToFollow(series[0], (p) => jStat.studentt.inv(p, 5));
  });

  it('counts a divergence at a wall, and never keeps a draw beyond it', () => {
    const { series, divergences } = sample(
      1,
      (x, gradient) => standardNormal(x, gradient) + (x[0] < 1.5 ? 0 : NaN),
    );
    expect(divergences).toBeGreaterThan(100);
    expectToFollow(series[0], (p) => normal(0, 1)(p * jStat.normal.cdf(1.5, 0, 1)));
  });

  it('repeats itself for a seed, and reports rising progress', () => {
    const shares = [];
    const first = sample(1, standardNormal, { onProgress: (share) => shares.push(share) });
    expect(sample(1, standardNormal).series[0].at(-1)).toBe(first.series[0].at(-1));
    expect(sample(1, standardNormal, { seed: 2 }).series[0].at(-1)).not.toBe(first.series[0].at(-1));
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBeGreaterThan(0.98);
  });
});
