import { countOf } from '../../../shared/format';
import { quoted } from '../../../shared/presentation/file-text';
import type { BinaryMapping, Stratifier } from '../../../shared/settings';
import type { Factor, Strata } from '../../engines/controls/columns';
import { columnError, useColumn, type ColumnUse } from '../columns';
import { LIMITS } from '../limits';
import { missingTest, naturalOrder } from '../values/spelling';
import { codeColumn, countCodes, recode } from './coded-column';
import { bandNumbers } from './groups';
import type { Pass } from './waterfall';

type BinaryPass = Pass<BinaryMapping>;

/** With fewer rows than this, a value for each may simply be a tiny file. */
export const FEWEST_IDENTIFIERS = 20;
/** Each has a table in the results. */
const MOST_STRATA = 10_000;

export function likeAnIdentifier(use: ColumnUse): Error {
  const remedy = use.setting === 'within' ? 'cut a number into bands' : 'merge its values first';
  return columnError(
    use,
    `has a different value for nearly every row, or more than ${countOf(LIMITS.spellings, 'value')}, so nobody would have a like to be compared with. Choose another column, or ${remedy}.`,
  );
}

/** The values that analysed rows have, in their natural order. */
export function readLevels(use: ColumnUse, { mapping, waterfall }: BinaryPass): Factor {
  const coded = codeColumn(use);
  if (!coded) throw likeAnIdentifier(use);
  const { values, valueOfRow } = coded;
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const isMissing = missingTest(mapping.missing);
  const kept = [...values.keys()]
    .filter((value) => rows[value] > 0 && !isMissing(values[value].name))
    .sort((a, b) => naturalOrder(values[a].name, values[b].name));
  if (
    kept.length >= FEWEST_IDENTIFIERS &&
    kept.length > 0.9 * kept.reduce((sum, value) => sum + rows[value], 0)
  )
    throw likeAnIdentifier(use);
  const levelOfValue = new Uint16Array(values.length);
  kept.forEach((value, level) => (levelOfValue[value] = level + 1));
  recode(valueOfRow, levelOfValue);
  return { levels: kept.map((value) => values[value].name), levelOfRow: valueOfRow };
}

function readBands(use: ColumnUse, cuts: readonly number[], { mapping, waterfall }: BinaryPass): Factor {
  const { values, valueOfRow } = bandNumbers(use, cuts, mapping);
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const filled = values.filter((_, band) => band > 0 && rows[band] > 0);
  if (filled.length === 1)
    throw columnError(
      use,
      `has all its values in one band, ${quoted(filled[0].name)}, so the cuts separate nobody. Choose cuts inside its range. A cell of 85% counts as 0.85.`,
    );
  return { levels: values.slice(1).map(({ name }) => name), levelOfRow: valueOfRow };
}

/** Each combination of values that an analysed row has. A row that lacks any of them is in no stratum. */
export function readStrata(pass: BinaryPass, within: readonly Stratifier[]): Strata {
  const levelOfRow = Uint16Array.from(pass.waterfall.analysed);
  let names: string[][] = [[]];
  for (const { column, cuts = [] } of within) {
    const use = useColumn(pass.source, column, 'within');
    const next = cuts.length > 0 ? readBands(use, cuts, pass) : readLevels(use, pass);
    const width = next.levels.length;
    const keyOf = (row: number): number =>
      levelOfRow[row] && next.levelOfRow[row] ? (levelOfRow[row] - 1) * width + next.levelOfRow[row] - 1 : -1;
    const found = new Set<number>();
    for (let row = 0; row < levelOfRow.length; row++) found.add(keyOf(row));
    found.delete(-1);
    if (found.size > MOST_STRATA)
      throw columnError(
        use,
        `makes more than ${countOf(MOST_STRATA, 'stratum', 'strata')}. Cut it into wider bands, or use it as a control instead.`,
        'limit-exceeded',
      );
    const keys = [...found].sort((a, b) => a - b);
    const levelOfKey = new Map(keys.map((key, level) => [key, level + 1]));
    for (let row = 0; row < levelOfRow.length; row++) levelOfRow[row] = levelOfKey.get(keyOf(row)) ?? 0;
    names = keys.map((key) => [...names[Math.floor(key / width)], next.levels[key % width]]);
  }
  return {
    columns: within.map(({ column }) => column),
    levels: names.map((parts) => parts.join(' × ')),
    levelOfRow,
  };
}
