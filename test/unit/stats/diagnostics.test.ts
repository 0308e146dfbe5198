import { describe, expect, it } from 'vitest';
import { mixingJudge } from '../../../src-main/stats/diagnostics';
import { Random } from '../../../src-main/stats/random';

const EACH = 5000;
const judge = mixingJudge(4 * EACH, 4);

/** Four chains of a standard normal whose neighbouring draws have this correlation. */
function chains(correlation, change = (x) => x) {
  const random = new Random(1);
  let x = 0;
  return Float64Array.from({ length: 4 * EACH }, (_, i) => {
    x = correlation * x + Math.sqrt(1 - correlation ** 2) * random.normal();
    return change(x, Math.floor(i / EACH), (i % EACH) / EACH);
  });
}

describe('R-hat and effective sample size', () => {
  it.each([-0.3, 0, 0.5, 0.9])('finds n (1 - r) / (1 + r) effective draws at a correlation of %d', (r) => {
    const { rHat, bulkEss } = judge(chains(r));
    expect(rHat).toBeLessThan(1.01);
    expect(Math.abs(bulkEss / ((4 * EACH * (1 - r)) / (1 + r)) - 1)).toBeLessThan(0.15);
  });

  it('depends on ranks alone, so heavy tails change nothing', () => {
    const { bulkEss, tailEss } = judge(chains(0.5));
    expect(judge(chains(0.5, (x) => Math.exp(2 * x)))).toMatchObject({ bulkEss, tailEss });
  });

  it.each([
    ['lies elsewhere', (x, chain) => x + (chain === 2 ? 0.5 : 0)],
    ['has another spread', (x, chain) => x * (chain === 2 ? 2 : 1)],
    ['drifts like all the others', (x, _, time) => x + time],
    ['is stuck', (x, chain) => (chain === 2 ? 0 : x)],
  ])('notices a chain that %s', (_, change) => {
    expect(judge(chains(0, change)).rHat).toBeGreaterThan(1.015);
  });

  it('judges the tails apart from the bulk', () => {
    const lingering = chains(0, (x, _, time) => (time > 0.2 && time < 0.25 ? 5 + x : x));
    const { bulkEss, tailEss } = judge(lingering);
    expect(tailEss).toBeLessThan(bulkEss / 2);
  });

  it('copes with ties, and has no verdict on constant or undefined draws', () => {
    expect(judge(chains(0, Math.sign)).bulkEss).toBeGreaterThan(3.5 * EACH);
    expect(judge(chains(0, () => 1))).toBeNull();
    expect(judge(chains(0, (x) => (x > 3 ? NaN : x)))).toBeNull();
  });
});
