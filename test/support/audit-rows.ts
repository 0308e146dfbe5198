import { settingsSchema, type SettingsInput } from '../../shared/settings';
import { EDITION_2 } from '../../src-main/editions/edition-2';
import { memorySource } from '../../src-main/importing/columns';
import { requireSoundCombination } from '../../src-main/importing/mapping/combinations';
import { analysisOrder } from '../../src-main/workbench/analysis';
import { binRows } from '../../src-main/workbench/project/binned-rows';
import { History } from '../../src-main/workbench/project/history';

export type Row = Record<string, string | number>;

/** Rows to figures by the product's own path, with no project file and no labels but the file's. */
export function auditRows(rows: readonly Row[], input: SettingsInput) {
  const settings = settingsSchema.parse(input);
  requireSoundCombination(settings);
  const columns = Object.keys(rows[0]);
  const cells = columns.map((column) => rows.map((row) => String(row[column])));
  const source = memorySource('cases.csv', columns, [
    { cells, lines: rows.map((_, row) => row + 2), faults: [] },
  ]);
  const binned = binRows(source, settings, () => undefined);
  const order = analysisOrder({ history: new History(), settings, binned, dataFault: null });
  return { settings, population: binned.summary, results: () => EDITION_2.analyse(order).results() };
}
