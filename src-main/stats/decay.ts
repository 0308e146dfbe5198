const STEPS_PER_UNIT = 64;
const REACH = 32;
const TABLE = Float64Array.from({ length: REACH * STEPS_PER_UNIT + 1 }, (_, step) =>
  Math.exp(-step / STEPS_PER_UNIT),
);

/**
 * e^-x for x >= 0, to fifteen digits. Math.exp is a call out of compiled code and was most of the cost of a fit; a
 * table and six terms of the series can be inlined.
 */
export function decay(x: number): number {
  if (!(x < REACH)) return Math.exp(-x);
  const step = (x * STEPS_PER_UNIT + 0.5) | 0;
  const r = step / STEPS_PER_UNIT - x;
  return TABLE[step] * (1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120))))));
}
