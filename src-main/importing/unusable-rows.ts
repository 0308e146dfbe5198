import type { UnusableRow } from '../../shared/population';
import type { CaseSettings } from '../../shared/settings';
import type { ColumnSource } from './column-source';
import { resolveColumn } from './columns';
import { idOf } from './identifiers';
import { readBinaryCases } from './mapping/binary-cases';
import { readPredictions } from './mapping/class-cases';
import { startWaterfall } from './mapping/waterfall';

/** The rows that the waterfall counts as unusable, in the file's order. */
export function* listUnusable(source: ColumnSource, settings: CaseSettings): Iterable<UnusableRow> {
  const { mapping } = settings;
  const waterfall = startWaterfall(source, settings);
  if (mapping.kind === 'binary') readBinaryCases(source, { ...mapping, outcome: null }, waterfall, []);
  else readPredictions(source, mapping, waterfall, []);

  const column = mapping.id === null ? source.columns[0] : resolveColumn(source, mapping.id, 'id');
  let row = 0;
  for (const block of source.blocks(column)) {
    for (const cell of block) {
      const cause = waterfall.causeOf(row);
      if (cause)
        yield { line: source.lineOf(row), id: mapping.id === null ? `${row + 1}` : idOf(cell), cause };
      row++;
    }
  }
}
