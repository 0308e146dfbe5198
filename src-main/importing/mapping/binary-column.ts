import { positivesOf } from '../../../shared/codes';
import type { Warning } from '../../../shared/estimates';
import { quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import type { BinaryColumn } from '../../../shared/settings';
import { cellError, columnError, useColumn, type ColumnUse } from '../columns';
import { fold, missingTest, sameAnswer, yesOrNo } from '../values/spelling';
import { codeColumn, countCodes, type CodedValue } from './coded-column';
import type { Pass } from './waterfall';

/** Beside "Rearrested" or "+" these mean that nothing happened; beside yes and no they mean that nobody knows. */
const ABSENCES = ['none', '-'];
export const MOST_VALUES = 50;

/** What each value is read as: 1 for yes, 0 for no, -1 for unknown. `present` are those that some row holds. */
export function answersOf(
  present: readonly CodedValue[],
  chosen: BinaryColumn,
  missing: readonly string[],
): Map<CodedValue, number> {
  const positives = positivesOf(chosen);
  const [declared, negatives] = [missing, chosen.negatives ?? []].map((texts) => texts.map(fold));
  const isMissing = missingTest([...ABSENCES, 'unknown']);
  const answerOf = ({ key, name }: CodedValue): number => {
    if (name === '' || declared.includes(key)) return -1;
    if (negatives.includes(key)) return 0;
    if ((positives.length > 0 ? positives : ['yes']).some((value) => sameAnswer(name, value))) return 1;
    return isMissing(name) ? -1 : 0;
  };
  const answers = new Map(present.map((value) => [value, answerOf(value)]));
  if (![...answers.values()].includes(0) && positives.length > 0 && yesOrNo(positives[0]) === null)
    for (const value of present)
      if (ABSENCES.includes(value.key) && !declared.includes(value.key) && answers.get(value) !== 1)
        answers.set(value, 0);
  return answers;
}

/** 1 for a positive value, 0 for another, -1 where missing. Only rows that are still analysed are checked. */
export function readBinaryColumn(pass: Pass, chosen: BinaryColumn, setting: string): Int16Array {
  const { source, mapping, waterfall, warnings } = pass;
  const use = useColumn(source, chosen.column, setting);
  const coded = codeColumn(use);
  if (!coded) throw notBinary(use);
  const { values, valueOfRow } = coded;
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const present = values.filter((_, value) => rows[value] > 0);
  if (present.length > MOST_VALUES) throw notBinary(use);

  const answers = answersOf(present, chosen, mapping.missing);
  const positives = positivesOf(chosen);
  const others = present.filter((value) => answers.get(value) === 0);
  const isConfirmed = others.every(({ key }) => chosen.negatives?.some((value) => fold(value) === key));
  const stray = isConfirmed ? undefined : strayValue(use, positives, others);
  const found = present.filter(({ name }) => name !== '').map(({ name }) => name);
  if (stray) {
    throw cellError(
      use,
      waterfall.find((candidate) => values[valueOfRow[candidate]] === stray),
      `, which is neither yes nor no. Its values are ${quotedList(found)}. ${positives.length === 0 ? 'Name the value that is positive, or declare' : 'Correct it, exclude such rows, or declare'} this one as a missing value.`,
    );
  }
  const absent = positives.filter((value) => !found.some((name) => sameAnswer(name, value)));
  if (positives.length > 0) warnings.push(...checkNamedValues(use, positives, absent, others, isConfirmed));

  const answerOfValue = values.map((value) => answers.get(value) ?? -1);
  const answerOfRow = new Int16Array(valueOfRow.length);
  for (let row = 0; row < valueOfRow.length; row++) answerOfRow[row] = answerOfValue[valueOfRow[row]];
  return answerOfRow;
}

/** A value that cannot safely be read as "no". Decisions have many codes, so a named value makes the rest negative. */
function strayValue(
  use: ColumnUse,
  positives: readonly string[],
  others: readonly CodedValue[],
): CodedValue | undefined {
  const unusual = others.find(({ name }) => yesOrNo(name) === null);
  if (positives.length === 0) return unusual;
  const hasOpposite =
    positives.every((value) => yesOrNo(value) !== null) && others.some(({ name }) => yesOrNo(name) !== null);
  return hasOpposite && use.setting !== 'decision' ? unusual : undefined;
}

function checkNamedValues(
  use: ColumnUse,
  positives: string[],
  absent: string[],
  others: readonly CodedValue[],
  isConfirmed: boolean,
): Warning[] {
  const { column, setting } = use;
  const names = others.map(({ name }) => name);
  const alike = names.every((name) => sameAnswer(name, names[0]));
  if (absent.length < positives.length) {
    return [
      ...(absent.length > 0 ? [warn('absentValues', { column, values: absent })] : []),
      ...(alike || isConfirmed
        ? []
        : [warn('severalOpposites', { column, values: names, shown: MOST_VALUES, positives })]),
    ];
  }
  if (alike) return names.length > 0 ? [warn('absentPositive', { column, positives, setting })] : [];
  throw columnError(
    use,
    `never holds ${quotedList(positives)}. Choose the positive value from ${quotedList(names, 20)}.`,
  );
}

export function notBinary(use: ColumnUse): Error {
  return columnError(
    use,
    `has more than ${MOST_VALUES} different values, but each ${use.setting} must be one of two. Choose another column.`,
  );
}
