import { positivesOf, type MissingCodes } from '../../shared/codes';
import type { BinaryColumn } from '../../shared/settings';
import type { ColumnValue } from '../../shared/source';
import { matchColumn, useColumn, type ColumnSource } from './columns';
import { ACTIONS } from './hmda/codes';
import { actionColumn } from './hmda/ready-settings';
import { answersOf, MOST_VALUES, notBinary } from './mapping/binary-column';
import { codeColumn, countCodes } from './mapping/coded-column';
import { fold, naturalOrder, yesOrNo } from './values/spelling';

/** A column's values with their counts, and what the mapping makes of each. Empty cells are left out. */
export function listValues(
  source: ColumnSource,
  chosen: BinaryColumn,
  { missing, missingIn = [] }: MissingCodes,
): ColumnValue[] {
  const use = useColumn(source, chosen.column, 'value');
  const coded = codeColumn(use);
  if (!coded || coded.values.length > MOST_VALUES + 1) throw notBinary(use);
  const counts = countCodes(coded.valueOfRow, coded.values.length);
  const own = missingIn.filter(({ column }) => matchColumn(source.columns, column) === use.column);
  const answers = answersOf(coded.values, chosen, [...missing, ...own.map(({ value }) => value)]);
  const isSoleOpposite =
    positivesOf(chosen).length > 0 && [...answers.values()].filter((answer) => answer === 0).length === 1;
  const isAction = actionColumn(source) === use.column;
  return coded.values
    .map((value, at): ColumnValue => {
      const { key, name } = value;
      const isSurelyNo =
        isSoleOpposite || yesOrNo(name) === false || chosen.negatives?.map(fold).includes(key);
      const answer = (['unknown', isSurelyNo ? 'no' : null, 'yes'] as const)[(answers.get(value) ?? -1) + 1];
      return { value: name, rows: counts[at], answer, ...(isAction && { meaning: ACTIONS[key]?.[0] }) };
    })
    .filter(({ value }) => value !== '')
    .sort((a, b) => naturalOrder(a.value, b.value));
}
