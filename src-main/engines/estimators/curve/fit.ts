import { runChains, type ChainPlan } from '../../../stats/chains';
import { exp } from '../../../stats/elementary';
import type { Progress } from '../../cases';
import { addScaled, CHAINS, streamFor } from '../posterior';
import { CurveDensity } from './density';
import { drawScale, type CurveModel, type Point } from './model';
import type { Stratum } from './strata';

/** Posterior draws of a calibration curve for every profile. */
export class CurveFit {
  /** Null where there were no labels, so that the draws came straight from the prior. */
  readonly divergences: number | null;
  draws: number;
  /** Draws of the shared coefficients. */
  shared: Float64Array[];
  /** By effect. Null where each group has its own. */
  private scales: (Float64Array | null)[];
  private readonly deviations: Map<number, Float64Array>[];
  /** For the latest profile: its group in each effect, and the coefficients as far as that effect. */
  private partial: { group: number; sums: Float64Array[] }[] = [];
  private latest: Float64Array[] | null = null;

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
    const series = Array.from(
      { length: density.firstDeviation + density.deviations.length },
      () => new Float64Array(this.draws),
    );
    this.shared = series.slice(0, terms.length);
    this.scales = density.scaleOfEffect.map((at) => (at < 0 ? null : series[at]));
    this.deviations = effects.map(() => new Map<number, Float64Array>());
    density.deviations.forEach(({ effect, group }, i) => {
      this.deviations[effect].set(group, series[density.firstDeviation + i]);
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
      streams: Array.from({ length: CHAINS }, (_, chain) => streamFor(seed, 'chain', chain)),
      plan,
      keep(position, draw) {
        density.decode(position, unused);
        for (let i = 0; i < series.length; i++) series[i][draw] = density.values[i];
      },
      onProgress,
    });
  }

  /** Keeps evenly spaced draws, once the diagnostics have seen them all. */
  thinTo(draws: number): void {
    const step = this.draws / draws;
    const thin = (series: Float64Array): Float64Array =>
      series.slice(0, draws).map((_, draw) => series[draw * step]);
    this.shared = this.shared.map(thin);
    this.scales = this.scales.map((series) => series && thin(series));
    for (const groups of this.deviations)
      for (const [group, series] of groups) groups.set(group, thin(series));
    [this.partial, this.latest] = [[], null];
    this.draws = draws;
  }

  /** Draws of the chance of the event. */
  chances(point: Point, out: Float64Array = new Float64Array(this.draws)): Float64Array {
    // One pass for all the terms. A model with fewer repeats its first, with no weight.
    const [c0, c1 = c0, c2 = c0, c3 = c0, c4 = c0] = this.coefficientsOf(point.profile);
    const [f0, f1 = 0, f2 = 0, f3 = 0, f4 = 0] = this.model.terms.map(({ feature }) => feature(point));
    for (let draw = 0; draw < out.length; draw++) {
      out[draw] =
        1 / (1 + exp(-(f0 * c0[draw] + f1 * c1[draw] + f2 * c2[draw] + f3 * c3[draw] + f4 * c4[draw])));
    }
    return out;
  }

  /** Profiles come in the order of their groups, so all but the last few sums are those of the profile before. */
  private coefficientsOf(profile: number): Float64Array[] {
    const { terms, effects } = this.model;
    let sums = this.shared;
    effects.forEach(({ loadings, groupOfProfile, exempt }, effect) => {
      const [group, before] = [groupOfProfile[profile], sums];
      const own = (this.partial[effect] ??= {
        group: -1,
        sums: before.map((sum, term) => (loadings[term] ? sum.slice() : sum)),
      });
      sums = own.sums;
      if (own.group === group && this.latest) return;
      [own.group, this.latest] = [group, null];
      loadings.forEach((loading, term) => {
        if (group === exempt) sums[term].set(before[term]);
        else if (loading !== 0) addScaled(sums[term], before[term], loading, this.deviationOf(effect, group));
      });
    });
    // The cap only matters under a huge prior scale, where two infinite terms would otherwise give NaN.
    return (this.latest ??= sums.map((sum, term) =>
      terms[term].link === 'exp' ? sum.map((draw) => exp(Math.min(draw, 300))) : sum,
    ));
  }

  /** A group with no labels is drawn from its prior, on a stream of its own so that the order of asking is immaterial. */
  private deviationOf(effect: number, group: number): Float64Array {
    let draws = this.deviations[effect].get(group);
    if (!draws) {
      const random = streamFor(this.seed, 'unlabelled group', effect, group);
      const [scales, prior] = [this.scales[effect], this.model.effects[effect].scale];
      draws = new Float64Array(this.draws).map(
        (_, draw) => (scales?.[draw] ?? drawScale(random, prior)) * random.normal(),
      );
      this.deviations[effect].set(group, draws);
    }
    return draws;
  }

  private drawFromPrior(): void {
    const random = streamFor(this.seed, 'prior');
    for (let draw = 0; draw < this.draws; draw++) {
      this.model.terms.forEach(
        ({ mean, sd }, term) => (this.shared[term][draw] = mean + sd * random.normal()),
      );
      this.scales.forEach((scales, effect) => {
        if (scales) scales[draw] = drawScale(random, this.model.effects[effect].scale);
      });
    }
  }
}
