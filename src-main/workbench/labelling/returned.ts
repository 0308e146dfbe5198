import { isDeepStrictEqual } from 'node:util';
import type { ReturnedLabels } from '../../../shared/project';
import type { Answer } from '../../../shared/trail';
import { isObservable } from '../../engines/pool';
import type { ReturnedLabel } from '../../importing/returned-labels';
import { requireSingleCases, type AuditState } from '../project/audit-state';
import { labelOf, skipOf } from '../project/ledger';
import { changedElsewhere } from '../project/open-project';
import { ledgerOf, naming, outcomeStates } from './outcome-states';

/** A line of a returned file, with the row that its identifier names, if any. */
export type ReturnedLine = ReturnedLabel & { row: number | null };

export interface ReturnedFile {
  sha256: string;
  lines: ReturnedLine[];
}

const PROBLEMS_LISTED = 100;

type Ruling = { answer: Answer } | { problem: string } | { passedOver: string } | 'unchanged' | 'blank';

const SAID = { 'not-found': 'not found', pending: 'pending' };

/** What applying the file would do, and the answers to record if it has no problem. */
export function reviewReturned(
  state: AuditState,
  file: ReturnedFile,
  isSecond: boolean,
): { review: ReturnedLabels; answers: Answer[] } {
  requireSingleCases(state.settings);
  const outcomes = new Map(
    outcomeStates(state).map((own) => [own.of, { own, accepted: new Map<number, Answer>() }]),
  );
  const answers: Answer[] = [];
  const [problems, passedOver]: ReturnedLabels['problems'][] = [[], []];
  const counts = { unchanged: 0, blank: 0 };
  for (const line of file.lines) {
    const outcome = outcomes.get(line.of);
    if (!outcome) throw changedElsewhere();
    const ruling = ruleOn(outcome.own, line, outcome.accepted, isSecond);
    const name = (problem: string): ReturnedLabels['problems'][number] => ({
      line: line.line,
      id: line.id,
      problem: line.of === undefined ? problem : `Under "${line.of}": ${problem}`,
    });
    if (typeof ruling === 'string') counts[ruling]++;
    else if ('problem' in ruling) problems.push(name(ruling.problem));
    else if ('passedOver' in ruling) passedOver.push(name(ruling.passedOver));
    else {
      outcome.accepted.set(ruling.answer.row, ruling.answer);
      answers.push(ruling.answer);
    }
  }

  const labels = answers.filter((answer) => 'outcome' in answer);
  const byOutcome = new Map<string, ReturnedLabels['outcomes'][number]>();
  for (const { of, outcome } of labels) {
    const key = `${outcome} ${of}`;
    byOutcome.set(key, { outcome, ...naming(of), rows: (byOutcome.get(key)?.rows ?? 0) + 1 });
  }
  const pending = answers.filter((answer) => 'skipped' in answer && answer.skipped === 'pending').length;
  const review = {
    sha256: file.sha256,
    outcomes: [...byOutcome.values()],
    notFound: answers.length - labels.length - pending,
    pending,
    ...counts,
    unrequested: isSecond ? 0 : labels.filter(({ row }) => !state.history.requests.has(row)).length,
    excluded: labels.filter(({ row }) => state.binned.cellOfRow[row] < 0).length,
    problemCount: problems.length,
    problems: problems.slice(0, PROBLEMS_LISTED),
    passedOverCount: passedOver.length,
    passedOver: passedOver.slice(0, PROBLEMS_LISTED),
  };
  return { review, answers };
}

function ruleOn(
  state: AuditState,
  { row, id, answer: said }: ReturnedLine,
  accepted: ReadonlyMap<number, Answer>,
  isSecond: boolean,
): Ruling {
  if (said !== 'blank' && namesAnotherCase(state, id, row)) {
    return {
      problem:
        'This identifier was handed out for another case, before the identifier column was changed. Export the request list again, and copy the answers to it.',
    };
  }
  if (row === null) return { problem: 'No case in the project has this identifier.' };
  if (said === 'blank' || (typeof said === 'object' && !('outcome' in said))) return said;

  const reply = typeof said === 'string' ? { skipped: said, note: '' } : said;
  const answer = { row, id, ...naming(state.of), ...reply };
  const earlier = accepted.get(row);
  if (earlier) {
    const same = isDeepStrictEqual(earlier, { ...answer, id: earlier.id });
    return same ? 'unchanged' : { problem: 'An earlier line of this file gives this case another answer.' };
  }
  const { answers, firstReadings, secondReadings } = ledgerOf(state);
  if (isSecond && !firstReadings.has(row))
    return state.history.isDrawnForSecondReader(row)
      ? { passedOver: 'The first reader had not given this outcome, so there is nothing to agree with.' }
      : {
          problem: 'It was not drawn for the second reader. Agreement is measured on the random draw alone.',
        };
  const standing = (isSecond ? secondReadings : answers).get(row);
  const supplied = isSecond ? -1 : state.binned.suppliedOutcome[row];
  const known = labelOf(standing) ?? (supplied < 0 ? null : state.binned.pool.classes[supplied]);
  if (typeof said === 'string') {
    if (known !== null)
      return { passedOver: `It is marked "${SAID[said]}", but is recorded as "${known}", which stands.` };
    if (skipOf(standing) === said) return 'unchanged';
    return isSecond || state.history.requests.has(row)
      ? { answer }
      : { problem: `It is marked "${SAID[said]}", but was never asked for.` };
  }
  if (known === said.outcome) return 'unchanged';
  // A list that comes back with its pending cases filled in still holds the answers that were corrected since.
  if (standing?.corrects && labelOf(standing.replaced) === said.outcome)
    return { passedOver: `This answer was corrected in entry ${standing.entry} of the trail, which stands.` };
  if (known !== null) {
    const remedy = !standing
      ? 'That outcome came with the data, so correct the file'
      : !isSecond && firstReadings.has(row)
        ? "If these are the second reader's answers, bring them back as the second reading"
        : `Correct the file, or take back entry ${standing.entry} of the trail`;
    return {
      problem: `It is already recorded as "${known}", and the file says "${said.outcome}". ${remedy}.`,
    };
  }
  if (isUnobservable(state, row)) {
    return { problem: 'The project says that no outcome can be seen for cases with this prediction.' };
  }
  return { answer };
}

function namesAnotherCase(state: AuditState, id: string, row: number | null): boolean {
  const { issuedIds, requests } = state.history;
  const issued = issuedIds.get(id);
  return issued !== undefined && !ledgerOf(state).answers.has(issued) && (row === null || !requests.has(row));
}

function isUnobservable({ binned }: AuditState, row: number): boolean {
  const { cellOfRow, pool } = binned;
  return cellOfRow[row] >= 0 && !isObservable(pool, pool.cells[cellOfRow[row]]);
}
