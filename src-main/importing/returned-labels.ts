import { basename } from 'node:path';
import { positivesOf } from '../../shared/codes';
import { EvenhandError } from '../../shared/errors';
import { countOf } from '../../shared/format';
import { quoted, quotedList } from '../../shared/presentation/file-text';
import type { BinaryMapping, Mapping } from '../../shared/settings';
import type { ReadOptions } from '../../shared/source';
import { BINARY_OUTCOMES } from '../../shared/trail';
import { matchColumn, nearNames, useColumn, type ColumnSource } from './columns';
import { idOf } from './identifiers';
import { LIMITS, pastLimit } from './limits';
import { codeColumn } from './mapping/coded-column';
import { tableBatches } from './table';
import { classFinder, fold, missingTest, sameAnswer, wordsOf, yesOrNo } from './values/spelling';

export type ReturnedAnswer = { outcome: string } | 'not-found' | 'blank' | { problem: string };

export interface ReturnedLabel {
  line: number;
  id: string;
  answer: ReturnedAnswer;
}

const NOT_FOUND =
  /^((case |loan )?(file|record|case) )?(not found|notfound|not located|cannot be (found|located)|could not be (found|located)|unavailable|lost)$|^(file|record) missing$|^(no|missing|lost) (file|record)( found)?$/;
const [NEGATIVE, POSITIVE] = BINARY_OUTCOMES;

/**
 * What each row of a file of answers says; nothing is checked against the project's cases here. With `cases`, an
 * outcome may also be written as the imported file wrote it, such as "Repaid" beside a positive value of "Default".
 */
export async function readReturnedLabels(
  file: string,
  options: ReadOptions,
  mapping: Mapping,
  classes: readonly string[],
  cases?: ColumnSource,
): Promise<ReturnedLabel[]> {
  const labels: ReturnedLabel[] = [];
  const ownOutcome = mapping.kind === 'binary' ? mapping.outcome?.column : mapping.truth;
  let form: { id: number; outcome: number; read: (cell: string) => ReturnedAnswer } | undefined;
  for await (const { layout, rows } of tableBatches({ file, options })) {
    const { columns } = layout;
    if (!form) {
      // An institution's own export may number its lines as "id" beside the column that names the cases.
      const id = findColumn(file, columns, [mapping.id ?? 'id', 'id', 'case id', 'identifier']);
      const outcome = findColumn(file, columns, ['outcome', ownOutcome, 'truth', 'label']);
      const ownCoding = matchColumn([columns[outcome]], ownOutcome ?? '') !== null;
      const read =
        mapping.kind === 'binary' ? binaryReader(mapping, ownCoding, cases) : classReader(mapping, classes);
      form = { id, outcome, read };
    }
    for (const { line, cells, fault } of rows) {
      const id = idOf(cells[form.id]);
      const answer = fault
        ? { problem: `${fault}. Put quotes around any text that holds the separator.` }
        : form.read(cells[form.outcome]);
      if (id !== '') labels.push({ line, id, answer });
      else if (answer !== 'blank')
        labels.push({ line, id, answer: { problem: 'The row has an outcome but no identifier.' } });
    }
    if (labels.length > LIMITS.returnedLabels) {
      throw pastLimit(
        `${basename(file)} has more than ${countOf(LIMITS.returnedLabels, 'label')}. Split it, or import the outcomes as a column of the cases.`,
        { file: basename(file) },
      );
    }
  }
  return labels;
}

function findColumn(
  file: string,
  columns: readonly string[],
  names: readonly [string, ...(string | null | undefined)[]],
): number {
  const found = names
    .map((name) => (name ? matchColumn(columns, name) : null))
    .find((column) => column !== null);
  if (found !== undefined) return columns.indexOf(found);
  throw new EvenhandError(
    'bad-labels',
    `${basename(file)} has no column ${quoted(names[0])}; it has ${quotedList(columns, 20)}. A file of labels needs the headers "id" and "outcome".`,
    { file: basename(file), column: names[0] },
  );
}

function outcomeCodes(mapping: Mapping): string[] {
  const column = mapping.kind === 'binary' ? mapping.outcome?.column : mapping.truth;
  const own = (mapping.missingIn ?? []).filter((code) => column && matchColumn([column], code.column));
  // A labeller's 0 or 1 is an answer, whatever it stands for in the file.
  return [...mapping.missing, ...own.map(({ value }) => value).filter((value) => yesOrNo(value) === null)];
}

function noOutcome(mapping: Mapping): (cell: string) => 'blank' | 'not-found' | null {
  const isMissing = missingTest(outcomeCodes(mapping));
  return (cell) => {
    if (isMissing(cell)) return 'blank';
    return NOT_FOUND.test(wordsOf(cell).join(' ')) ? 'not-found' : null;
  };
}

function classReader(mapping: Mapping, classes: readonly string[]): (cell: string) => ReturnedAnswer {
  const findClass = classFinder(classes);
  const withoutOutcome = noOutcome(mapping);
  const problems = new Map<string, ReturnedAnswer>();
  const problemWith = (cell: string): ReturnedAnswer => {
    // Looking for near names is slow, and the first few teach the reader enough.
    const near = problems.size < 50 ? nearNames(cell, classes) : [];
    const choices =
      near.length > 0 ? `The nearest: ${quotedList(near)}.` : `They are ${quotedList(classes)}.`;
    const answer = {
      problem: `${quoted(cell)} is not one of the classes. ${choices} If it is a true class that the model never predicts, add it to the project's further classes.`,
    };
    problems.set(cell, answer);
    return answer;
  };
  return (cell) => {
    const index = [cell, cell.replace(/^'/, '')].map(findClass).find((found) => found >= 0);
    if (index !== undefined) return { outcome: classes[index] };
    return withoutOutcome(cell) ?? problems.get(cell) ?? problemWith(cell);
  };
}

/** `ownCoding`: the column bears the name of the project's own outcome column, so its values mean what they mean there. */
function binaryReader(
  mapping: BinaryMapping,
  ownCoding: boolean,
  cases: ColumnSource | undefined,
): (cell: string) => ReturnedAnswer {
  const positive = mapping.outcome?.positive ?? null;
  const positives = mapping.outcome ? positivesOf(mapping.outcome) : [];
  const withoutOutcome = noOutcome(mapping);
  const negatives = negativeKeys(mapping, cases);
  // Where the project's event is coded 0, or 2 beside 1, a bare 1 may mean either.
  const contrary =
    positive !== null &&
    (positives.some((value) => yesOrNo(value) === false) ||
      [...negatives].some((key) => yesOrNo(key) === true) ||
      (yesOrNo(positive) === null && /^-?\d+$/.test(positive)));
  return (cell) => {
    const key = fold(cell);
    const said = yesOrNo(cell);
    const either = {
      problem: `${quoted(cell)} could mean either outcome, since this project's positive value is ${quoted(positive ?? '')}. Write "positive" or "negative".`,
    };
    if (positives.some((value) => key === fold(value)) && said === null) return { outcome: POSITIVE };
    const absent = withoutOutcome(cell);
    if (absent) return absent;
    if (said === null) {
      return negatives.has(key)
        ? { outcome: NEGATIVE }
        : {
            problem: `${quoted(cell)} is not an outcome. Write ${contrary ? '"positive", "negative"' : '"yes", "no"'} or "not found", or leave it empty.`,
          };
    }
    if (!contrary) return { outcome: said ? POSITIVE : NEGATIVE };
    // With "negative" itself as the project's positive value, even these two words follow the project's coding.
    if ((key === POSITIVE || key === NEGATIVE) && fold(positive) !== NEGATIVE) return { outcome: key };
    if (!ownCoding) return either;
    if (positives.some((value) => sameAnswer(cell, value))) return { outcome: POSITIVE };
    return yesOrNo(positive) === false || negatives.has(key) ? { outcome: NEGATIVE } : either;
  };
}

function negativeKeys(mapping: BinaryMapping, cases: ColumnSource | undefined): Set<string> {
  const { outcome } = mapping;
  const positive = outcome?.positive ?? null;
  if (!cases || !outcome || positive === null) return new Set();
  const isMissing = missingTest([...outcomeCodes(mapping), 'unknown', 'none']);
  const values = codeColumn(useColumn(cases, outcome.column, 'outcome'))?.values ?? [];
  return new Set(
    values
      .filter(
        ({ name }) => !isMissing(name) && !positivesOf(outcome).some((value) => sameAnswer(name, value)),
      )
      .map(({ key }) => key),
  );
}
