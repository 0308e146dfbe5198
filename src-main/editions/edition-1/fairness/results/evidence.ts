import { otherSide, type Figure, type Side } from '../../figures';
import type { Bounds } from '../../../../../shared/results';
import { Random } from '../../stats/random';
import { summarise } from '../../../../stats/summaries';
import { drawBeta } from '../../stats/variates';
import type { Progress } from '../../../../engines/cases';
import { needsOutcomes, outcomeFraction, restsOnSide, type OutcomeFigure } from '../fractions';
import type { FairnessInput } from '../input';
import { drawPosterior } from '../posterior/draw-posterior';
import { figureDraws } from '../posterior/figure-draws';
import type { Effort, Posterior } from '../posterior/posterior';
import { bothSides, tallyGroups, type Tally } from '../tallies';
import { unseenSide } from '../unseen-side';
import { boundsOf, canBeAboveZero } from './bounds';
import { EMPTY_DENOMINATOR, NO_LABELS, NO_PERSON_LIKELY, unseenReason } from './reasons';
import { STREAMS } from './streams';

/** What the rows, the labels and the model say, before any summary. */
export interface Evidence extends FairnessInput {
  effort: Effort;
  /** By partition, then group. */
  tallies: Tally[][];
  unseen: Side | null;
  /** Null with no labels, when a posterior would only repeat the prior. */
  posterior: Posterior | null;
}

/** One group's figure. A draw is NaN where its denominator came out as 0. */
export interface Drawn {
  draws: Float64Array;
  /** Nobody is in the numerator and no further label can change that, so no ratio can be taken over it. */
  zero: boolean;
  /** The plain count, for the figure that needs no outcome. It is reported in place of the draws' mean. */
  counted?: number;
}

export interface Unavailable {
  reason: string;
  bounds: Bounds | null;
}

export type Reading = Drawn | Unavailable;

export function gatherEvidence(input: FairnessInput, effort: Effort, onProgress?: Progress): Evidence {
  const { pool, labels, analysis } = input;
  const posterior = labels.length > 0 ? drawPosterior(pool, labels, analysis, effort, onProgress) : null;
  return evidenceFrom(input, effort, posterior);
}

export function evidenceFrom(input: FairnessInput, effort: Effort, posterior: Posterior | null): Evidence {
  const { pool, labels } = input;
  const tallies = pool.population.partitions.map((partition) => tallyGroups(pool, labels, partition));
  return { ...input, effort, tallies, unseen: unseenSide(pool, labels), posterior };
}

export function isDrawn(reading: Reading): reading is Drawn {
  return 'draws' in reading;
}

export function readFigure(evidence: Evidence, partition: number, group: number, figure: Figure): Reading {
  if (!needsOutcomes(figure)) return readFavourableRate(evidence, partition, group);
  const { posterior, pool } = evidence;
  const tally = evidence.tallies[partition][group];
  const obstacle = obstacleTo(evidence, partition, group, figure);
  if (obstacle) return obstacle;
  if (!posterior) return { reason: NO_LABELS, bounds: null };
  const draws = figureDraws(posterior, partition, group, figure, pool.favourable);
  if (!mostlyDefined(draws)) return { reason: NO_PERSON_LIKELY, bounds: null };
  return { draws, zero: !canBeAboveZero(tally, outcomeFraction(figure).numerator) };
}

/** Why no number of further labels could give this figure, if that is so. */
function obstacleTo(
  evidence: Evidence,
  partition: number,
  group: number,
  figure: OutcomeFigure,
): Unavailable | null {
  const { unseen, pool } = evidence;
  const tally = evidence.tallies[partition][group];
  const fraction = outcomeFraction(figure);
  if (!canBeAboveZero(tally, fraction.denominator))
    return { reason: EMPTY_DENOMINATOR[figure], bounds: null };
  if (!unseen || !restsOnSide(figure, unseen) || tally[unseen].labelled === tally[unseen].rows) return null;
  return {
    reason: unseenReason(unseen, pool.favourable),
    bounds: boundsOf(tally, fraction, unseen, seenRate(evidence, partition, group, otherSide(unseen))),
  };
}

/** The interval of the event's rate on the side that can be seen, where labels have not fixed it. */
function seenRate(evidence: Evidence, partition: number, group: number, side: Side): Bounds | null {
  const { posterior, pool, analysis } = evidence;
  const { rows, labelled } = evidence.tallies[partition][group][side];
  if (!posterior || labelled === rows) return null;
  const figure = side === 'positive' ? 'ppv' : 'npv';
  const draws = figureDraws(posterior, partition, group, figure, pool.favourable);
  const { lower, upper } = summarise(draws, analysis.level);
  return side === 'positive' ? { lower, upper } : { lower: 1 - upper, upper: 1 - lower };
}

const FAVOURABLE_DRAWS: Record<Effort, number> = { full: 4000, quick: 1000 };

/** Drawn apart from the posterior, so that it is the same whatever the labels and the estimator. */
function readFavourableRate(evidence: Evidence, partition: number, group: number): Drawn {
  const { pool, analysis, effort } = evidence;
  const tally = evidence.tallies[partition][group];
  const { rows } = bothSides(tally);
  const favoured = tally[pool.favourable].rows;
  const random = new Random(analysis.seed, STREAMS.favourableRate, partition, group);
  const draws = new Float64Array(FAVOURABLE_DRAWS[effort]).fill(favoured / rows);
  if (analysis.scope === 'process') {
    // Dirichlet(counts + 1/2) over four quadrants, summed in pairs.
    for (let i = 0; i < draws.length; i++) draws[i] = drawBeta(random, favoured + 1, rows - favoured + 1);
  }
  return { draws, zero: favoured === 0, counted: favoured / rows };
}

export function mostlyDefined(draws: Float64Array): boolean {
  return 2 * definedDraws(draws).length > draws.length;
}

export function definedDraws(draws: Float64Array): Float64Array {
  return draws.includes(NaN) ? draws.filter((draw) => !Number.isNaN(draw)) : draws;
}
