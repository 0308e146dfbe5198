import type { ExaminerFigures } from '../../../shared/results';
import { FOUR_FIFTHS, type Analysis } from '../../../shared/settings';
import { square } from '../../stats/elementary';
import { fisherExact } from '../../stats/fisher-exact';
import type { BinaryPool } from '../pool';
import type { Partition } from '../population';
import { squaresOf, worthOf } from '../weights';

export const SMALL_GROUP = 30;

interface Selection {
  /** This and `favourable` are masses. */
  rows: number;
  people: number;
  squares: number;
  favourable: number;
  scoreMean: number;
  /** About the mean. */
  scoreSumOfSquares: number;
}

/** Each group's figures, and the group with the highest selection rate (the largest, where several tie). `rates` overrule the counted ones. */
export function examine(
  pool: BinaryPool,
  partition: Partition,
  { ratioTolerance = FOUR_FIFTHS }: Analysis,
  rates: readonly (number | undefined)[] = [],
): { figures: ExaminerFigures[]; highest: number } {
  const groups = selectionsOf(pool, partition).map((group, index) => {
    const rate = rates[index];
    return rate === undefined ? group : { ...group, favourable: rate * group.rows };
  });
  const highest = groups.reduce((best, group, index) => {
    const lead = group.favourable * groups[best].rows - groups[best].favourable * group.rows;
    return lead > 0 || (lead === 0 && group.rows > groups[best].rows) ? index : best;
  }, 0);
  const figures = groups.map((group, index): ExaminerFigures => {
    const reference = index === partition.reference ? null : groups[partition.reference];
    return {
      selectionRate: group.favourable / group.rows,
      ratioToReference: reference && impactRatio(group, reference),
      ratioToHighest: impactRatio(group, groups[highest]),
      belowFourFifthsOfReference: reference && isBelow(group, reference, ratioTolerance),
      belowFourFifthsOfHighest: isBelow(group, groups[highest], ratioTolerance),
      shortfall:
        reference &&
        Math.max(0, (reference.favourable * group.rows) / reference.rows - group.favourable) *
          (group.people / group.rows),
      fisherP:
        reference && !partition.proxied ? fisherExact(...evidenceOf(group), ...evidenceOf(reference)) : null,
      standardisedScoreDifference:
        reference && !partition.proxied ? standardisedDifference(group, reference) : null,
      small: group.people < SMALL_GROUP,
    };
  });
  return { figures, highest };
}

function selectionsOf(pool: BinaryPool, { groups, groupOfProfile }: Partition): Selection[] {
  const favoured = pool.favourable === 'positive' ? 1 : 0;
  const selections = groups.map(() => ({
    rows: 0,
    people: 0,
    squares: 0,
    favourable: 0,
    scoreMean: 0,
    scoreSumOfSquares: 0,
  }));
  for (const cell of pool.cells) {
    const group = selections[groupOfProfile[cell.profile]];
    // Chan, Golub and LeVeque's merge of two means and sums of squares.
    const share = cell.rows / (group.rows + cell.rows);
    const distance = cell.scoreMean - group.scoreMean;
    group.scoreSumOfSquares += cell.scoreSumOfSquares + square(distance) * group.rows * share;
    group.scoreMean += distance * share;
    group.rows += cell.rows;
    group.people += cell.sampled?.people ?? cell.rows;
    group.squares += squaresOf(cell);
    if (cell.predicted === favoured) group.favourable += cell.rows;
  }
  return selections;
}

function evidenceOf({ favourable, rows, squares }: Selection): [hits: number, size: number] {
  return [favourable * worthOf(rows, squares), rows * worthOf(rows, squares)];
}

function impactRatio(group: Selection, base: Selection): number | null {
  return base.favourable === 0 ? null : (group.favourable * base.rows) / (base.favourable * group.rows);
}

/** One division of whole numbers rounds as the tolerance itself does, so a ratio that equals it is never below it. */
function isBelow(group: Selection, base: Selection, tolerance: number): boolean | null {
  const ratio = impactRatio(group, base);
  return ratio === null ? null : ratio < tolerance;
}

/** Cohen's d. Null where scores do not vary, as when there are none. */
function standardisedDifference(group: Selection, reference: Selection): number | null {
  const squares = group.scoreSumOfSquares + reference.scoreSumOfSquares;
  if (squares === 0) return null;
  return (group.scoreMean - reference.scoreMean) / Math.sqrt(squares / (group.rows + reference.rows - 2));
}
