import type { Warning } from '../../../shared/estimates';
import { otherSide, type Side } from '../../../shared/figures';
import { warn } from '../../../shared/presentation/warnings';
import { normalCdf } from '../../stats/distributions';
import { power, square } from '../../stats/elementary';
import { fisherExact } from '../../stats/fisher-exact';
import type { LabelCount } from '../cases';
import { predictionWord } from '../figures/unavailable';
import { isBinary, isFullyLabelled, type Sample } from '../input';
import { SIDES, statesConfidence, type BinaryPool, type Cell, type Pool } from '../pool';
import { countBy, quantilesOfBands, tallyPool, type Count } from '../tallies';
import { unweighted } from '../weights';

type Labelled<Own = Pool> = Sample<Own> & { unseen: Side | null };

/** Signs of a slip in the settings. They reveal no gap, so they can be shown before the plan is fixed. */
export function settingWarnings(labelled: Labelled): Warning[] {
  return isBinary(labelled)
    ? [direction(labelled), oneSided(labelled)].filter((warning) => warning !== null)
    : [];
}

/** Doubts about the labels themselves. */
export function labelWarnings(weighted: Labelled): Warning[] {
  const labelled = unweighted(weighted);
  return [...settingWarnings(labelled), suppliedNotRandom(labelled)].filter((warning) => warning !== null);
}

function direction({ pool, labels }: Labelled<BinaryPool>): Warning | null {
  if (pool.score && runsBackwards(pool, labels, ({ probability }) => probability))
    return warn('scoreBackwards', { reversed: pool.score.reversed });
  return pool.recordedDecisions && runsBackwards(pool, labels, ({ predicted }) => predicted)
    ? warn('decisionsBackwards', {})
    : null;
}

/** How often a score that predicts nothing is taken for a reversed one. A score that predicts anything, far less. */
const BACKWARDS_CHANCE = 0.01;

/** Whether events rank lower than non-events beyond chance, by Mann and Whitney's one-sided test with ties. */
function runsBackwards(
  { cells }: BinaryPool,
  labels: readonly LabelCount[],
  rankOf: (cell: Cell) => number,
): boolean {
  const ties = new Map<number, { size: number; events: number }>();
  for (const { cell, outcome, count } of labels) {
    const { size, events } = ties.get(rankOf(cells[cell])) ?? { size: 0, events: 0 };
    ties.set(rankOf(cells[cell]), { size: size + count, events: events + outcome * count });
  }
  let [total, allEvents, rankSum, tieTerm] = [0, 0, 0, 0];
  for (const [, { size, events }] of [...ties].sort(([a], [b]) => a - b)) {
    rankSum += events * (total + (size + 1) / 2);
    tieTerm += size * square(size) - size;
    total += size;
    allEvents += events;
  }
  const variance = ((allEvents * (total - allEvents)) / 12) * (total + 1 - tieTerm / (total * (total - 1)));
  if (!(variance > 0)) return false;
  return normalCdf((rankSum - (allEvents * (total + 1)) / 2 + 0.5) / Math.sqrt(variance)) < BACKWARDS_CHANCE;
}

function oneSided({ pool, labels, unseen }: Labelled<BinaryPool>): Warning | null {
  if (!unseen) return null;
  const tally = tallyPool(pool, labels);
  const [hidden, seen] = [tally[unseen], tally[otherSide(unseen)]].map(({ rows, labelled }) => ({
    rows,
    labelled,
  }));
  if (hidden.labelled === hidden.rows) return null;
  const prediction = predictionWord(unseen, pool.favourable);
  return pool.unobservable
    ? warn('declaredUnseen', { rows: hidden.rows, prediction })
    : warn('noticedUnseen', { seen, hidden, prediction });
}

/** The chance of a false alarm over all the comparisons together. */
const CHANCE = 0.01;

/** In a large file a harmless difference is also beyond chance, so the rates must differ by this factor too. */
const MATERIAL_RATIO = 1.25;

const SCORE_FIFTHS = ['lowest', 'second lowest', 'middle', 'second highest', 'highest'];

interface Split {
  names: string[];
  keyOf: (cell: Cell) => number;
}

function suppliedNotRandom({ pool, labels, unseen }: Labelled): Warning | null {
  const supplied = labels.filter(({ origin }) => origin === 'supplied');
  const isSeen = (cell: Cell): boolean => SIDES[cell.predicted] !== unseen;
  const countSeen = ({ names, keyOf }: Split): Count[] =>
    countBy(pool, supplied, names.length, (cell) => (isSeen(cell) ? keyOf(cell) : -1));
  const [all] = countSeen({ names: ['everybody'], keyOf: () => 0 });
  if (all.labelled === 0 || isFullyLabelled({ pool, labels }, isSeen)) return null;

  const slices = splitsOf(pool).flatMap((split) =>
    countSeen(split).map((count, key) => ({ ...count, name: split.names[key] })),
  );
  return unevenness(slices, all) ?? (pool.kind === 'binary' ? sameness(pool, supplied, all) : null);
}

function splitsOf(pool: Pool): Split[] {
  const byPrediction: Split = {
    names:
      pool.kind === 'binary'
        ? SIDES.map((side) => `people with the ${predictionWord(side, pool.favourable)} prediction`)
        : pool.classes.map((name) => `the predicted class ${name}`),
    keyOf: ({ predicted }) => predicted,
  };
  const byGroup = pool.population.partitions
    .filter(({ parts }) => parts.length === 1)
    .map(({ name, groups, groupOfProfile }): Split => ({
      names: groups.map((group) => `the group ${group} (${name})`),
      keyOf: ({ profile }) => groupOfProfile[profile],
    }));
  // The bands of a model with classes are few, and it is its bins that follow the confidence.
  const stepOf = ({ band, bin }: Cell): number => (pool.kind === 'binary' ? band : band + bin);
  const sizes = countBy(pool, [], pool.bands.length + pool.bins, stepOf).map(({ rows }) => rows);
  const fifths = quantilesOfBands(sizes, SCORE_FIFTHS.length);
  const byScore: Split = {
    names: SCORE_FIFTHS.map((fifth) => `the ${fifth} fifth of scores`),
    keyOf: (cell) => fifths[stepOf(cell)],
  };
  return [byPrediction, ...byGroup, byScore];
}

/** The slice whose share of supplied outcomes differs most surely from that of all other rows. */
function unevenness(slices: readonly (Count & { name: string })[], all: Count): Warning | null {
  const uneven = slices
    .filter(({ rows }) => rows > 0 && rows < all.rows)
    .map(({ name, rows, labelled }) => ({
      name,
      here: labelled / rows,
      elsewhere: (all.labelled - labelled) / (all.rows - rows),
      p: fisherExact(labelled, rows, all.labelled - labelled, all.rows - rows),
    }))
    .filter(({ here, elsewhere }) => Math.max(here / elsewhere, elsewhere / here) > MATERIAL_RATIO)
    .filter(({ p }) => p < CHANCE / slices.length)
    .sort((a, b) => a.p - b.p)
    .at(0);
  return uneven
    ? warn('suppliedUnevenly', { slice: uneven.name, here: uneven.here, elsewhere: uneven.elsewhere })
    : null;
}

/** A score that is no probability says nothing of how common the outcome is, so it may be as lopsided as this. */
const LOPSIDED = 0.97;

/** However unlikely a probability score makes the shared outcome, it may be miscalibrated up to this. */
const MISCALIBRATED = 0.8;

/** Files often mark only the events, or only their absence, and leave the other cells empty. */
function sameness(
  pool: BinaryPool,
  supplied: readonly LabelCount[],
  { labelled, events }: Count,
): Warning | null {
  if (events > 0 && events < labelled) return null;
  let chance = LOPSIDED;
  if (statesConfidence(pool)) {
    const expected = supplied.reduce((sum, { cell, count }) => sum + count * pool.cells[cell].probability, 0);
    chance = Math.max(MISCALIBRATED, events > 0 ? expected / labelled : 1 - expected / labelled);
  }
  return power(chance, labelled) > CHANCE / 10 ? null : warn('suppliedAllAlike', { labelled });
}
