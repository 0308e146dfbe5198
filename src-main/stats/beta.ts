import type { Estimate, Regions } from '../../shared/estimates';
import { normalQuantile, solve } from './distributions';
import { exp, log, log1p, logistic, logit } from './elementary';
import type { Random } from './random';
import { countBelow } from './summaries';

const STEP = 1 / 24;
/** The table ends where the density has fallen to e^-30 of that at the mode. */
const NEGLIGIBLE = -30;

interface Node {
  value: number;
  logOdds: number;
  /** How fast the log odds rise with the node's number. */
  stretch: number;
  weight: number;
  /** The weight's derivative by the node's number. */
  slope: number;
}

/**
 * A Beta distribution, tabulated over its log odds, where it is smooth and has one mode whatever its shapes. The nodes
 * spread out as sinh does, which reaches the long tail of a tiny shape. It is good to about 1e-6.
 */
export class Beta {
  readonly mean: number;
  readonly variance: number;
  private readonly nodes: Node[];
  private readonly logOdds: Float64Array;
  private readonly cumulative: Float64Array;

  constructor(
    readonly a: number,
    readonly b: number,
  ) {
    this.mean = a / (a + b);
    this.variance = (this.mean * (1 - this.mean)) / (a + b + 1);
    const nodes = (this.nodes = this.tail(-1).reverse().slice(0, -1).concat(this.tail(1)));
    const total = nodes.reduce((sum, { weight }) => sum + weight, 0);
    this.logOdds = new Float64Array(nodes.length);
    this.cumulative = new Float64Array(nodes.length);
    for (let at = 0, passed = 0; at < nodes.length; at++) {
      const node = nodes[at];
      node.weight /= total;
      this.logOdds[at] = node.logOdds;
      // The trapezium rule, with Euler and Maclaurin's correction.
      this.cumulative[at] = (passed += node.weight) - node.weight / 2 - node.slope / total / 12;
    }
  }

  cdf(x: number): number {
    return x <= 0 ? 0 : x >= 1 ? 1 : this.belowLogOdds(logit(x));
  }

  quantile(p: number): number {
    const { logOdds } = this;
    const above = Math.min(logOdds.length - 1, Math.max(1, countBelow(this.cumulative, p)));
    return logistic(solve((z) => this.belowLogOdds(z), p, logOdds[above - 1], logOdds[above]));
  }

  estimate(level: number): Estimate {
    return { mean: this.mean, lower: this.quantile((1 - level) / 2), upper: this.quantile((1 + level) / 2) };
  }

  /** Evenly spaced quantiles in a random order, which are quicker than independent draws and nearer the truth. */
  draws(random: Random, count: number): Float64Array {
    const { nodes, cumulative } = this;
    const draws = new Float64Array(count);
    for (let draw = 0, above = 1; draw < count; draw++) {
      const p = (draw + 0.5) / count;
      while (cumulative[above] < p) above++;
      const share = (p - cumulative[above - 1]) / (cumulative[above] - cumulative[above - 1]);
      const place = random.integer(draw + 1);
      draws[draw] = draws[place];
      draws[place] = (1 - share) * nodes[above - 1].value + share * nodes[above].value;
    }
    return draws;
  }

  /**
   * The chance of lying below `shift` + `factor` × another that is independent of this one, by quadrature over the
   * narrower of the two.
   */
  below(other: Beta, shift: number, factor = 1): number {
    const isNarrower = this.variance < factor * factor * other.variance;
    const { nodes } = isNarrower ? this : other;
    let sum = 0;
    let total = 0;
    for (let at = 0; at < nodes.length; at++) {
      const { value, weight } = nodes[at];
      if (weight <= 1e-10) continue;
      sum +=
        weight * (isNarrower ? 1 - other.cdf((value - shift) / factor) : this.cdf(factor * value + shift));
      total += weight;
    }
    return sum / total;
  }

  minus(other: Beta, level: number, tolerance: number): Estimate & Regions {
    const below = (gap: number): number => this.below(other, gap);
    const mean = this.mean - other.mean;
    // By Cantelli's inequality, no end of the interval is further from the mean.
    const reach = Math.sqrt(((this.variance + other.variance) * (1 + level)) / (1 - level));
    // As a normal score the distribution is nearly a straight line, which is solved in a few steps.
    const scoreOf = (gap: number): number => normalQuantile(Math.min(1 - 1e-12, Math.max(1e-12, below(gap))));
    const [lower, upper] = [-level, level].map((side) =>
      solve(scoreOf, normalQuantile((1 + side) / 2), mean - reach, mean + reach, 1e-5),
    );
    const [pBelow, pAbove] = [below(-tolerance), 1 - below(tolerance)];
    return { mean, lower, upper, pBelow, pWithin: Math.max(0, 1 - pBelow - pAbove), pAbove };
  }

  /** From the mode outwards. */
  private tail(direction: 1 | -1): Node[] {
    const { a, b } = this;
    const mode = log(a / b);
    const scale = Math.min(1, Math.sqrt(1 / a + 1 / b));
    const growth = exp(direction * STEP);
    const nodes: Node[] = [];
    for (let height = 0, peak = 0, grown = 1; height > NEGLIGIBLE; grown *= growth) {
      const offset = (scale * (grown - 1 / grown)) / 2;
      const stretch = (STEP * scale * (grown + 1 / grown)) / 2;
      const logOdds = mode + offset;
      const lesserOdds = exp(-Math.abs(logOdds));
      const value = (logOdds < 0 ? lesserOdds : 1) / (1 + lesserOdds);
      const logDensity = (logOdds < 0 ? a : -b) * logOdds - (a + b) * log1p(lesserOdds);
      if (nodes.length === 0) peak = logDensity;
      height = logDensity - peak;
      const density = exp(height);
      const slope = density * ((a - (a + b) * value) * stretch * stretch + offset * STEP * STEP);
      nodes.push({ value, logOdds, stretch, weight: density * stretch, slope });
    }
    return nodes;
  }

  /** Hermite's cubic between two nodes. */
  private belowLogOdds(z: number): number {
    const { nodes, cumulative } = this;
    const above = countBelow(this.logOdds, z);
    if (above === 0 || above === nodes.length) return Math.sign(above);
    const from = nodes[above - 1];
    const to = nodes[above];
    const width = to.logOdds - from.logOdds;
    const t = (z - from.logOdds) / width;
    const rise = cumulative[above] - cumulative[above - 1];
    const bend =
      (1 - t) * ((width * from.weight) / from.stretch - rise) - t * ((width * to.weight) / to.stretch - rise);
    return Math.min(1, Math.max(0, cumulative[above - 1] + t * (rise + (1 - t) * bend)));
  }
}
