import type { Estimate } from '../../../shared/estimates';
import { normalQuantile } from '../../stats/distributions';
import { exp, log, square } from '../../stats/elementary';
import { countedMoments, holdsBoth, mantelHaenszel, standardise, type Stratum } from '../../stats/stratified';
import { mean, regionsOf, summarise } from '../../stats/summaries';
import { drawBeta } from '../../stats/variates';
import { streamFor } from '../estimators/posterior';
import { around, defined, isMostlyDefined, subtract, type GapFigures } from '../figures/quantities';
import type { Unavailable } from '../figures/unavailable';
import { eitherWay, exponentiated, fromNormal, regionsAround } from '../findings/judge';
import { isKnown, obstacleTo, type Outcomes, type Part, type ScoreTables } from './score-tables';

type Both<Value> = readonly [own: Value, reference: Value];

const NO_SHARED_SCORE =
  'Nobody in the reference group has a score like this group’s, so there is nobody to compare with.';
const NO_LABEL_THERE = 'No case has been labelled at the scores that the two groups share.';

/** The outcome rate of a group, against the reference's at the group's own scores. Scores that only one has are left out. */
export class EqualScore {
  readonly obstacle: Unavailable | null;
  readonly isExact: boolean;
  /** By level: what one row counts for in each of the two rates. */
  readonly weights: Both<Float64Array>;
  private readonly rows: Float64Array[];
  private readonly parts: Part[][];

  constructor(
    private readonly tables: ScoreTables,
    private readonly groups: Both<number>,
  ) {
    const [own, theirs] = (this.rows = groups.map((group) => tables.rows(group)));
    const shared = own.reduce((sum, rows, level) => sum + (theirs[level] > 0 ? rows : 0), 0);
    const shares = own.map((rows, level) => (rows > 0 && theirs[level] > 0 ? rows / shared : 0));
    const perRow = (rows: Float64Array): Float64Array =>
      shares.map((share, level) => share && share / rows[level]);
    this.weights = [perRow(own), perRow(theirs)];
    this.parts = groups.map((group) => tables.parts[group].filter(({ level }) => shares[level] > 0));
    this.isExact = isKnown(this.parts.flat());
    this.obstacle =
      shared > 0 ? obstacleTo(tables.fit, this.parts.flat()) : { reason: NO_SHARED_SCORE, bounds: null };
  }

  get unmatched(): number {
    return this.rows[0].reduce((sum, rows, level) => sum + (this.weights[0][level] > 0 ? 0 : rows), 0);
  }

  /** The two rates in each draw, for these rows. NaN where no outcome stands at the shared scores. */
  rates(outcomes: Both<Outcomes>): Float64Array[] {
    return outcomes.map(({ draws, levels, events, others }, side) => {
      const weights = this.weights[side];
      const rates = new Float64Array(draws).map((_, draw) => {
        let [hits, misses] = [0, 0];
        for (let level = 0; level < levels; level++) {
          hits += weights[level] * events[draw * levels + level];
          misses += weights[level] * others[draw * levels + level];
        }
        return hits / (hits + misses);
      });
      return draws > 1 ? rates : new Float64Array(this.tables.fit.draws).fill(rates[0]);
    });
  }

  /**
   * The same from resampled labels. Where the reference is scarce at the group's scores its few labels there, or none,
   * decide its rate, so each draw imagines one more with the weight that such a label would have.
   */
  modelFreeRates(outcomes: Both<Outcomes>): Float64Array[] {
    const [own, theirs] = this.rates(outcomes);
    const { fit } = this.tables;
    const labelledShares = this.tables
      .arms(this.groups[1])
      .map(
        (arm) =>
          arm.reduce((sum, { labelled }) => sum + labelled, 1) / arm.reduce((sum, { rows }) => sum + rows, 1),
      );
    let [open, spread] = [0, 0];
    for (const { level, arm, rows, labelled } of this.parts[1]) {
      open += this.weights[1][level] * (rows - labelled);
      spread += (square(this.weights[1][level]) * (rows - labelled)) / labelledShares[arm];
    }
    if (open === 0) return [own, theirs];
    const random = streamFor(fit.analysis.seed, ...this.tables.nameOf(this.groups[0], 'imagined'));
    const labels = (square(open) / spread) * this.tables.worth(this.parts[1]);
    return [
      own,
      theirs.map((rate) => rate + open * drawBeta(random, 1, labels) * (random.integer(2) - rate)),
    ];
  }

  /** What a process adds to the file's own gap. `means` has one draw. */
  processError(means: Both<Outcomes>): number {
    return this.tables.fit.analysis.scope === 'file'
      ? 0
      : (standardise(this.strata(means), 'rate')?.gap.error ?? 0);
  }

  gap([own, theirs]: readonly Float64Array[], error: number): GapFigures | Unavailable {
    const { analysis } = this.tables.fit;
    const gaps = subtract(own, theirs);
    if (!isMostlyDefined(gaps)) return { reason: NO_LABEL_THERE, bounds: null };
    const within = (estimate: Estimate): Estimate => ({
      ...estimate,
      lower: Math.max(-1, estimate.lower),
      upper: Math.min(1, estimate.upper),
    });
    if (this.isExact) {
      const contrast = fromNormal(gaps[0], error);
      const estimate = around(gaps[0], contrast.interval(analysis.level));
      return { ...within(estimate), ...regionsAround(contrast, eitherWay(analysis.tolerance)) };
    }
    const draws = this.withError(defined(gaps), error, 'gap');
    const estimate = around(mean(defined(gaps)), summarise(draws, analysis.level));
    return { ...within(estimate), ...regionsOf(draws, analysis.tolerance) };
  }

  oddsRatio(outcomes: Both<Outcomes>, means: Both<Outcomes>): Estimate | null {
    const { scope, level } = this.tables.fit.analysis;
    const pooled = mantelHaenszel(this.strata(means));
    if (!pooled) return null;
    const error = scope === 'file' ? 0 : pooled.error;
    if (this.isExact)
      return around(exp(pooled.centre), exponentiated(fromNormal(pooled.centre, error)).interval(level));
    const [own, theirs] = outcomes;
    const shares = this.weights[0].map((weight, at) => weight && 1 / (this.rows[0][at] + this.rows[1][at]));
    const logs = new Float64Array(this.tables.fit.draws).map((_, draw) => {
      const [first, second] = outcomes.map(({ draws, levels }) => (draws > 1 ? draw * levels : 0));
      let [above, below] = [0, 0];
      for (let at = 0; at < shares.length; at++) {
        above += shares[at] * own.events[first + at] * theirs.others[second + at];
        below += shares[at] * own.others[first + at] * theirs.events[second + at];
      }
      return log(above / below);
    });
    if (!isMostlyDefined(logs)) return null;
    const { lower, upper } = summarise(this.withError(defined(logs), error, 'odds').map(exp), level);
    return Number.isFinite(upper) ? around(exp(pooled.centre), { lower, upper }) : null;
  }

  /** Whether the gap above or below some score is credibly outside the tolerance, as when two opposite ones cancel. */
  hasGapInPart(means: Both<Outcomes>): boolean {
    const { level, tolerance } = this.tables.fit.analysis;
    const strata = this.strata(means).filter(holdsBoth);
    const parts = strata
      .slice(1)
      .flatMap((_, below) => [strata.slice(0, below + 1), strata.slice(below + 1)]);
    return parts.some((part) => {
      const gap = standardise(part, 'rate')?.gap;
      return (
        gap && Math.abs(gap.centre) - normalQuantile(1 - (1 - level) / parts.length) * gap.error > tolerance
      );
    });
  }

  private strata(means: Both<Outcomes>): Stratum[] {
    const [own, theirs] = means.map(({ events, others }, side) =>
      Array.from(events, (hits, level) => {
        const worth = this.tables.worth(this.parts[side].filter((part) => part.level === level));
        // Resampled labels leave some levels empty, and crowd others.
        const [rows, rate] = [this.rows[side][level], hits / (hits + others[level])];
        return countedMoments(rows * (Number.isNaN(rate) ? 0.5 : rate), rows, rows * worth);
      }),
    );
    return own.map((moments, level) => [moments, theirs[level]]);
  }

  private withError(draws: Float64Array, error: number, use: string): Float64Array {
    const random = streamFor(
      this.tables.fit.analysis.seed,
      ...this.tables.nameOf(this.groups[0], 'process', use),
    );
    return error > 0 ? draws.map((draw) => draw + error * random.normal()) : draws;
  }
}
