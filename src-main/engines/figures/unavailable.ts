import {
  fractionOf,
  FRACTIONS,
  isRate,
  otherSide,
  QUADRANTS_OF,
  rateOf,
  sumOf,
  type Figure,
  type OutcomeFigure,
  type Quadrant,
  type ScoreFigure,
  type Side,
} from '../../../shared/figures';
import type { Bounds } from '../../../shared/results';
import { SIDES } from '../pool';
import { labelledTable, tableAtRates, type Count, type Tally } from '../tallies';

/** Why a figure has no estimate, and its worst and best case where it has those. */
export interface Unavailable {
  reason: string;
  bounds: Bounds | null;
}

export function sidesNeeded(figure: OutcomeFigure | ScoreFigure): Side[] {
  if (!isRate(figure)) return [...SIDES];
  const { hits, misses } = FRACTIONS[figure];
  return SIDES.filter((side) =>
    [...hits, ...misses].some((quadrant) => QUADRANTS_OF[side].includes(quadrant)),
  );
}

/** Whether any way of filling in the unlabelled outcomes puts somebody in these quadrants. */
function canBeOccupied(tally: Tally, quadrants: readonly Quadrant[]): boolean {
  const [negative, positive] = SIDES.map((side) => tally[side].rows - tally[side].labelled);
  const room = { tp: positive, fp: positive, tn: negative, fn: negative };
  return sumOf(labelledTable(tally), quadrants) + sumOf(room, quadrants) > 0;
}

export function canBeAboveZero(tally: Tally, figure: Figure, favourable: Side): boolean {
  return canBeOccupied(tally, fractionOf(figure, favourable).hits);
}

export function emptyDenominator(tally: Tally, figure: OutcomeFigure): string | null {
  const { hits, misses } = FRACTIONS[figure];
  const among = [...hits, ...misses];
  if (canBeOccupied(tally, among)) return null;
  const why = EMPTY_DENOMINATOR[among.sort().join(' ')];
  return why ? `${why}, so the rate has no denominator.` : 'This group has no rows.';
}

/**
 * The least and greatest value of a figure as the unseen outcomes run from none to all. Outcomes that can be seen but
 * have not been run over `seenRate`, or over everything without it. A figure is monotone in each side's rate, so its
 * extremes lie at the four corners.
 */
export function boundsOf(tally: Tally, figure: OutcomeFigure, unseen: Side, seenRate: Bounds | null): Bounds {
  const seen = otherSide(unseen);
  const seenRates = seenRate ? [seenRate.lower, seenRate.upper] : extremeRates(tally[seen]);
  const values = extremeRates(tally[unseen])
    .flatMap((unseenRate) =>
      seenRates.map((rate) => ({ positive: rate, negative: rate, [unseen]: unseenRate })),
    )
    .map((rates) => rateOf(tableAtRates(tally, rates), FRACTIONS[figure]))
    .filter((value) => !Number.isNaN(value));
  return values.length > 0
    ? { lower: Math.min(...values), upper: Math.max(...values) }
    : { lower: 0, upper: 1 };
}

function extremeRates({ rows, labelled, events }: Count): number[] {
  return rows === 0 ? [0] : [events / rows, (events + rows - labelled) / rows];
}

const EMPTY_DENOMINATOR: Partial<Record<string, string>> = {
  'fn tp': 'Nobody in this group had the outcome',
  'fp tn': 'Everybody in this group had the outcome',
  'fp tp': 'Nobody in this group was predicted to have the outcome',
  'fn tn': 'Everybody in this group was predicted to have the outcome',
};

export const NO_LABELS = 'No outcome has been labelled yet.';

export const NO_PERSON_LIKELY =
  'This group is so small that the rate probably has no denominator. Label its remaining cases.';

export function predictionWord(side: Side, favourable: Side): string {
  return side === favourable ? 'favourable' : 'unfavourable';
}

export function unseenReason(unseen: Side, favourable: Side): string {
  return `This rests on outcomes of people with the ${predictionWord(unseen, favourable)} prediction, which cannot be seen.`;
}

/** A group's own reason, retold for a gap that it spoils by being the reference. */
export function ofReference(reason: string): string {
  return reason.replace('this group', 'the reference group').replace('This group', 'The reference group');
}
