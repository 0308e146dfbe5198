// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- every project that imports this file needs the declaration
/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';

/** jstat cuts its continued fraction at 100 terms, which is too few when both shapes are large. */
const LARGE_SHAPE = 5000;

export function betaCdf(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x >= 1) return 1;
  return Math.min(a, b) < LARGE_SHAPE ? jStat.beta.cdf(x, a, b) : normalCdf(betaDeviate(x, a, b));
}

/** Peizer and Pratt's (1968) normal deviate of a Beta value, whose error falls as the smaller shape to the power 3/2. */
function betaDeviate(x: number, a: number, b: number): number {
  const n = a + b - 1;
  const y = 1 - x;
  const g = (r: number): number =>
    Math.abs(1 - r) < 1e-4 ? (1 - r) / 3 : (1 - r * r + 2 * r * Math.log(r)) / (1 - r) ** 2;
  const distance = b - 1 / 3 - (n + 1 / 3) * y + 0.02 * (x / b - y / a + (x - 0.5) / (a + b));
  const shape = 1 + x * g((b - 0.5) / (n * y)) + y * g((a - 0.5) / (n * x));
  return distance * Math.sqrt(Math.max(shape, 0) / ((n + 1 / 6) * x * y));
}

export function betaQuantile(p: number, a: number, b: number): number {
  const smaller = Math.min(a, b);
  if (p <= 0 || p >= 1 || (smaller >= 0.5 && smaller < LARGE_SHAPE)) return jStat.beta.inv(p, a, b);
  // jstat's Newton steps rest on its own CDF at large shapes, and stall at small ones.
  let [low, high] = [0, 1];
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, a, b) < p) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

export function normalCdf(z: number): number {
  return jStat.normal.cdf(z, 0, 1);
}

export function normalQuantile(p: number): number {
  return jStat.normal.inv(p, 0, 1);
}

export function logGamma(x: number): number {
  return jStat.gammaln(x);
}

export function logit(p: number): number {
  return Math.log(p / (1 - p));
}

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
