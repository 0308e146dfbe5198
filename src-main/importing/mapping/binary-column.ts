import type { Warning } from '../../../shared/estimates';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import { cellError, columnError, type ColumnUse } from '../columns';
import { fold, missingTest, yesOrNo } from '../values/spelling';
import { codeColumn, countCodes, type CodedValue } from './coded-column';
import type { Waterfall } from './waterfall';

/** Beside "Rearrested" or "+" these mean that nothing happened; beside yes and no they mean that nobody knows. */
const ABSENCES = ['none', '-'];
const MOST_VALUES = 50;

/** Yes, Y, 1 and TRUE are one value. */
export function sameAnswer(a: string, b: string): boolean {
  return fold(a) === fold(b) || (yesOrNo(a) !== null && yesOrNo(a) === yesOrNo(b));
}

/** 1 for the positive value, 0 for the other, -1 where missing. Only rows that are still analysed are checked. */
export function readBinaryColumn(
  use: ColumnUse,
  positive: string | null,
  missing: readonly string[],
  waterfall: Waterfall,
  warnings: Warning[],
): Int16Array {
  const coded = codeColumn(use);
  if (!coded) throw notBinary(use);
  const { values, valueOfRow } = coded;
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const present = values.filter((_, value) => rows[value] > 0);
  if (present.length > MOST_VALUES) throw notBinary(use);

  const isPositive = ({ name }: CodedValue): boolean => name !== '' && sameAnswer(name, positive ?? 'yes');
  const isMissing = missingTest([...missing, ...ABSENCES, 'unknown']);
  let others = present.filter((value) => !isPositive(value) && !isMissing(value.name));
  if (others.length === 0 && positive !== null && yesOrNo(positive) === null) {
    others = present.filter(({ key }) => ABSENCES.includes(key) && !missing.map(fold).includes(key));
  }
  const stray = strayValue(use, positive, others);
  if (stray) {
    const row = waterfall.find((candidate) => values[valueOfRow[candidate]] === stray);
    const found = present.filter(({ name }) => name !== '').map(({ name }) => name);
    throw cellError(
      use,
      row,
      `, which is neither yes nor no. Its values are ${quotedList(found)}. ${positive === null ? 'Name the value that is positive, or declare' : 'Correct it, exclude such rows, or declare'} this one as a missing value.`,
    );
  }
  if (positive !== null) checkNamedValue(use, positive, present.some(isPositive), others, warnings);

  const declared = missing.map(fold);
  const answers = values.map((value) => {
    if (isPositive(value) && !declared.includes(value.key)) return 1;
    return others.includes(value) ? 0 : -1;
  });
  const answerOfRow = new Int16Array(valueOfRow.length);
  for (let row = 0; row < valueOfRow.length; row++) answerOfRow[row] = answers[valueOfRow[row]];
  return answerOfRow;
}

/** A value that cannot safely be read as "no". Decisions have many codes, so one named value makes the rest negative. */
function strayValue(
  use: ColumnUse,
  positive: string | null,
  others: readonly CodedValue[],
): CodedValue | undefined {
  const unusual = others.find(({ name }) => yesOrNo(name) === null);
  if (positive === null) return unusual;
  const hasOpposite = yesOrNo(positive) !== null && others.some(({ name }) => yesOrNo(name) !== null);
  return hasOpposite && use.setting === 'outcome' ? unusual : undefined;
}

function checkNamedValue(
  use: ColumnUse,
  positive: string,
  occurs: boolean,
  others: readonly CodedValue[],
  warnings: Warning[],
): void {
  const names = others.map(({ name }) => name);
  const alike = names.every((name) => sameAnswer(name, names[0]));
  if (!occurs && !alike) {
    throw columnError(
      use,
      `never holds ${quoted(positive)}. Choose the positive value from ${quotedList(names, 20)}.`,
    );
  }
  if (names.length === 0 || (occurs && alike)) return;
  const { column, setting } = use;
  warnings.push(
    occurs
      ? warn('severalOpposites', { column, values: names, shown: MOST_VALUES, positive })
      : warn('absentPositive', { column, positive, setting }),
  );
}

function notBinary(use: ColumnUse): Error {
  return columnError(
    use,
    `has more than ${MOST_VALUES} different values, but each ${use.setting} must be one of two. Choose another column.`,
  );
}
