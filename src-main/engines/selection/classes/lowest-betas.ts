import { logGamma } from '../../../stats/distributions';
import { exp, log, log1p } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import { drawBeta } from '../../../stats/variates';

/** An arm more likely than this to fall below the bar is simply drawn. */
const THINNING_LIMIT = 0.4;
/** The bar is set so that about this many more than are wanted fall below it. */
const SPARE = 4;

/**
 * Finds the lowest few of many independent Beta draws, exactly, without making most of them. Below a bar t the density
 * is at most f(t) (x / t)^(k - 1), where k = a - max(0, b - 1) t / (1 - t). That envelope has mass f(t) t / k, so an
 * arm proposes a value from it only that often, and a rejected or unmade proposal means a draw above the bar.
 */
export class LowestBetas {
  private bar = NaN;
  private readonly power: Float64Array;
  /** -ln(1 - the envelope's mass), so that one exponential clock serves all the arms. Infinite for an arm to be drawn. */
  private readonly hazard: Float64Array;

  /** The shapes may change, so long as `changed` is told. */
  constructor(
    private readonly a: Float64Array,
    private readonly b: Float64Array,
  ) {
    this.power = new Float64Array(a.length);
    this.hazard = new Float64Array(a.length).fill(Infinity);
  }

  changed(arm: number): void {
    const { bar } = this;
    const [a, b] = [this.a[arm], this.b[arm]];
    const power = (this.power[arm] = a - (Math.max(0, b - 1) * bar) / (1 - bar));
    this.hazard[arm] = Infinity;
    if (!(power > 0 && bar > 0 && bar < 1)) return;
    const logHeight = a * log(bar) + (b - 1) * log1p(-bar) + logGamma(a + b) - logGamma(a) - logGamma(b);
    const mass = exp(logHeight) / power;
    if (mass < THINNING_LIMIT) this.hazard[arm] = -log1p(-mass);
  }

  /** Writes draws into `values` for the arms that it returns, among which are the lowest `count`. */
  draw(arms: readonly number[], count: number, values: Float64Array, random: Random): readonly number[] {
    const { a, b, bar, hazard } = this;
    const below: number[] = [];
    let clock = -log(random.uniform());
    for (const arm of arms) {
      if (hazard[arm] === Infinity) values[arm] = drawBeta(random, a[arm], b[arm]);
      else if ((clock -= hazard[arm]) > 0) continue;
      else {
        values[arm] = this.propose(arm, random);
        clock = -log(random.uniform());
      }
      if (values[arm] < bar) below.push(arm);
    }
    if (below.length >= count) {
      if (below.length > 2 * (count + SPARE)) this.moveBar(arms, below, count, values);
      return below;
    }
    for (const arm of arms) {
      if (hazard[arm] === Infinity || below.includes(arm)) continue;
      do values[arm] = drawBeta(random, a[arm], b[arm]);
      while (values[arm] < bar);
    }
    this.moveBar(arms, arms, count, values);
    return arms;
  }

  /** Infinity if rejected. */
  private propose(arm: number, random: Random): number {
    const { bar } = this;
    const logRatio = log(random.uniform()) / this.power[arm];
    const value = bar * exp(logRatio);
    const logAcceptance =
      (this.a[arm] - this.power[arm]) * logRatio + (this.b[arm] - 1) * log((1 - value) / (1 - bar));
    return log(random.uniform()) < logAcceptance ? value : Infinity;
  }

  private moveBar(
    arms: readonly number[],
    drawn: readonly number[],
    count: number,
    values: Float64Array,
  ): void {
    const sorted = Float64Array.from(drawn, (arm) => values[arm]).sort();
    this.bar = sorted[Math.min(sorted.length - 1, count + SPARE)];
    for (const arm of arms) this.changed(arm);
  }
}
