import { log, square } from './elementary';
import { sumOver } from './sums';

/** An estimate with its standard error. */
export interface Normal {
  centre: number;
  error: number;
}

/** One group's people in one stratum, and what is measured on them: an amount, or 1 and 0 for a rate. */
export interface Moments {
  /** How many people they stand for. */
  mass: number;
  /** Kish's effective sample size. Without sampling weights it is the mass. */
  effective: number;
  mean: number;
  /** The mean squared distance from the mean. */
  spread: number;
}

/** A group and the reference in one stratum. Either may have nobody. */
export type Stratum = readonly [own: Moments, reference: Moments];

export function countedMoments(hits: number, mass: number, effective = mass): Moments {
  const mean = mass > 0 ? hits / mass : 0;
  return { mass, effective, mean, spread: mean * (1 - mean) };
}

export function holdsBoth([own, reference]: Stratum): boolean {
  return own.mass > 0 && reference.mass > 0;
}

/** Keeps the design effect defined where no table varies. */
const LEAST_SPREAD = 0.01;

/**
 * The logarithm of the Mantel-Haenszel odds ratio, with the error of Robins, Breslow and Greenland, which also holds
 * for many sparse strata. Null where the ratio is 0, infinite or undefined.
 */
export function mantelHaenszel(all: readonly Stratum[]): Normal | null {
  const strata = all.filter(holdsBoth);
  let [r, s, pr, mixed, qs, weighted, plain] = [0, 0, 0, 0, 0, 0, 0];
  for (const [own, reference] of strata) {
    const mass = own.mass + reference.mass;
    const harmonic = (own.mass * reference.mass) / mass;
    const concordant = harmonic * own.mean * (1 - reference.mean);
    const discordant = harmonic * (1 - own.mean) * reference.mean;
    const p = (own.mass * own.mean + reference.mass * (1 - reference.mean)) / mass;
    r += concordant;
    s += discordant;
    pr += p * concordant;
    mixed += p * discordant + (1 - p) * concordant;
    qs += (1 - p) * discordant;
    for (const { mass: size, effective, mean, spread } of [own, reference]) {
      weighted += (square(harmonic) * (spread + LEAST_SPREAD)) / effective;
      plain += (square(harmonic) * (mean * (1 - mean) + LEAST_SPREAD)) / size;
    }
  }
  if (!(r > 0 && s > 0)) return null;
  const variance = (pr / (r * r) + mixed / (r * s) + qs / (s * s)) / 2;
  return { centre: log(r / s), error: Math.sqrt((variance * weighted) / plain) };
}

/** The group's mean, and the reference's in the group's own mix of strata. The two are independent. */
export interface Standardised {
  own: Normal;
  reference: Normal;
  gap: Normal;
  /** The effective sample sizes behind the two means. */
  effective: [own: number, reference: number];
}

/** What a rate's variance is, by Agresti and Caffo's rule, when all of so many people are alike. */
export function leastVariance(effective: number): number {
  return 1 / square(effective + 2);
}

/** Over the strata that hold both groups. Null if none does. */
export function standardise(all: readonly Stratum[], measure: 'rate' | 'amount'): Standardised | null {
  const strata = all.filter(holdsBoth);
  if (strata.length === 0) return null;
  const mass = sumOver(strata, ([own]) => own.mass);
  const [own, reference] = [0, 1].map((side) => {
    const sum = (term: (moments: Moments, share: number) => number): number =>
      sumOver(strata, (pair) => term(pair[side], pair[0].mass / mass));
    const centre = sum(({ mean }, share) => share * mean);
    // One person shows no spread, so each stratum borrows a degree of freedom from the rest.
    const between = sum(({ mean }) => square(mean - centre)) / strata.length;
    const pooled =
      (sum(({ spread, effective }) => spread * effective) + between) /
      (sum(({ effective }) => Math.max(0, effective - 1)) + 1);
    const variance = sum(
      ({ spread, effective }, share) => square(share) * ((spread + pooled / effective) / effective),
    );
    const effective = 1 / sum((moments, share) => square(share) / moments.effective);
    return {
      centre,
      effective,
      error: Math.sqrt(variance + (measure === 'rate' ? leastVariance(effective) : 0)),
    };
  });
  return {
    own: { centre: own.centre, error: own.error },
    reference: { centre: reference.centre, error: reference.error },
    gap: {
      centre: own.centre - reference.centre,
      error: Math.sqrt(square(own.error) + square(reference.error)),
    },
    effective: [own.effective, reference.effective],
  };
}
