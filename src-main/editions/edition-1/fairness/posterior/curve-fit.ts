import { runChains, type ChainPlan } from '../../stats/chains';
import { exp } from '../../stats/exp';
import { Random } from '../../stats/random';
import type { Progress } from '../../../../engines/cases';
import { CurveDensity } from './curve-density';
import type { CurveModel, ScalePrior } from './curve-model';
import type { Stratum } from './strata';

export const CHAINS = 4;

/** The first word of a random stream's path, so that no two uses share a stream. */
export const STREAMS = { chain: 101, prior: 102, unlabelledGroup: 103, outcomes: 104, counts: 105 } as const;

/** Each takes 128 kB, and is worth keeping because calibration curves come back to it for every band of scores. */
const PROFILES_KEPT = 128;

/** Posterior draws of a calibration curve for every profile. */
export class CurveFit {
  /** Null where there were no labels, so that the draws came straight from the prior. */
  readonly divergences: number | null;
  readonly draws: number;
  /** Draws of the shared coefficients. */
  readonly shared: Float64Array[];
  private readonly scales: Float64Array[];
  private readonly deviations: Map<number, Float64Array>[];
  private readonly recent = new Map<number, Float64Array[]>();

  constructor(
    private readonly model: CurveModel,
    strata: readonly Stratum[],
    plan: ChainPlan,
    private readonly seed: number,
    onProgress?: Progress,
  ) {
    const { terms, effects } = model;
    const density = new CurveDensity(model, strata);
    this.draws = CHAINS * plan.draws;
    const series = Array.from({ length: density.dimension }, () => new Float64Array(this.draws));
    this.shared = series.slice(0, terms.length);
    this.scales = series.slice(terms.length, terms.length + effects.length);
    this.deviations = effects.map(() => new Map<number, Float64Array>());
    density.deviations.forEach(({ effect, group }, i) => {
      this.deviations[effect].set(group, series[terms.length + effects.length + i]);
    });

    if (strata.every(({ labelled }) => labelled === 0)) {
      this.divergences = null;
      this.drawFromPrior();
      return;
    }
    const unused = new Float64Array(density.dimension);
    this.divergences = runChains({
      target: density,
      coupled: density.coupled,
      streams: Array.from({ length: CHAINS }, (_, chain) => new Random(seed, STREAMS.chain, chain)),
      plan,
      keep(position, draw) {
        density.decode(position, unused);
        for (let i = 0; i < series.length; i++) series[i][draw] = density.values[i];
      },
      onProgress,
    });
  }

  /** Draws of the chance of the event. */
  chances(
    { profile, probability, predicted }: Pick<Stratum, 'profile' | 'probability' | 'predicted'>,
    out: Float64Array = new Float64Array(this.draws),
  ): Float64Array {
    let coefficients = this.recent.get(profile);
    if (!coefficients) {
      if (this.recent.size === PROFILES_KEPT) this.recent.clear();
      this.recent.set(profile, (coefficients = this.coefficientsOf(profile)));
    }
    // One pass for all `TERM_SLOTS` terms. A model with fewer repeats its first, with no weight.
    const [c0, c1 = c0, c2 = c0, c3 = c0] = coefficients;
    const [f0, f1 = 0, f2 = 0, f3 = 0] = this.model.terms.map(({ feature }) =>
      feature(probability, predicted),
    );
    for (let draw = 0; draw < out.length; draw++) {
      out[draw] = 1 / (1 + exp(-(f0 * c0[draw] + f1 * c1[draw] + f2 * c2[draw] + f3 * c3[draw])));
    }
    return out;
  }

  private coefficientsOf(profile: number): Float64Array[] {
    const { terms, effects } = this.model;
    const coefficients = this.shared.map((draws) => draws.slice());
    effects.forEach(({ term, groupOfProfile }, effect) => {
      const deviation = this.deviationOf(effect, groupOfProfile[profile]);
      const coefficient = coefficients[term];
      for (let draw = 0; draw < coefficient.length; draw++) coefficient[draw] += deviation[draw];
    });
    terms.forEach(({ link }, term) => {
      if (link === 'identity') return;
      // The cap only matters under a huge prior scale, where two infinite terms would otherwise give NaN.
      coefficients[term] = coefficients[term].map((draw) => exp(Math.min(draw, 300)));
    });
    return coefficients;
  }

  /** A group with no labels is drawn from its prior, on a stream of its own so that the order of asking is immaterial. */
  private deviationOf(effect: number, group: number): Float64Array {
    let draws = this.deviations[effect].get(group);
    if (!draws) {
      const random = new Random(this.seed, STREAMS.unlabelledGroup, effect, group);
      draws = this.scales[effect].map((scale) => scale * random.normal());
      this.deviations[effect].set(group, draws);
    }
    return draws;
  }

  private drawFromPrior(): void {
    const random = new Random(this.seed, STREAMS.prior);
    for (let draw = 0; draw < this.draws; draw++) {
      this.model.terms.forEach(
        ({ mean, sd }, term) => (this.shared[term][draw] = mean + sd * random.normal()),
      );
      this.model.effects.forEach(
        ({ scale }, effect) => (this.scales[effect][draw] = drawScale(random, scale)),
      );
    }
  }
}

function drawScale(random: Random, prior: ScalePrior): number {
  return prior.family === 'half-normal'
    ? prior.sd * Math.abs(random.normal())
    : prior.median * Math.exp(prior.spread * random.normal());
}
