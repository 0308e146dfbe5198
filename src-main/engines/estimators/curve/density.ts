import { exp, log } from '../../../stats/elementary';
import type { Target } from '../../../stats/nuts';
import { Coefficients } from './coefficients';
import { layOutDeviations, type Deviation } from './layout';
import { CurveLikelihood } from './likelihood';
import { isLocal, SLAB_STEEPNESS, slabShare, type CurveModel, type ScalePrior } from './model';
import type { Stratum } from './strata';

/**
 * A curve model's posterior, in coordinates whose priors are all near a standard normal: first the shared coefficients,
 * then the scales that groups share, then the deviations, and last the deviations' own scales.
 *
 * A deviation with scale s and information h is u s / sqrt(1 + h s^2). That is the non-centred form u s while the
 * labels say little, and the centred form u / sqrt(h) once they say much, so neither kind of funnel forms.
 */
export class CurveDensity implements Target {
  readonly dimension: number;
  readonly coupled: number;
  readonly deviations: readonly Deviation[];
  readonly firstDeviation: number;
  /** For each effect, where its shared scale lies; -1 if it has none. */
  readonly scaleOfEffect: readonly number[];
  /** The shared coefficients, scales and deviations on the model's own scale, as of the last `decode`. */
  readonly values: Float64Array;

  private readonly coefficients: Coefficients;
  private readonly scales: { at: number; prior: ScalePrior }[] = [];
  private readonly scaleOf: Int32Array;
  private readonly information: Float64Array;
  private readonly pull: Float64Array;
  /** For each value, its derivative by its own coordinate; for a deviation, 1 / sqrt(1 + h s^2). */
  private readonly stretch: Float64Array;

  constructor(
    private readonly model: CurveModel,
    strata: readonly Stratum[],
  ) {
    const { terms, effects } = model;
    const likelihood = new CurveLikelihood(terms, strata);
    const { deviations, coupled } = layOutDeviations(model, likelihood);
    this.deviations = deviations;
    let next = terms.length;
    const placeScale = (prior: ScalePrior): number => {
      this.scales.push({ at: next, prior });
      return next++;
    };
    this.scaleOfEffect = effects.map(({ scale }) => (isLocal(scale) ? -1 : placeScale(scale)));
    this.firstDeviation = next;
    next += deviations.length;
    this.scaleOf = Int32Array.from(deviations, ({ effect }) =>
      this.scaleOfEffect[effect] < 0 ? placeScale(effects[effect].scale) : this.scaleOfEffect[effect],
    );
    this.dimension = next;
    this.coupled = this.firstDeviation + coupled;
    this.information = Float64Array.from(deviations, ({ information }) => information);
    this.coefficients = new Coefficients(model, likelihood, deviations, this.firstDeviation);
    this.values = new Float64Array(this.dimension);
    this.pull = new Float64Array(this.dimension);
    this.stretch = new Float64Array(this.dimension);
  }

  /** Fills `values`, and returns the log prior with its gradient at fixed scales. */
  decode(position: Float64Array, gradient: Float64Array): number {
    const { values, stretch, scaleOf, information, firstDeviation } = this;
    const { terms } = this.model;
    let logPrior = 0;
    let jacobian = 1;
    for (let i = 0; i < terms.length; i++) {
      values[i] = terms[i].mean + terms[i].sd * position[i];
      stretch[i] = terms[i].sd;
      logPrior -= (position[i] * position[i]) / 2;
      gradient[i] = -position[i];
    }
    for (const { at: i, prior } of this.scales) {
      const x = position[i];
      if (prior.family === 'spike-and-slab') {
        const share = slabShare(prior, x);
        values[i] = prior.spike + (prior.slab - prior.spike) * share;
        stretch[i] = (prior.slab - prior.spike) * SLAB_STEEPNESS * share * (1 - share);
        logPrior -= (x * x) / 2;
        gradient[i] = -x;
      } else if (prior.family === 'log-normal') {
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
    const logDensity = this.decode(position, gradient) + this.coefficients.logLikelihood(values, pull);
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
    for (let i = firstDeviation + scaleOf.length; i < values.length; i++) gradient[i] += pull[i] * stretch[i];
    return logDensity;
  }
}
