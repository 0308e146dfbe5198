const STEPS_PER_UNIT = 64;
const REACH = 16;
const MIDDLE = REACH * STEPS_PER_UNIT;
const TABLE = Float64Array.from({ length: 2 * MIDDLE + 1 }, (_, step) =>
  Math.exp((step - MIDDLE) / STEPS_PER_UNIT),
);

/**
 * e^x to fifteen digits. Math.exp is a call out of compiled code and was most of the cost of a fit; a table and six
 * terms of the series can be inlined.
 */
export function exp(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.exp(x);
  const step = (x * STEPS_PER_UNIT + (MIDDLE + 0.5)) | 0;
  const r = x - (step - MIDDLE) / STEPS_PER_UNIT;
  const square = r * r;
  return TABLE[step] * (1 + r + square * (1 / 2 + r * (1 / 6) + square * (1 / 24 + r * (1 / 120))));
}
