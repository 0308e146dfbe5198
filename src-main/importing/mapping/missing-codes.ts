import type { MissingCodes } from '../../../shared/codes';
import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { CaseSettings } from '../../../shared/settings';
import { forEachCell, resolveColumn, type ColumnSource, type ColumnUse } from '../columns';
import { fold, remembering } from '../values/spelling';
import { eitherMark } from './number-column';

/** Which of the codes a cell is, or -1. A number is one code however it is written: 0, 0.0 or 0,00. */
function codeFinder(codes: readonly string[]): (cell: string) => number {
  const [keys, numbers] = [codes.map(fold), codes.map(eitherMark)];
  const amongTexts = remembering((cell) => {
    const found = keys.indexOf(fold(cell));
    return found >= 0 ? found : numbers.indexOf(eitherMark(cell));
  });
  return (cell) => {
    const number = cell.trim() === '' ? NaN : Number(cell);
    return Number.isFinite(number) ? numbers.indexOf(number) : amongTexts(cell);
  };
}

/** The rows with each column's own codes for "missing" as empty cells, so that no reader of a column can overlook them. */
export function withoutCodes(source: ColumnSource, { missingIn = [] }: MissingCodes): ColumnSource {
  if (missingIn.length === 0) return source;
  const declared = missingIn.map(({ column, value }) => [resolveColumn(source, column, 'missing'), value]);
  const { fileName, columns, rows } = source;
  return {
    fileName,
    columns,
    rows,
    asWritten: source,
    lineOf: (row) => source.lineOf(row),
    faults: () => source.faults(),
    *blocks(column) {
      const codes = declared.filter(([own]) => own === column).map(([, value]) => value);
      const findCode = codeFinder(codes);
      for (const block of source.blocks(column))
        yield codes.length === 0 ? block : block.map((cell) => (findCode(cell) < 0 ? cell : ''));
    },
  };
}

/** A code for every column may be a real answer in one of them: 5 is both "file closed" and "White" in a HMDA register. */
export function erasureWarnings(
  uses: readonly ColumnUse[],
  { mapping, attributes }: CaseSettings,
): Warning[] {
  if (mapping.missing.length === 0) return [];
  const findCode = codeFinder(mapping.missing);
  const read = new Map(uses.filter(({ setting }) => setting !== 'id').map((use) => [use.column, use.source]));
  const counts = [...read].map(([column, source]) => {
    const rows = mapping.missing.map(() => 0);
    forEachCell(source, column, (cell) => {
      const code = findCode(cell);
      if (code >= 0) rows[code]++;
    });
    // A code that is renamed stays a group.
    const renames = attributes.filter((own) => own.column === column).flatMap((own) => own.renames);
    for (const code of renames.map(({ from }) => findCode(from))) if (code >= 0) rows[code] = 0;
    return { column, rows };
  });
  return mapping.missing.flatMap((code, index) => {
    const erased = counts
      .map(({ column, rows }) => ({ column, rows: rows[index] }))
      .filter(({ rows }) => rows);
    const isGroup = uses.some(
      ({ column, setting }) => setting === 'attributes' && column === erased.at(0)?.column,
    );
    if (erased.length > 1 || isGroup) return warn('erasedByCode', { code, erased });
    return erased.map((only) => warn('readAsMissing', { code, ...only }));
  });
}
