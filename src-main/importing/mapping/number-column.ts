import type { Mapping } from '../../../shared/settings';
import { cellError, firstBlock, forEachCell, type ColumnUse } from '../columns';
import { parseNumber, type DecimalMark } from '../values/numbers';
import { fold, missingTest } from '../values/spelling';

export type CellReading = Pick<Mapping, 'missing' | 'decimalMark'>;

export interface NumberColumn {
  /** NaN where a cell is missing or unreadable. */
  values: Float64Array;
  /** 1 where a cell has text that is neither a number nor a spelling of "missing". */
  unreadable: Uint8Array;
}

/** A number with a mark followed by exactly three digits, such as 1,234, may have a fraction or thousands. */
const EITHER_WAY = /^\D*[1-9]\d{0,2}[.,]\d{3}(?:\D|$)/;
const ONLY_EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const NEIGHBOURS = 50;

/** What a column's cells say about its decimal mark. */
interface MarksSeen {
  point: boolean;
  comma: boolean;
  whole: boolean;
  /** The first row that can be read either way, with its mark. */
  doubt: { row: number; mark: DecimalMark } | null;
}

export function readNumbers(use: ColumnUse, reading: CellReading): NumberColumn {
  if (reading.decimalMark !== 'auto') return readAs(use, reading, reading.decimalMark, null);
  const seen: MarksSeen = { point: false, comma: false, whole: false, doubt: null };
  const column = readAs(use, reading, 'point', seen);
  // Once one mark has shown itself, a cell that could have either matters only if the other shows too.
  if (seen.point && seen.comma) {
    seen.doubt = null;
    readAs(use, reading, 'point', seen);
  }
  if (!seen.doubt || settleMark(use, seen, seen.doubt) === 'point') return column;
  return readAs(use, reading, 'comma', seen);
}

/** With `seen`, a cell that makes sense only under the other mark is read under that one. */
function readAs(
  use: ColumnUse,
  reading: CellReading,
  mark: DecimalMark,
  seen: MarksSeen | null,
): NumberColumn {
  const { source, column } = use;
  const values = new Float64Array(source.rows);
  const unreadable = new Uint8Array(source.rows);
  const isMissing = missingTest([...reading.missing, 'none']);
  const codes = reading.missing.flatMap((code) => [parseNumber(code, mark), eitherMark(code)]);
  const other = mark === 'point' ? 'comma' : 'point';
  forEachCell(source, column, (cell, row) => {
    let value = parseNumber(cell, mark);
    if (Number.isNaN(value)) {
      value = parseNumber(cell, other);
      if (Number.isNaN(value)) {
        if (cell !== '' && !isMissing(cell)) unreadable[row] = 1;
      } else if (seen) {
        seen[other] = true;
      } else if (!isMissing(cell)) {
        throw cellError(
          { ...use, setting: 'decimalMark' },
          row,
          `, but the decimal mark is set to a ${mark}. Change the decimal mark, or leave it to be detected.`,
        );
      } else {
        value = NaN;
      }
    } else if (seen && !(seen[mark] && (seen.doubt || !seen[other])) && !codes.includes(value)) {
      noteMark(cell, row, mark, seen);
    }
    values[row] = codes.includes(value) ? NaN : value;
  });
  return { values, unreadable };
}

function noteMark(cell: string, row: number, mark: DecimalMark, seen: MarksSeen): void {
  if (!cell.includes('.') && !cell.includes(',')) seen.whole ||= !seen[mark];
  // A column of rates to three places has such a cell in every row, and reading it both ways is slow.
  else if (seen.doubt && ONLY_EITHER_WAY.test(cell)) return;
  else if (EITHER_WAY.test(cell) && !Number.isNaN(parseNumber(cell, 'comma') + parseNumber(cell, 'point')))
    seen.doubt ??= { row, mark: cell.includes('.') ? 'point' : 'comma' };
  else seen[mark] = true;
}

/** By the column's other numbers, or else by those of its neighbours. */
function settleMark(use: ColumnUse, seen: MarksSeen, doubt: NonNullable<MarksSeen['doubt']>): DecimalMark {
  const shown = seen.point || seen.comma ? seen : neighbouringMarks(use);
  if (shown.point !== shown.comma) return shown.point ? 'point' : 'comma';
  // Three decimal places throughout is common; whole thousands throughout, and none below 1,000, is not.
  if (doubt.mark === 'point' && !shown.comma && !seen.whole) return 'point';
  throw cellError(
    { ...use, setting: 'decimalMark' },
    doubt.row,
    `, where the ${doubt.mark} may mark decimals or thousands. Set the decimal mark to a point or a comma.`,
    'ambiguous-file',
  );
}

function neighbouringMarks({ source }: ColumnUse): Record<DecimalMark, boolean> {
  const cells = source.columns
    .slice(0, NEIGHBOURS)
    .flatMap((column) => firstBlock(source, column).slice(0, 200));
  const shows = (mark: DecimalMark, other: DecimalMark): boolean =>
    cells.some((cell) => !Number.isNaN(parseNumber(cell, mark)) && Number.isNaN(parseNumber(cell, other)));
  return { point: shows('point', 'comma'), comma: shows('comma', 'point') };
}

/** For a number that the auditor typed, where a point is the likelier mark. */
export function eitherMark(text: string): number {
  const value = parseNumber(fold(text), 'point');
  return Number.isNaN(value) ? parseNumber(text, 'comma') : value;
}
