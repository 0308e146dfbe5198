import type { Binned, Cases } from '../cases';
import type { Sample } from '../input';
import type { BinaryPool, Pool } from '../pool';

/** With a challenger, a cell is the rows that both models have alike, so that one fit can read both scores. */
export function binWithChallenger(
  cases: Cases,
  bin: (cases: Cases, keyOfRow?: Float64Array) => Binned<Pool>,
): Binned<Pool> {
  const own = bin(cases);
  if (cases.kind !== 'binary' || !cases.challenger) return own;
  const { sameScore, ...model } = cases.challenger;
  const rival = { ...cases, ...model, recordedDecisions: false };
  const theirs = bin(rival);
  const keys = Float64Array.from(
    own.cellOfRow,
    (cell, row) => cell * theirs.pool.cells.length + theirs.cellOfRow[row],
  );
  const [first, second] = [cases, rival].map((each) => bin(each, keys) as Binned<BinaryPool>);
  return { ...first, pool: { ...first.pool, challenger: { ...second.pool, sameScore } } };
}

/** The two models predict differently. */
export function isDisputed(pool: Pool, cell: number): boolean {
  const rival = pool.kind === 'binary' && pool.challenger;
  return rival ? rival.cells[cell].predicted !== pool.cells[cell].predicted : false;
}

/** Some of a pool's cells as an audit of their own, with no challenger. */
export interface Subsample<Own extends Pool = Pool> extends Sample<Own> {
  /** Each cell's place in the whole pool. */
  places: number[];
}

/** The cells on which the models agree, then those on which they do not. The queue labels the two at different rates. */
export function splitByDispute<Own extends Pool>({ pool, labels }: Sample<Own>): Subsample<Own>[] {
  return [false, true].map((disputed) => {
    const places = [...pool.cells.keys()].filter((cell) => isDisputed(pool, cell) === disputed);
    const renumbered = new Map(places.map((cell, place) => [cell, place]));
    return {
      places,
      pool: { ...pool, challenger: undefined, cells: places.map((cell) => pool.cells[cell]) },
      labels: labels.flatMap((label) => {
        const cell = renumbered.get(label.cell);
        return cell === undefined ? [] : { ...label, cell };
      }),
    };
  });
}
