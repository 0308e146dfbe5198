import { otherSide } from '../../figures';
import { countOf, formatCount, formatPercent } from '../../wording';
import { fisherExact } from '../../../../stats/fisher-exact';
import type { LabelCount } from '../../../../engines/cases';
import type { FairnessCell, FairnessPool } from '../pool';
import type { Evidence } from '../results/evidence';
import { predictionWord } from '../results/reasons';
import { countBy, SIDES, tallyPool, type Count } from '../tallies';
import { runsBackwards } from './score-direction';
import type { Warning } from '../../types';

type Labelled = Pick<Evidence, 'pool' | 'labels' | 'unseen'>;

/** Signs of a slip in the settings. They reveal no gap, so they can be shown before the plan is fixed. */
export function settingWarnings(labelled: Labelled): Warning[] {
  return [scoreDirection(labelled), oneSided(labelled)].filter((warning) => warning !== null);
}

/** Doubts about the labels themselves. */
export function labelWarnings(labelled: Labelled): Warning[] {
  return [...settingWarnings(labelled), suppliedNotRandom(labelled)].filter((warning) => warning !== null);
}

function scoreDirection({ pool, labels }: Labelled): Warning | null {
  const code = 'score-direction';
  if (pool.score && runsBackwards(pool, labels, ({ probability }) => probability)) {
    const [said, found] = pool.score.reversed ? ['low', 'high'] : ['high', 'low'];
    const message = `The score seems to run the other way: ${said} scores are set to predict the outcome, but among the labelled cases it comes with ${found} scores. No figure is safe to rely on until the score's direction, and which value marks the outcome, have been checked.`;
    return { code, message };
  }
  if (!pool.recordedDecisions || !runsBackwards(pool, labels, ({ predicted }) => predicted)) return null;
  const message =
    'The decisions seem to run the other way: among the labelled cases, the outcome is rarer where it was predicted than where it was not. No figure is safe to rely on until the values that mark a positive decision and the outcome have been checked.';
  return { code, message };
}

function oneSided({ pool, labels, unseen }: Labelled): Warning | null {
  if (!unseen) return null;
  const tally = tallyPool(pool, labels);
  const [hidden, seen] = [tally[unseen], tally[otherSide(unseen)]];
  if (hidden.labelled === hidden.rows) return null;
  const people = `${countOf(hidden.rows, 'person', 'people')} with the ${predictionWord(unseen, pool.favourable)} prediction`;
  const effect = 'Figures that need those outcomes are not estimated, and are given as worst and best cases.';
  const message = pool.unobservable
    ? `Outcomes cannot be seen for the ${people}. ${effect} More labels on the other side cannot close those bounds.`
    : `Outcomes are known for ${formatCount(seen.labelled)} of ${formatCount(seen.rows)} people on one side of the decision, but for ${hidden.labelled === 0 ? 'none' : `only ${formatCount(hidden.labelled)}`} of the ${people}, which is too uneven to be chance. ${effect} If those outcomes can never be seen, the settings should say so; if they can, a random sample of them would close the bounds.`;
  return { code: 'one-sided-labels', message };
}

/** The chance of a false alarm over all the comparisons together. */
const CHANCE = 0.01;

/** In a large file a harmless difference is also beyond chance, so the rates must differ by this factor too. */
const MATERIAL_RATIO = 1.25;

const SCORE_FIFTHS = ['lowest', 'second lowest', 'middle', 'second highest', 'highest'];

interface Split {
  names: string[];
  keyOf: (cell: FairnessCell) => number;
}

function suppliedNotRandom({ pool, labels, unseen }: Labelled): Warning | null {
  const supplied = labels.filter(({ origin }) => origin === 'supplied');
  const countSeen = ({ names, keyOf }: Split): Count[] =>
    countBy(pool, supplied, names.length, (cell) => (SIDES[cell.predicted] === unseen ? -1 : keyOf(cell)));
  const [all] = countSeen({ names: ['everybody'], keyOf: () => 0 });
  const tally = tallyPool(pool, labels);
  const everyOutcomeKnown = SIDES.every(
    (side) => side === unseen || tally[side].rows === tally[side].labelled,
  );
  if (all.labelled === 0 || everyOutcomeKnown) return null;

  const slices = splitsOf(pool).flatMap((split) =>
    countSeen(split).map((count, key) => ({ ...count, name: split.names[key] })),
  );
  const symptom = unevenness(slices, all) ?? sameness(pool, supplied, all);
  if (!symptom) return null;
  const message = `The supplied outcomes do not look like a random sample: ${symptom}. If whether an outcome was recorded depends on the outcome itself, every figure that uses them is biased. Only the institution can say how they were selected; labels from the queue carry no such doubt.`;
  return { code: 'supplied-labels-not-random', message };
}

function splitsOf(pool: FairnessPool): Split[] {
  const bySide: Split = {
    names: SIDES.map((side) => `people with the ${predictionWord(side, pool.favourable)} prediction`),
    keyOf: ({ predicted }) => predicted,
  };
  const byGroup = pool.population.partitions
    .filter(({ parts }) => parts.length === 1)
    .map(({ name, groups, groupOfProfile }): Split => ({
      names: groups.map((group) => `the group ${group} (${name})`),
      keyOf: ({ profile }) => groupOfProfile[profile],
    }));
  const sizes = countBy(pool, [], pool.bins.length, ({ bin }) => bin).map(({ rows }) => rows);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let below = 0;
  const fifths = sizes.map((size) =>
    Math.floor((SCORE_FIFTHS.length * ((below += size) - size / 2)) / total),
  );
  const byScore: Split = {
    names: SCORE_FIFTHS.map((fifth) => `the ${fifth} fifth of scores`),
    keyOf: ({ bin }) => fifths[bin],
  };
  return [bySide, ...byGroup, byScore];
}

/** The slice whose share of supplied outcomes differs most surely from that of all other rows. */
function unevenness(slices: readonly (Count & { name: string })[], all: Count): string | null {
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
  if (!uneven) return null;
  return `they cover ${formatPercent(uneven.here)} of ${uneven.name} but ${formatPercent(uneven.elsewhere)} of everybody else`;
}

/** A score that is no probability says nothing of how common the outcome is, so it may be as lopsided as this. */
const LOPSIDED = 0.97;

/** However unlikely a probability score makes the shared outcome, it may be miscalibrated up to this. */
const MISCALIBRATED = 0.8;

/** Files often mark only the events, or only their absence, and leave the other cells empty. */
function sameness(
  pool: FairnessPool,
  supplied: readonly LabelCount[],
  { labelled, events }: Count,
): string | null {
  if (events > 0 && events < labelled) return null;
  let chance = LOPSIDED;
  if (pool.score?.scale === 'probability') {
    const expected = supplied.reduce((sum, { cell, count }) => sum + count * pool.cells[cell].probability, 0);
    chance = Math.max(MISCALIBRATED, events > 0 ? expected / labelled : 1 - expected / labelled);
  }
  if (chance ** labelled > CHANCE / 10) return null;
  return `all ${formatCount(labelled)} are the same, so an empty cell may stand for the other outcome`;
}
