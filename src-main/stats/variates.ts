import { logGamma } from './distributions';
import { exp, log, power, square } from './elementary';
import type { Random } from './random';

/** Gamma with unit scale, by Marsaglia and Tsang (2000). At tiny shapes the draw may underflow to 0. */
export function drawGamma(random: Random, shape: number): number {
  if (shape === 0.5) return square(random.normal()) / 2;
  if (shape < 1) return exp(drawLogGamma(random, shape));
  const d = shape - 1 / 3;
  const c = 1 / Math.sqrt(9 * d);
  for (;;) {
    const x = random.normal();
    const root = 1 + c * x;
    if (root <= 0) continue;
    const v = root * root * root;
    const u = random.uniform();
    if (u < 1 - 0.0331 * square(x * x)) return d * v;
    if (log(u) < square(x) / 2 + d * (1 - v + log(v))) return d * v;
  }
}

/** Gamma(a) = Gamma(a + 1) U^(1/a), kept as a logarithm because the power underflows. */
function drawLogGamma(random: Random, shape: number): number {
  if (shape >= 1) return log(drawGamma(random, shape));
  return log(drawGamma(random, shape + 1)) + log(random.uniform()) / shape;
}

/** From this shape up, U^(1/shape) cannot underflow for any uniform that the generator gives. */
const SAFE_SHAPE = 0.05;

export function drawBeta(random: Random, a: number, b: number): number {
  if (a < SAFE_SHAPE && b < SAFE_SHAPE) {
    return 1 / (1 + exp(drawLogGamma(random, b) - drawLogGamma(random, a)));
  }
  const x = drawGamma(random, a);
  return x / (x + drawGamma(random, b));
}

/** An index with chance proportional to its weight, or -1 if no weight is positive. */
export function drawIndex(random: Random, weights: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  let remaining = random.uniform() * total;
  let index = -1;
  for (let i = 0; i < weights.length && remaining > 0; i++) {
    if (weights[i] > 0) index = i;
    remaining -= weights[i];
  }
  return index;
}

/** Exact for every n, in a time that does not grow with n. A fraction of a trial succeeds or fails whole. */
export function drawBinomial(random: Random, n: number, p: number): number {
  if (n === 1) return random.uniform() < p ? 1 : 0;
  const whole = Math.floor(n);
  if (whole < n) return drawBinomial(random, whole, p) + (random.uniform() < p ? n - whole : 0);
  if (p > 0.5) return n - drawBinomial(random, n, 1 - p);
  if (n === 0 || !(p > 0)) return 0;
  return n * p < 14 ? binomialByInversion(random, n, p) : binomialByRejection(random, n, p);
}

function binomialByInversion(random: Random, n: number, p: number): number {
  const odds = p / (1 - p);
  let mass = power(1 - p, n);
  let remaining = random.uniform();
  let k = 0;
  while (remaining > mass && mass > 0 && k < n) {
    remaining -= mass;
    mass *= (odds * (n - k)) / ++k;
  }
  return k;
}

/** Hörmann's (1993) transformed rejection with squeeze, valid for np >= 10 and p <= 1/2. */
function binomialByRejection(random: Random, n: number, p: number): number {
  const spread = Math.sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * spread;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  const squeeze = 0.92 - 4.2 / b;
  for (;;) {
    const u = random.uniform() - 0.5;
    const v = random.uniform();
    const edge = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / edge + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (edge >= 0.07 && v <= squeeze) return k;
    const mode = Math.floor((n + 1) * p);
    const height = (v * (2.83 + 5.1 / b) * spread) / (a / (edge * edge) + b);
    const logMassRatio =
      logFactorial(mode) +
      logFactorial(n - mode) -
      logFactorial(k) -
      logFactorial(n - k) +
      (k - mode) * log(p / (1 - p));
    if (log(height) <= logMassRatio) return k;
  }
}

const LOG_FACTORIALS = Float64Array.from({ length: 1024 }, (_, k) => logGamma(k + 1));

function logFactorial(k: number): number {
  return k < LOG_FACTORIALS.length ? LOG_FACTORIALS[k] : logGamma(k + 1);
}
