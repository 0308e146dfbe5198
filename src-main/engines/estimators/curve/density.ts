import { exp, log } from '../../../stats/elementary';
import type { Target } from '../../../stats/nuts';
import { layOutDeviations, type Deviation } from './layout';
import { CurveLikelihood } from './likelihood';
import { TERM_SLOTS, type CurveModel } from './model';
import type { Stratum } from './strata';

/**
 * A curve model's posterior, in coordinates whose priors are all near a standard normal: first the shared coefficients,
 * then the scales, then the deviations.
 *
 * A deviation with scale s and information h is u s / sqrt(1 + h s^2). That is the non-centred form u s while the
 * labels say little, and the centred form u / sqrt(h) once they say much, so neither kind of funnel forms.
 */
export class CurveDensity implements Target {
  readonly dimension: number;
  readonly coupled: number;
  readonly deviations: readonly Deviation[];
  /** The shared coefficients, scales and deviations on the model's own scale, as of the last `decode`. */
  readonly values: Float64Array;

  private readonly likelihood: CurveLikelihood;
  private readonly firstDeviation: number;
  private readonly scaleOf: Int32Array;
  private readonly information: Float64Array;
  /** Pairs: a coefficient's slot, and a value that is added into it. */
  private readonly sums: Int32Array;
  private readonly expSlots: Int32Array;
  private readonly coefficients: Float64Array;
  private readonly slopes: Float64Array;
  private readonly pull: Float64Array;
  /** For each value, its derivative by its own coordinate; for a deviation, 1 / sqrt(1 + h s^2). */
  private readonly stretch: Float64Array;

  constructor(
    private readonly model: CurveModel,
    strata: readonly Stratum[],
  ) {
    const { terms, effects } = model;
    this.likelihood = new CurveLikelihood(terms, strata);
    const { deviations, coupled } = layOutDeviations(model, this.likelihood);
    this.deviations = deviations;
    this.firstDeviation = terms.length + effects.length;
    this.dimension = this.firstDeviation + deviations.length;
    this.coupled = this.firstDeviation + coupled;
    this.scaleOf = Int32Array.from(deviations, ({ effect }) => terms.length + effect);
    this.information = Float64Array.from(deviations, ({ information }) => information);
    const slots = this.likelihood.profiles.flatMap((_, unit) =>
      terms.map((__, term) => unit * TERM_SLOTS + term),
    );
    this.sums = Int32Array.from([
      ...slots.flatMap((slot) => [slot, slot % TERM_SLOTS]),
      ...deviations.flatMap((deviation, i) =>
        deviation.slots.flatMap((slot) => [slot, this.firstDeviation + i]),
      ),
    ]);
    this.expSlots = Int32Array.from(slots.filter((slot) => terms[slot % TERM_SLOTS].link === 'exp'));
    this.coefficients = new Float64Array(this.likelihood.profiles.length * TERM_SLOTS);
    this.slopes = new Float64Array(this.coefficients.length);
    this.values = new Float64Array(this.dimension);
    this.pull = new Float64Array(this.dimension);
    this.stretch = new Float64Array(this.dimension);
  }

  /** Fills `values`, and returns the log prior with its gradient at fixed scales. */
  decode(position: Float64Array, gradient: Float64Array): number {
    const { values, stretch, scaleOf, information, firstDeviation } = this;
    const { terms, effects } = this.model;
    let logPrior = 0;
    let jacobian = 1;
    for (let i = 0; i < terms.length; i++) {
      values[i] = terms[i].mean + terms[i].sd * position[i];
      stretch[i] = terms[i].sd;
      logPrior -= (position[i] * position[i]) / 2;
      gradient[i] = -position[i];
    }
    for (let i = terms.length; i < firstDeviation; i++) {
      const prior = effects[i - terms.length].scale;
      const x = position[i];
      if (prior.family === 'log-normal') {
        values[i] = prior.median * exp(prior.spread * x);
        stretch[i] = prior.spread * values[i];
        logPrior -= (x * x) / 2;
        gradient[i] = -x;
      } else {
        // log(1 + e^x) rather than e^x, under which a half-normal's upper tail is a wall that trajectories hit.
        const grown = exp(x);
        const unit = log(1 + grown);
        const rate = grown / (1 + grown);
        values[i] = prior.sd * unit;
        stretch[i] = prior.sd * rate;
        jacobian *= rate;
        logPrior -= (unit * unit) / 2;
        gradient[i] = 1 - rate - unit * rate;
      }
    }
    for (let j = 0, i = firstDeviation; j < scaleOf.length; j++, i++) {
      const scale = values[scaleOf[j]];
      const shrink = 1 / Math.sqrt(1 + information[j] * scale * scale);
      const standard = position[i] * shrink;
      values[i] = standard * scale;
      stretch[i] = shrink;
      logPrior -= (standard * standard) / 2;
      gradient[i] = -standard * shrink;
      jacobian *= shrink;
      if (jacobian < 1e-250) {
        logPrior += log(jacobian);
        jacobian = 1;
      }
    }
    return logPrior + log(jacobian);
  }

  logDensity(position: Float64Array, gradient: Float64Array): number {
    const { values, stretch, pull, scaleOf, information, firstDeviation } = this;
    const logDensity = this.decode(position, gradient) + this.logLikelihood();
    for (let j = 0, i = firstDeviation; j < scaleOf.length; j++, i++) {
      const scale = values[scaleOf[j]];
      const shrink = stretch[i];
      const standard = position[i] * shrink;
      gradient[i] += pull[i] * scale * shrink;
      // The scale acts through the deviation itself, through its prior and through the Jacobian.
      pull[scaleOf[j]] +=
        shrink * shrink * (pull[i] * standard + information[j] * scale * (standard * standard - 1));
    }
    for (let i = 0; i < firstDeviation; i++) gradient[i] += pull[i] * stretch[i];
    return logDensity;
  }

  /** At `values`. Leaves its derivative by each of them in `pull`. */
  private logLikelihood(): number {
    const { values, pull, sums, expSlots, coefficients, slopes } = this;
    for (let slot = 0; slot < coefficients.length; slot++) coefficients[slot] = 0;
    for (let i = 0; i < pull.length; i++) pull[i] = 0;
    for (let at = 0; at < sums.length; at += 2) coefficients[sums[at]] += values[sums[at + 1]];
    for (let at = 0; at < expSlots.length; at++) coefficients[expSlots[at]] = exp(coefficients[expSlots[at]]);
    const logLikelihood = this.likelihood.evaluate(coefficients, slopes);
    for (let at = 0; at < expSlots.length; at++) slopes[expSlots[at]] *= coefficients[expSlots[at]];
    for (let at = 0; at < sums.length; at += 2) pull[sums[at + 1]] += slopes[sums[at]];
    return logLikelihood;
  }
}
