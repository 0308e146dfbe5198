import type { Warning } from '../../../shared/estimates';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import type { BinaryMapping } from '../../../shared/settings';
import type { BinaryCases } from '../../engines/cases';
import { cellError, columnError, useColumn, type ColumnUse } from '../columns';
import { readScores } from '../score-column';
import { fold, missingTest, sameAnswer, yesOrNo } from '../values/spelling';
import { readChallenger } from './challenger';
import { codeColumn, countCodes, type CodedValue } from './coded-column';
import type { Pass, Reading } from './waterfall';

/** Beside "Rearrested" or "+" these mean that nothing happened; beside yes and no they mean that nobody knows. */
const ABSENCES = ['none', '-'];
const MOST_VALUES = 50;

export function readBinaryCases(pass: Pass<BinaryMapping>): Reading<BinaryCases> {
  const { source, mapping, waterfall } = pass;
  const score = mapping.score && {
    values: readScores(pass, mapping.score),
    scale: mapping.score.scale,
    threshold: mapping.score.threshold,
    reversed: mapping.score.reversed,
  };
  const decisions = readBinaryColumn(pass, 'decision');
  if (decisions) waterfall.remove('unusable', 'No decision', (row) => decisions[row] < 0);
  const outcome = readBinaryColumn(pass, 'outcome') ?? new Int16Array(source.rows).fill(-1);

  const byScore = (row: number): boolean =>
    score !== null && score.values[row] >= score.threshold !== score.reversed;
  const predicted = new Uint8Array(source.rows);
  for (let row = 0; row < predicted.length; row++) {
    if (waterfall.analysed[row]) predicted[row] = decisions ? decisions[row] : Number(byScore(row));
    else outcome[row] = -1;
  }
  const unfavourable = mapping.favourable === 'positive' ? 'negative' : 'positive';
  const unobservable = { all: null, favourable: unfavourable, unfavourable: mapping.favourable } as const;
  return {
    cases: {
      kind: 'binary',
      score,
      ...readChallenger(pass),
      predicted,
      recordedDecisions: decisions !== null,
      favourable: mapping.favourable,
      unobservable: unobservable[mapping.observable],
      outcome,
    },
    counts: {
      classes: [],
      binary: {
        predictedPositive: waterfall.count((row) => predicted[row] === 1),
        onThreshold: score ? waterfall.count((row) => score.values[row] === score.threshold) : 0,
        suppliedPositive: waterfall.count((row) => outcome[row] === 1),
        overridden:
          score && decisions ? waterfall.count((row) => byScore(row) !== (predicted[row] === 1)) : null,
      },
    },
  };
}

/** 1 for the positive value, 0 for the other, -1 where missing. Only rows that are still analysed are checked. */
function readBinaryColumn(pass: Pass<BinaryMapping>, setting: 'decision' | 'outcome'): Int16Array | null {
  const { source, mapping, waterfall, warnings } = pass;
  if (!mapping[setting]) return null;
  const [{ column, positive }, { missing }] = [mapping[setting], mapping];
  const use = useColumn(source, column, setting);
  const coded = codeColumn(use);
  if (!coded) throw notBinary(use);
  const { values, valueOfRow } = coded;
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const present = values.filter((_, value) => rows[value] > 0);
  if (present.length > MOST_VALUES) throw notBinary(use);

  const isPositive = ({ name }: CodedValue): boolean => name !== '' && sameAnswer(name, positive ?? 'yes');
  const isMissing = missingTest([...missing, ...ABSENCES, 'unknown']);
  const declared = missing.map(fold);
  let others = present.filter((value) => !isPositive(value) && !isMissing(value.name));
  if (others.length === 0 && positive !== null && yesOrNo(positive) === null) {
    others = present.filter(({ key }) => ABSENCES.includes(key) && !declared.includes(key));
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
