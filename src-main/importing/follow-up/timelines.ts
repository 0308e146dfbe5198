import type { CaseSettings } from '../../../shared/settings';
import { LAST_DAY } from '../../engines/outcomes/calendar';
import { firstBlock, useColumn, type ColumnSource } from '../columns';
import { readDates } from '../mapping/date-column';
import { withoutCodes } from '../mapping/missing-codes';
import { isUsuallyMissing, wordsOf } from '../values/spelling';
import { parseStart } from './start-dates';

export interface Timeline {
  column: string;
  /** 0 for a row that is not analysed, or has no date. */
  dayOfRow: Uint16Array;
}

const CELLS_TRIED = 40;

/** A date that many cases lack, such as that of an arrest or a default, is a result of the outcome and not its start. */
const LEAST_FILLED = 0.9;

/** The youngest may well nearly all have one outcome. */
const BIRTH_WORDS = ['dob', 'birth', 'birthdate', 'birthday', 'dateofbirth', 'born'];

function mayHoldStarts(source: ColumnSource, column: string): boolean {
  if (wordsOf(column).some((word) => BIRTH_WORDS.includes(word))) return false;
  const cells = firstBlock(source, column)
    .slice(0, CELLS_TRIED)
    .filter((cell) => !isUsuallyMissing(cell));
  const dates = cells.filter((cell) => {
    const text = cell.replace(/ \d\d?:.*/, '');
    return !Number.isNaN(parseStart(text, 'day-first') || parseStart(text, 'month-first'));
  });
  return dates.length > 0 && dates.length >= LEAST_FILLED * cells.length;
}

/** The start dates, where the auditor has named them, or else every column that could be them. */
export function readTimelines(
  stored: ColumnSource,
  { edition, mapping }: CaseSettings,
  cellOfRow: Int32Array,
): Timeline[] {
  if (edition < 2 || mapping.kind !== 'binary') return [];
  const source = withoutCodes(stored, mapping);
  const { followUp, missing } = mapping;
  const columns = followUp
    ? [followUp.started]
    : source.columns.filter((column) => mayHoldStarts(source, column));
  return columns.flatMap((name) => {
    const use = useColumn(source, name, 'followUp');
    const { values, doubt } = readDates(use, missing, parseStart);
    const dayOfRow = new Uint16Array(source.rows);
    let [analysed, dated] = [0, 0];
    for (let row = 0; row < dayOfRow.length; row++) {
      if (cellOfRow[row] < 0) continue;
      analysed++;
      if (values[row] >= 1 && values[row] <= LAST_DAY) dayOfRow[row] = values[row];
      if (dayOfRow[row] > 0) dated++;
    }
    return followUp || (doubt < 0 && dated >= LEAST_FILLED * analysed)
      ? { column: use.column, dayOfRow }
      : [];
  });
}
