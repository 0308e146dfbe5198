import { basename } from 'node:path';
import { positivesOf } from '../../shared/codes';
import { EvenhandError } from '../../shared/errors';
import { countOf } from '../../shared/format';
import { LIST_COLUMNS, mappingFor, NOT_NEEDED, outcomeNames, type OutcomeName } from '../../shared/outcomes';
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

export type ReturnedAnswer =
  { outcome: string } | 'not-found' | 'pending' | 'blank' | { problem: string } | { passedOver: string };

type Reader = (cell: string) => ReturnedAnswer;

export interface ReturnedLabel {
  line: number;
  id: string;
  of?: string;
  answer: ReturnedAnswer;
}

const NOT_FOUND =
  /^((case |loan )?(file|record|case) )?(not found|notfound|not located|cannot be (found|located)|could not be (found|located)|unavailable|lost)$|^(file|record) missing$|^(no|missing|lost) (file|record)( found)?$/;
const PENDING = /^((still|outcome|case) )?pending$|^not yet known$/;
const [NEGATIVE, POSITIVE] = BINARY_OUTCOMES;

/**
 * What each cell of a file of answers says; nothing is checked against the project's cases here. With `cases`, an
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
  let form: Form | undefined;
  for await (const { layout, rows } of tableBatches({ file, options })) {
    form ??= formOf(file, layout.columns, mapping, classes, cases);
    for (const { line, cells, fault } of rows) {
      const id = idOf(cells[form.id]);
      if (fault) {
        labels.push({
          line,
          id,
          answer: { problem: `${fault}. Put quotes around any text that holds the separator.` },
        });
        continue;
      }
      const answers = form.outcomes.flatMap(({ of, column, read }) =>
        fold(cells[column]) === NOT_NEEDED
          ? []
          : { line, id, ...(of !== undefined && { of }), answer: read(cells[column]) },
      );
      // A lost file is lost for every outcome, so the cells beside it are not left open.
      const isLost = answers.some(({ answer }) => answer === 'not-found');
      if (id !== '') labels.push(...answers.filter(({ answer }) => !isLost || answer !== 'blank'));
      else if (
        answers.some(
          ({ answer }) => answer !== 'blank' && !(typeof answer === 'object' && 'passedOver' in answer),
        )
      )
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

interface Form {
  id: number;
  outcomes: { of: OutcomeName; column: number; read: Reader }[];
}

/** A file may answer only some of the outcomes. */
function formOf(
  file: string,
  columns: readonly string[],
  mapping: Mapping,
  classes: readonly string[],
  cases: ColumnSource | undefined,
): Form {
  const taken = new Set<string>();
  const take = (names: readonly (string | null | undefined)[]): number => {
    const free = columns.filter((column) => !taken.has(column));
    const found = names
      .map((name) => (name ? matchColumn(free, name) : null))
      .find((column) => column !== null);
    if (found === undefined) return -1;
    taken.add(found);
    return columns.indexOf(found);
  };
  const lacks = (column: string): Error =>
    new EvenhandError(
      'bad-labels',
      `${basename(file)} has no column ${quoted(column)}; it has ${quotedList(columns, 20)}. A file of labels needs the headers "id" and "outcome".`,
      { file: basename(file), column },
    );
  // An institution's own export may number its lines as "id" beside the column that names the cases.
  const id = take([mapping.id, LIST_COLUMNS.id, 'case id', 'identifier']);
  if (id < 0) throw lacks(mapping.id ?? LIST_COLUMNS.id);
  const isRequestList = take([LIST_COLUMNS.instruction]) >= 0;
  const names = outcomeNames(mapping);
  const headed = names.map((of) => take([of ?? LIST_COLUMNS.outcome]));
  const outcomes = names.flatMap((of, place) => {
    const own = mappingFor(mapping, of);
    const ownColumn = own.kind === 'binary' ? own.outcome?.column : own.truth;
    const isHeaded = headed[place] >= 0;
    const column = isHeaded
      ? headed[place]
      : take([ownColumn, ...(of === undefined ? ['truth', 'label'] : [`outcome ${of}`])]);
    if (column < 0) return [];
    const ownCoding = matchColumn([columns[column]], ownColumn ?? '') !== null;
    const read =
      own.kind === 'binary'
        ? binaryReader(own, { ownCoding, isHeaded, isRequestList }, cases)
        : classReader(own, classes);
    return { of, column, read };
  });
  if (outcomes.length === 0) throw lacks(LIST_COLUMNS.outcome);
  return { id, outcomes };
}

function outcomeCodes(mapping: Mapping): string[] {
  const column = mapping.kind === 'binary' ? mapping.outcome?.column : mapping.truth;
  const own = (mapping.missingIn ?? []).filter((code) => column && matchColumn([column], code.column));
  // A labeller's 0 or 1 is an answer, whatever it stands for in the file.
  return [...mapping.missing, ...own.map(({ value }) => value).filter((value) => yesOrNo(value) === null)];
}

function noOutcome(mapping: Mapping): (cell: string) => ReturnedAnswer | null {
  const isMissing = missingTest(outcomeCodes(mapping));
  return (cell) => {
    const words = wordsOf(cell).join(' ');
    if (fold(cell) === '') return 'blank';
    if (PENDING.test(words)) return 'pending';
    if (isMissing(cell))
      return {
        passedOver: `${quoted(cell)} is no answer, so the case stays open. If its file is missing, write "not found".`,
      };
    return NOT_FOUND.test(words) ? 'not-found' : null;
  };
}

function classReader(mapping: Mapping, classes: readonly string[]): Reader {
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

/** What the headings of a file show of how its answers are meant. */
interface Clues {
  /** The column bears the name of the project's own, so its values mean what they mean there. */
  ownCoding: boolean;
  /** It bears the name that a request list gives it. */
  isHeaded: boolean;
  /** The list's instruction is still beside it. */
  isRequestList: boolean;
}

function binaryReader(
  mapping: BinaryMapping,
  { ownCoding, isHeaded, isRequestList }: Clues,
  cases: ColumnSource | undefined,
): Reader {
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
  // The list asks for Yes or No about the event. Only data that is itself written in words could mean otherwise.
  const takesWords = isHeaded && (isRequestList || /^-?\d+$/.test(positive ?? ''));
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
            problem: `${quoted(cell)} is not an outcome. Write ${contrary && !takesWords ? '"positive", "negative"' : '"yes", "no"'}, "pending" or "not found", or leave it empty.`,
          };
    }
    if (!contrary || (takesWords && /^(y|yes|n|no)$/.test(key)))
      return { outcome: said ? POSITIVE : NEGATIVE };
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
