import type { OpenCase } from '../project';
import type { Table } from './blocks';
import { serialColumn, tableOf, textColumn, type Column } from './tables';

/** What a labeller may see of each case. The list comes back with its `id` and `outcome`, so no other column may pass for one. */
export function caseTable(title: string, cases: readonly OpenCase[], more: Column<OpenCase>[] = []): Table {
  const reserved = ['id', 'outcome', ...more.map(({ label }) => label.toLowerCase())];
  const fields = (cases.at(0)?.fields ?? []).map(({ column }, index) =>
    textColumn(
      reserved.includes(column.toLowerCase()) ? `${column} (in the file)` : column,
      (each: OpenCase) => each.fields[index].value,
    ),
  );
  return tableOf(title, cases, [textColumn('id', ({ id }) => id), fields, more]);
}

export function problemTable(
  problems: readonly { line: number; id: string; problem: string }[],
  title = 'Problems',
): Table {
  return tableOf(title, problems, [
    serialColumn('Line', ({ line }) => line),
    textColumn('Case', ({ id }) => id),
    textColumn('Problem', ({ problem }) => problem),
  ]);
}
