import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exp, log, log1p, logistic, logit, power } from '../../../src-main/stats/elementary';

describe.each([
  ['exp', exp, Math.exp, [-700, 700], [-17, 17]],
  ['log', log, Math.log, [Number.MIN_VALUE, Number.MAX_VALUE], [0.001, 4]],
  ['log1p', log1p, Math.log1p, [-0.999999, 1e300], [-0.999, 4]],
])('%s', (_, own, native, [min, max], [from, to]) => {
  const error = (x) => (own(x) === native(x) ? 0 : Math.abs(own(x) / native(x) - 1));

  it('agrees with Math to fifteen digits', () => {
    let worst = 0;
    for (let x = from; x < to; x += (to - from) / 91_891) worst = Math.max(worst, error(x));
    expect(worst).toBeLessThan(1e-15);
    fc.assert(
      fc.property(fc.double({ min, max, noNaN: true }), (x) => error(x) < 1e-15),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('agrees with it at the edges', () => {
    const edges = [NaN, -Infinity, Infinity, 0, -1, -800, 800, Number.MAX_VALUE];
    for (const x of edges) {
      if (Number.isFinite(native(x))) expect(error(x)).toBeLessThan(1e-15);
      else expect(own(x)).toBe(native(x));
    }
  });
});

it('raises to a whole power', () => {
  expect([power(0, 0), power(10, 12), power(-2, 5), power(0.5, 1074)]).toEqual([
    1,
    1e12,
    -32,
    Number.MIN_VALUE,
  ]);
  expect(power(1 - 1e-6, 2e6) / (1 - 1e-6) ** 2e6).toBeCloseTo(1, 9);
});

it('passes to log odds and back', () => {
  for (const p of [0, 1e-200, 0.3, 0.5, 1])
    expect(Math.abs(logistic(logit(p)) - p)).toBeLessThanOrEqual(p * 1e-13);
});
