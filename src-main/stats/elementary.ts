// Math.exp, Math.log and ** are left to each JavaScript engine, and differ in their last bit, after which a sampler takes
// another path. These use only + - * / and square roots, which the language defines exactly. They are good to 15 digits.

/** ln 2 in two parts, the first so short that its multiples are exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

const STEPS = 64;
const LEAST_EXPONENT = -1074;
const EXPONENT_BIAS = 1023;

export function square(x: number): number {
  return x * x;
}

/** To a whole power that is not negative, by repeated squaring. */
export function power(base: number, exponent: number): number {
  let product = 1;
  for (let factor = base, bits = exponent; bits > 0; bits >>>= 1, factor *= factor)
    if (bits & 1) product *= factor;
  return product;
}

const POWERS_OF_TWO = Float64Array.from({ length: EXPONENT_BIAS - LEAST_EXPONENT + 2 }, (_, index) => {
  const exponent = index + LEAST_EXPONENT;
  return exponent < 0 ? power(0.5, -exponent) : power(2, exponent);
});

/** 2^(step / 64), by Horner's rule on the series. */
const ROOTS_OF_TWO = Float64Array.from({ length: STEPS }, (_, step) => {
  let sum = 1;
  for (let term = 20; term > 0; term--) sum = 1 + (sum * Math.LN2 * step) / (STEPS * term);
  return sum;
});

export function exp(x: number): number {
  if (!(x > -744 && x < 710)) return x < 0 ? 0 : x * Infinity;
  const steps = Math.floor(x * (STEPS * Math.LOG2E) + 0.5) | 0;
  const r = x - steps * (LN2_HIGH / STEPS) - steps * (LN2_LOW / STEPS);
  const r2 = r * r;
  const series = 1 + (r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120))));
  return ROOTS_OF_TWO[steps & (STEPS - 1)] * series * POWERS_OF_TWO[(steps >> 6) - LEAST_EXPONENT];
}

const BITS = new DataView(new ArrayBuffer(8));
/** Added to a number's leading word, this carries into the exponent from a mantissa of root 2 upwards. */
const CARRY = 0x95f62;
const TINY = 1e-290;

export function log(x: number): number {
  if (!(x > TINY && x < Infinity))
    return x > 0 && x < 1 ? log(x * power(2, 200)) - 200 * Math.LN2 : x === 0 ? -Infinity : Math.sqrt(x);
  BITS.setFloat64(0, x);
  const exponent = ((BITS.getInt32(0) + CARRY) >> 20) - EXPONENT_BIAS;
  const mantissa = x * POWERS_OF_TWO[-exponent - LEAST_EXPONENT];
  // ln m = 2 artanh s.
  const s = (mantissa - 1) / (mantissa + 1);
  const z = s * s;
  const w = z * z;
  const odd = 1 / 3 + w * (1 / 7 + w * (1 / 11 + w * (1 / 15 + w * (1 / 19))));
  const even = 1 / 5 + w * (1 / 9 + w * (1 / 13 + w * (1 / 17)));
  return exponent * LN2_HIGH + (2 * s + (2 * s * (z * odd + w * even) + exponent * LN2_LOW));
}

/** ln(1 + x), keeping its digits where x is tiny. */
export function log1p(x: number): number {
  const sum = 1 + x;
  return sum === 1 || x === Infinity ? x : log(sum) * (x / (sum - 1));
}

export function logit(p: number): number {
  return log(p / (1 - p));
}

export function logistic(x: number): number {
  return 1 / (1 + exp(-x));
}
