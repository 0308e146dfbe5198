import type { Estimate, Regions } from '../../shared/estimates';
import { solve } from './distributions';
import { exp, log, log1p, logistic, logit } from './elementary';
import { countBelow } from './summaries';

const STEP = 1 / 24;
/** The table ends where the density has fallen to e^-30 of that at the mode. */
const NEGLIGIBLE = -30;

interface Node {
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
    const nodes = (this.nodes = [...this.tail(-1).reverse(), ...this.tail(1).slice(1)]);
    const total = nodes.reduce((sum, { weight }) => sum + weight, 0);
    this.logOdds = Float64Array.from(nodes, ({ logOdds }) => logOdds);
    let passed = 0;
    // The trapezium rule, with Euler and Maclaurin's correction.
    this.cumulative = Float64Array.from(nodes, (node) => {
      node.weight /= total;
      node.slope /= total;
      return (passed += node.weight) - node.weight / 2 - node.slope / 12;
    });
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

  /** This minus another that is independent of it, by quadrature over the narrower of the two. */
  minus(other: Beta, level: number, tolerance: number): Estimate & Regions {
    const isNarrower = this.variance < other.variance;
    const nodes = (isNarrower ? this : other).nodes.filter(({ weight }) => weight > 1e-10);
    const values = nodes.map(({ logOdds }) => logistic(logOdds));
    const total = nodes.reduce((sum, { weight }) => sum + weight, 0);
    const below = (gap: number): number =>
      nodes.reduce(
        (sum, { weight }, node) =>
          sum + weight * (isNarrower ? 1 - other.cdf(values[node] - gap) : this.cdf(values[node] + gap)),
        0,
      ) / total;
    const mean = this.mean - other.mean;
    // By Cantelli's inequality, no end of the interval is further from the mean.
    const reach = Math.sqrt(((this.variance + other.variance) * (1 + level)) / (1 - level));
    const [pBelow, pAbove] = [below(-tolerance), 1 - below(tolerance)];
    return {
      mean,
      lower: solve(below, (1 - level) / 2, mean - reach, mean + reach),
      upper: solve(below, (1 + level) / 2, mean - reach, mean + reach),
      pBelow,
      pWithin: Math.max(0, 1 - pBelow - pAbove),
      pAbove,
    };
  }

  /** From the mode outwards. */
  private tail(direction: 1 | -1): Node[] {
    const { a, b } = this;
    const mode = log(a / b);
    const scale = Math.min(1, Math.sqrt(1 / a + 1 / b));
    const heightAt = (z: number): number => (z < 0 ? a * z : -b * z) - (a + b) * log1p(exp(-Math.abs(z)));
    const peak = heightAt(mode);
    const nodes: Node[] = [];
    for (let height = 0; height > NEGLIGIBLE;) {
      const grown = exp(direction * nodes.length * STEP);
      const [offset, stretch] = [(scale * (grown - 1 / grown)) / 2, (STEP * scale * (grown + 1 / grown)) / 2];
      const logOdds = mode + offset;
      height = heightAt(logOdds) - peak;
      const pull = a * logistic(-logOdds) - b * logistic(logOdds);
      const density = exp(height);
      const slope = density * (pull * stretch * stretch + offset * STEP * STEP);
      nodes.push({ logOdds, stretch, weight: density * stretch, slope });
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
