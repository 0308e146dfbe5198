import type { ProxyBasis, ProxyReading } from '../../../shared/proxies';
import { CrossProducts } from '../../stats/cross-products';
import { logistic, logit, square } from '../../stats/elementary';
import type { Fit } from '../estimators/estimators';
import { streamFor } from '../estimators/posterior';
import { countedRate, once, type Quantity } from '../figures/quantities';
import { worthOfRate } from '../weights';
import type { Calibration } from './calibration';
import type { ProxySummary, Rates } from './readings';

/** The weighted reading is biased even by a perfectly calibrated proxy, the linear one only by a flawed one. */
export function bestReading(summary: ProxySummary | null | undefined): ProxyBasis['reading'] {
  return summary?.calibrated ? 'calibrated' : summary?.linear ? 'linear' : 'weighted';
}

/** Joint normal draws, by group. They rest on no label, so the seed plays no part. */
function drawsOf({ draws }: Fit, reading: ProxyReading, { rates, covariance }: Rates): Float64Array[] {
  const random = streamFor(0, 'proxy', reading);
  const root = new CrossProducts(Float64Array.from(covariance), rates.length);
  const all = rates.map(() => new Float64Array(draws));
  for (let draw = 0; draw + 1 < draws; draw += 2)
    root.times(rates.map(() => random.normal())).forEach((noise, group) => {
      all[group][draw] = rates[group] + noise;
      all[group][draw + 1] = rates[group] - noise;
    });
  return all;
}

function withDiagonal({ rates, covariance }: Rates, added: (group: number) => number): Rates {
  const step = rates.length + 1;
  return {
    rates,
    covariance: covariance.map((entry, at) => (at % step === 0 ? entry + added(at / step) : entry)),
  };
}

/** On the scale of log odds, where a small group's posterior is nearly normal. */
function calibratedOdds(fit: Fit, { mass, covariance }: Calibration, worth: readonly number[]): Rates {
  const prior = fit.rules.priors.process;
  const smoothed = mass.map((each) => each + prior);
  const slope = (side: number): number => (side % 2 === 1 ? 1 : -1) / smoothed[side];
  const between = (i: number, j: number): number => slope(i) * slope(j) * covariance[i * mass.length + j];
  const odds = {
    rates: worth.map((_, group) =>
      logit(smoothed[2 * group + 1] / (smoothed[2 * group] + smoothed[2 * group + 1])),
    ),
    covariance: worth.flatMap((_, g) =>
      worth.map(
        (_, h) =>
          between(2 * g, 2 * h) +
          between(2 * g, 2 * h + 1) +
          between(2 * g + 1, 2 * h) +
          between(2 * g + 1, 2 * h + 1),
      ),
    ),
  };
  const ofProcess = (group: number): number =>
    1 / (mass[2 * group] * worth[group] + prior) + 1 / (mass[2 * group + 1] * worth[group] + prior);
  return fit.analysis.scope === 'process' ? withDiagonal(odds, ofProcess) : odds;
}

/** By group: the favourable rate under one reading, or null where it has none. A linear rate can stray past 0 or 1. */
export function ratesUnder(fit: Fit, summary: ProxySummary, reading: ProxyReading): (Quantity | null)[] {
  const { people, worth, thresholded, calibrated } = summary;
  const quantity = (counted: number, draws: () => Float64Array): Quantity => ({
    counted,
    opposite: 1 - counted,
    draws,
  });
  if (reading === 'thresholded') {
    const process = { ...fit, analysis: { ...fit.analysis, scope: 'process' as const } };
    return thresholded.map(({ people, mass, squares }, group) =>
      people > 0 ? countedRate(process, [reading, group], ...mass, worthOfRate(mass, squares)) : null,
    );
  }
  if (reading === 'calibrated') {
    if (!calibrated) return people.map(() => null);
    const { mass } = calibrated;
    const draws = once(() =>
      drawsOf(fit, reading, calibratedOdds(fit, calibrated, worth)).map((odds) => odds.map(logistic)),
    );
    return people.map((_, group) =>
      quantity(mass[2 * group + 1] / (mass[2 * group] + mass[2 * group + 1]), () => draws()[group]),
    );
  }
  const found = summary[reading];
  if (!found) return people.map(() => null);
  // Where all of a small group have one decision the sandwich is 0, and this is about what a Beta would allow.
  const draws = once(() =>
    drawsOf(
      fit,
      reading,
      withDiagonal(found, (group) => 1 / square(people[group] + 2)),
    ),
  );
  return found.rates.map((rate, group) => quantity(rate, () => draws()[group]));
}

/** The rates that are reported as the groups' own. */
export function bestRates(fit: Fit, summary: ProxySummary): (Quantity | null)[] {
  const inRange = (rate: number): number => Math.min(1, Math.max(0, rate));
  return ratesUnder(fit, summary, bestReading(summary)).map((rate) => {
    if (rate?.counted === undefined) return null;
    const counted = inRange(rate.counted);
    return { counted, opposite: 1 - counted, draws: once(() => rate.draws().map(inRange)) };
  });
}
