import {
  COMPLEMENTS,
  fractionOf,
  otherSide,
  sumOf,
  type Figure,
  type Quadrant,
  type Side,
} from '../../../shared/figures';
import type { Bounds } from '../../../shared/results';
import type { Analysis } from '../../../shared/settings';
import type { Fit } from '../estimators/estimators';
import { hasPredictions, type BinaryPool } from '../pool';
import { bestRates } from '../proxies/rates';
import { armsOf, groupsKey, type Grouping } from '../slices';
import { bothSides, labelledTable, tallyGroups, type Tally } from '../tallies';
import { isWeighted, squared, worthOf, worthOfRate } from '../weights';
import {
  betaRate,
  complement,
  completedRate,
  countedRate,
  differenceOf,
  estimateOf,
  isMostlyDefined,
  once,
  type Difference,
  type Quantity,
} from './quantities';
import {
  boundsOf,
  emptyDenominator,
  NO_LABELS,
  NO_PERSON_LIKELY,
  ofReference,
  sidesNeeded,
  unseenReason,
  type Unavailable,
} from './unavailable';

export type BinaryFit = Fit<BinaryPool>;

export type Reading = Quantity | Unavailable;

export function isAvailable<Value extends object>(reading: Value | Unavailable): reading is Value {
  return !('reason' in reading);
}

/** The rates of each group of one partition. Each is a fraction of the group's confusion table. */
export class GroupRates {
  readonly tallies: Tally[];
  /** Of squared sampling weights. */
  private readonly squares: Tally[];
  /** By group: the favourable rate under the best reading of a proxy. */
  readonly proxied: (Quantity | null)[];
  /** By arm. */
  private readonly correct: () => Float64Array[];

  constructor(
    private readonly fit: BinaryFit,
    readonly partition: number,
  ) {
    this.tallies = tallyGroups(fit.pool, fit.labels, fit.pool.population.partitions[partition]);
    const { pool, labels } = squared(fit);
    this.squares = isWeighted(fit)
      ? tallyGroups(pool, labels, pool.population.partitions[partition])
      : this.tallies;
    const summary = fit.pool.proxies?.[partition];
    this.proxied = summary ? bestRates(fit, summary) : [];
    this.correct = once(() => fit.posterior?.correct([armsOf(fit.pool, partition)])[0] ?? []);
  }

  /** Each figure is worked out once, when first asked for. */
  of(group: number): (figure: Figure) => Reading {
    const readings: Partial<Record<Figure, Reading>> = {};
    const read = (figure: Figure): Reading => {
      const original = COMPLEMENTS[figure];
      const opposite = original && read(original);
      return (readings[figure] ??=
        opposite && isAvailable(opposite) ? complement(opposite) : this.read(group, figure));
    };
    return read;
  }

  private read(group: number, figure: Figure): Reading {
    const { fit } = this;
    const { pool, unseen } = fit;
    const [tally, squares] = [this.tallies[group], this.squares[group]];
    const { name: attribute, groups } = pool.population.partitions[this.partition];
    const name = [groupsKey(attribute), groups[group], figure];
    if (!hasPredictions(pool))
      return { reason: 'This audit has only amounts, and no score or decision.', bounds: null };
    if (figure === 'favourableRate') {
      const [sides, ofSides] = [tally, squares].map((each) =>
        [pool.favourable, otherSide(pool.favourable)].map((side) => each[side].rows),
      );
      return this.proxied[group] ?? countedRate(fit, name, sides[0], sides[1], worthOfRate(sides, ofSides));
    }

    const empty = emptyDenominator(tally, figure);
    if (empty) return { reason: empty, bounds: null };
    const open = sidesNeeded(figure).filter((side) => tally[side].labelled < tally[side].rows);
    if (unseen && open.includes(unseen)) {
      const seenRate = this.eventRate(group, otherSide(unseen));
      return {
        reason: unseenReason(unseen, pool.favourable),
        bounds: boundsOf(tally, figure, unseen, seenRate),
      };
    }
    if (fit.labels.length === 0) return { reason: NO_LABELS, bounds: null };

    const { hits, misses } = fractionOf(figure, pool.favourable);
    const [seen, ofSeen] = [tally, squares].map((each) =>
      [hits, misses].map((quadrants) => sumOf(labelledTable(each), quadrants)),
    );
    const worth = worthOfRate(seen, ofSeen);
    if (open.length === 0) return countedRate(fit, name, seen[0], seen[1], worth);
    if (!fit.posterior)
      return betaRate(fit, fit.analysis.seed, name, 1 + seen[0] * worth, 1 + seen[1] * worth);
    const arms = this.correct().slice(2 * group, 2 * group + 2);
    const rate = completedRate(
      fit,
      name,
      drawsOf(hits, tally, arms),
      drawsOf(misses, tally, arms),
      worthOf(bothSides(tally).rows, bothSides(squares).rows),
    );
    return isMostlyDefined(rate.draws()) ? rate : { reason: NO_PERSON_LIKELY, bounds: null };
  }

  /** The interval of the event's rate on the side that can be seen, where labels have not fixed it. */
  private eventRate(group: number, side: Side): Bounds | null {
    const reading = this.read(group, side === 'positive' ? 'ppv' : 'npv');
    if (!isAvailable(reading) || reading.counted !== undefined) return null;
    return estimateOf(side === 'positive' ? reading : complement(reading), this.fit.analysis.level);
  }
}

/** One pass over the cells serves every partition, and any `others`. */
export function ratesByPartition(fit: BinaryFit, others: readonly Grouping[] = []): GroupRates[] {
  const partitions = [...fit.pool.population.partitions.keys()];
  if (fit.labels.length > 0)
    fit.posterior?.correct([...partitions.map((partition) => armsOf(fit.pool, partition)), ...others]);
  return partitions.map((partition) => new GroupRates(fit, partition));
}

function drawsOf(
  quadrants: readonly Quadrant[],
  tally: Tally,
  [negative, positive]: readonly Float64Array[],
): Float64Array {
  const sums = new Float64Array(negative.length);
  for (const quadrant of quadrants) {
    const [correct, rows] =
      quadrant === 'tp' || quadrant === 'fp'
        ? [positive, tally.positive.rows]
        : [negative, tally.negative.rows];
    const isRight = quadrant === 'tp' || quadrant === 'tn';
    for (let draw = 0; draw < sums.length; draw++)
      sums[draw] += isRight ? correct[draw] : rows - correct[draw];
  }
  return sums;
}

/** Group minus reference, or why there is no such gap. */
export function gapBetween(group: Reading, reference: Reading, analysis: Analysis): Difference | Unavailable {
  if (isAvailable(group) && isAvailable(reference)) {
    return differenceOf(group, reference, analysis) ?? { reason: NO_PERSON_LIKELY, bounds: null };
  }
  const [own, theirs] = [group, reference].map((reading) =>
    isAvailable(reading) ? estimateOf(reading, analysis.level) : reading.bounds,
  );
  const bounds = own && theirs && { lower: own.lower - theirs.upper, upper: own.upper - theirs.lower };
  const referenceIsTheCause =
    !isAvailable(reference) && (isAvailable(group) || (own !== null && theirs === null));
  if (referenceIsTheCause) return { reason: ofReference(reference.reason), bounds };
  return { reason: isAvailable(group) ? NO_PERSON_LIKELY : group.reason, bounds };
}
