import { exp, log } from './elementary';

const LOG_ROOT_TWO_PI = log(2 * Math.PI) / 2;

function normalDensity(z: number): number {
  return exp(-(z * z) / 2 - LOG_ROOT_TWO_PI);
}

/** Marsaglia's (2004) series near the centre, and Laplace's continued fraction in the tails. */
export function normalCdf(z: number): number {
  const distance = Math.abs(z);
  if (!(distance < 3)) {
    let fraction = distance;
    for (let depth = 50; depth > 0; depth--) fraction = distance + depth / fraction;
    return z < 0 ? normalDensity(z) / fraction : 1 - normalDensity(z) / fraction;
  }
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; term *= (z * z) / odd, odd += 2) sum += term;
  return 0.5 + sum * normalDensity(z);
}

/** Abramowitz and Stegun's 26.2.22, finished by Halley's method. */
export function normalQuantile(p: number): number {
  if (p > 0.5) return -normalQuantile(1 - p);
  if (p === 0) return -Infinity;
  const t = Math.sqrt(-2 * log(p));
  let z = (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t) - t;
  for (let step = 0; step < 2; step++) {
    const excess = (normalCdf(z) - p) / normalDensity(z);
    z -= excess / (1 + (z * excess) / 2);
  }
  return z;
}

/** Stirling's series, from where it is good to 1e-13. */
export function logGamma(x: number): number {
  let [y, product] = [x, 1];
  while (y < 15) product *= y++;
  const w = 1 / (y * y);
  const series = (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / y;
  return (y - 0.5) * log(y) - y + LOG_ROOT_TWO_PI + series - log(product);
}

/** Where a rising function comes within `slack` of `target`, between two points that enclose it, by the Illinois rule. */
export function solve(
  rising: (x: number) => number,
  target: number,
  low: number,
  high: number,
  slack = 1e-9,
): number {
  let [below, above, lastMoved] = [rising(low) - target, rising(high) - target, 0];
  if (below >= 0 || above <= 0) return below >= 0 ? low : high;
  for (let step = 0; ; step++) {
    const x = (low * above - high * below) / (above - below);
    const excess = rising(x) - target;
    if (Math.abs(excess) < slack || step === 60) return x;
    if (excess < 0) [low, below, above] = [x, excess, lastMoved < 0 ? above / 2 : above];
    else [high, above, below] = [x, excess, lastMoved > 0 ? below / 2 : below];
    lastMoved = excess;
  }
}
