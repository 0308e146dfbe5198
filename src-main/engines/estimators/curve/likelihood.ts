import { exp, log, square } from '../../../stats/elementary';
import { TERM_SLOTS, type Term } from './model';
import type { Stratum } from './strata';

/** Each labelled stratum is stored as its features, then its labels and its positives. */
const LABELS = TERM_SLOTS + 1;
const STRIDE = LABELS + 2;

/** Up to this many labels, multiplying into a running product is quicker than taking a logarithm. */
const FEW_LABELS = 12;

/** Beyond these log odds, 1 + e^x is e^x to the last digit. Below them, no product of `FEW_LABELS` can overflow. */
const CERTAIN = 37;

/** The binomial likelihood of the labels. Unlabelled rows do not enter it, so the size of the pool costs nothing. */
export class CurveLikelihood {
  /** The profiles that have labels. Coefficients are laid out `TERM_SLOTS` to each, in this order. */
  readonly profiles: number[] = [];
  /** As of the last `evaluate`: the derivative by the coefficient that everybody has in common. */
  commonSlope = 0;
  private readonly ends: Int32Array;
  private readonly data: Float64Array;

  constructor(terms: readonly Term[], strata: readonly Stratum[]) {
    const labelled = strata.filter((stratum) => stratum.labelled > 0);
    const ends: number[] = [];
    this.data = new Float64Array(labelled.length * STRIDE);
    labelled.forEach((stratum, index) => {
      const { profile, labelled: labels, positives } = stratum;
      if (this.profiles.at(-1) !== profile) this.profiles.push(profile);
      ends[this.profiles.length - 1] = (index + 1) * STRIDE;
      terms.forEach(({ feature }, term) => (this.data[index * STRIDE + term] = feature(stratum)));
      this.data.set([labels, positives], index * STRIDE + LABELS);
    });
    this.ends = Int32Array.from(ends);
  }

  /** The log likelihood. Its gradient with respect to the coefficients is written into `slopes`. */
  evaluate(coefficients: Float64Array, slopes: Float64Array, common: number): number {
    const { data, ends } = this;
    let total = 0;
    let product = 1;
    let s4 = 0;
    for (let unit = 0, at = 0; unit < ends.length; unit++) {
      const base = unit * TERM_SLOTS;
      const c0 = coefficients[base];
      const c1 = coefficients[base + 1];
      const c2 = coefficients[base + 2];
      const c3 = coefficients[base + 3];
      let s0 = 0;
      let s1 = 0;
      let s2 = 0;
      let s3 = 0;
      for (const end = ends[unit]; at < end; at += STRIDE) {
        const f0 = data[at];
        const f1 = data[at + 1];
        const f2 = data[at + 2];
        const f3 = data[at + 3];
        const f4 = data[at + 4];
        const labels = data[at + 5];
        const positives = data[at + 6];
        const logOdds = c0 * f0 + c1 * f1 + common * f4 + (c2 * f2 + c3 * f3);
        // y x - n log(1 + e^x). Nothing branches on the sign of x, which a processor cannot predict.
        const sum = 1 + exp(logOdds);
        total += positives * logOdds;
        if (logOdds > CERTAIN) total -= labels * logOdds;
        else if (labels > FEW_LABELS || labels !== (labels | 0)) total -= labels * log(sum);
        else for (let label = labels | 0; label > 0; label--) product *= sum;
        if (product > 1e100) {
          total -= log(product);
          product = 1;
        }
        const residual = positives - labels + labels / sum;
        s0 += residual * f0;
        s1 += residual * f1;
        s2 += residual * f2;
        s3 += residual * f3;
        s4 += residual * f4;
      }
      slopes[base] = s0;
      slopes[base + 1] = s1;
      slopes[base + 2] = s2;
      slopes[base + 3] = s3;
    }
    this.commonSlope = s4;
    return total - log(product);
  }

  /** A rough Fisher information for an effect on one profile, taking its labels' smoothed rate for every chance. */
  information(unit: number, loadings: readonly number[]): number {
    const { data, ends } = this;
    let [labels, positives, squares] = [0, 0, 0];
    for (let at = ends[unit - 1] ?? 0; at < ends[unit]; at += STRIDE) {
      const feature = loadings.reduce((sum, loading, term) => sum + loading * data[at + term], 0);
      if (feature === 0) continue;
      labels += data[at + LABELS];
      positives += data[at + LABELS + 1];
      squares += data[at + LABELS] * square(feature);
    }
    const rate = (positives + 0.5) / (labels + 1);
    return rate * (1 - rate) * squares;
  }
}
