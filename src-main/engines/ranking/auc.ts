import type { RocPoint } from '../../../shared/ranking';
import { square } from '../../stats/elementary';
import { sum } from '../../stats/sums';
import { streamFor } from '../estimators/posterior';
import type { Reading } from '../figures/group-rates';
import { completedRate, countedRate } from '../figures/quantities';
import { NO_PERSON_LIKELY } from '../figures/unavailable';
import { worthOf } from '../weights';
import {
  byRisk,
  emptyOutcomes,
  labelsIn,
  weighLabels,
  type Outcomes,
  type ScoreTables,
} from './score-tables';

/** Of the pairs of one person with the event and one without. */
interface Pairs {
  all: number;
  /** Ranked rightly by their levels, a tie counting half. */
  right: number;
  /** Those that share a level of several scores, and the variance of their lead were their order random. */
  unordered: number;
  noise: number;
  /** A rate among this many people would be as precise as the AUC is, by DeLong's variance. */
  size: number;
}

/** The prior standard deviation of the AUC within one level, about a half. */
const WITHIN_LEVEL = 0.1;

const NO_PAIR = 'Everybody in this group had the same outcome, so there is nobody to rank.';

export function countPairs(
  { levels, events, others }: Outcomes,
  draw: number,
  isSpread: readonly boolean[] = [],
  worth: readonly number[] = [1, 1],
): Pairs {
  const start = draw * levels;
  const [allEvents, allOthers] = [sum(events, start, start + levels), sum(others, start, start + levels)];
  let [right, unordered, noise, ofEvents, ofOthers, below, above] = [0, 0, 0, 0, 0, 0, allEvents];
  for (let level = 0; level < levels; level++) {
    const e = events[start + level];
    const n = others[start + level];
    right += e * (below + n / 2);
    ofEvents += e * square(below + n / 2);
    ofOthers += n * square(above - e / 2);
    if (isSpread[level]) {
      unordered += e * n;
      noise += (e * n * (e + n + 1)) / 12;
      ofEvents += (e * n * n) / 12;
      ofOthers += (n * e * e) / 12;
    }
    below += n;
    above -= e;
  }
  const all = allEvents * allOthers;
  const auc = right / all;
  // The placements' variance as a share of its greatest value. Few people show too little, so two more stand at a half.
  const variance = (squares: number, opposite: number, people: number): number => {
    const seen = auc > 0 && auc < 1 ? (squares / (all * opposite) - auc * auc) / (auc - auc * auc) : 0.5;
    return (people * Math.min(1, Math.max(0, seen)) + 1) / (people + 1) / people;
  };
  const size =
    1 /
    (variance(ofEvents, allOthers, allEvents * worth[1]) +
      variance(ofOthers, allEvents, allOthers * worth[0]));
  return { all, right, unordered, noise, size };
}

/** By level: whether it holds more than one score. */
function spreadLevels({ fit: { pool }, ordering: { levelOfBand } }: ScoreTables): boolean[] {
  const isSpread: boolean[] = [];
  pool.bands.forEach(
    ({ low, high }, band) => (isSpread[levelOfBand[band]] = low < high || levelOfBand[band] in isSpread),
  );
  return isSpread;
}

/** The labelled pairs that the pool's own bands rank rightly, which are finer than the levels of many groups. */
function rightByBand({ fit, parts }: ScoreTables, group: number): number {
  const { levelOfBand } = byRisk(fit.pool);
  const known = emptyOutcomes(1, levelOfBand.length);
  for (const cell of parts[group].flatMap(({ cells }) => cells)) {
    const level = levelOfBand[fit.pool.cells[cell].band];
    known.events[level] += labelsIn(fit, cell, 1);
    known.others[level] += labelsIn(fit, cell, 0);
  }
  return countPairs(known, 0).right;
}

/**
 * One group's AUC, ties counting half. Inside a level the labelled pairs count as they are ranked, which makes it exact
 * once every outcome is known. Until then they say how well the other pairs there are ranked.
 */
export function aucOf(tables: ScoreTables, group: number, outcomes: Outcomes): Reading {
  const { fit, partition } = tables;
  const lead = (partition === null ? fit.leads?.overall : fit.leads?.partitions[partition][group]) ?? 0;
  const [isSpread, name] = [spreadLevels(tables), tables.nameOf(group, 'auc')];
  const worth = [0, 1].map((outcome) => worthOf(...weighLabels(tables.parts[group], outcome)));
  const known = countPairs(tables.labelled(group), 0, isSpread, worth);
  const knownLead = rightByBand(tables, group) - known.right + lead;
  if (outcomes.draws === 1) {
    if (known.all === 0) return { reason: NO_PAIR, bounds: null };
    const auc = (known.right + knownLead) / known.all;
    return { ...countedRate(fit, name, auc * known.size, (1 - auc) * known.size), counted: auc };
  }

  const evidence = known.noise > 0 ? known.unordered / known.noise : 0;
  const precision = 1 / square(WITHIN_LEVEL) + evidence * known.unordered;
  const leadOfPair = (evidence * knownLead) / precision;
  const random = streamFor(fit.analysis.seed, ...name, 'within levels');
  const [hits, misses] = [0, 0].map(() => new Float64Array(outcomes.draws));
  let undefinedDraws = 0;
  for (let draw = 0; draw < outcomes.draws; draw++) {
    const { all, right, unordered, noise, size } = countPairs(outcomes, draw, isSpread, worth);
    if (!(all > 0)) {
      undefinedDraws++;
      continue;
    }
    const unknown = unordered - known.unordered;
    const doubt = Math.sqrt(square(unknown) / precision + Math.max(0, noise - known.noise));
    const drawn = Math.min(
      unknown / 2,
      Math.max(-unknown / 2, unknown * leadOfPair + doubt * random.normal()),
    );
    const auc = Math.min(1, Math.max(0, (right + knownLead + drawn) / all));
    hits[draw] = auc * size;
    misses[draw] = size - hits[draw];
  }
  return 2 * undefinedDraws < outcomes.draws
    ? completedRate(fit, name, hits, misses)
    : { reason: NO_PERSON_LIKELY, bounds: null };
}

/** By level: what one more event there, in place of a row without it, adds to the AUC. */
export function aucSlopes(outcomes: Outcomes): number[] {
  const { events, others } = outcomes;
  const [allEvents, allOthers] = [sum(events), sum(others)];
  const { right, all } = countPairs(outcomes, 0);
  let [below, above] = [0, allEvents];
  return Array.from(events, (e, level) => {
    const asEvent = ((below += others[level]) - others[level] / 2) / allOthers - right / all;
    const asOther = ((above -= e) + e / 2) / allEvents - right / all;
    return asEvent / allEvents - asOther / allOthers;
  });
}

/** A finer score keeps a point for about each such step along the curve, whose whole length is 2. */
const ROC = { keptWhole: 20, step: 0.08 };

export function rocCurve({ events, others, levels }: Outcomes): RocPoint[] {
  const curve = [{ fpr: 0, tpr: 0 }];
  for (let level = levels - 1; level >= 0; level--) {
    const point = { fpr: sum(others, level) / sum(others), tpr: sum(events, level) / sum(events) };
    const last = curve[curve.length - 1];
    const step = point.fpr + point.tpr - last.fpr - last.tpr;
    if (step > (levels <= ROC.keptWhole || level === 0 ? 0 : ROC.step)) curve.push(point);
  }
  return curve;
}
