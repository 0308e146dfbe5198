import type { ReturnedLabels } from '../../../shared/project';
import type { Answer } from '../../../shared/trail';
import { isObservable } from '../../engines/pool';
import type { ReturnedLabel } from '../../importing/returned-labels';
import { requireSingleCases, type AuditState } from '../project/audit-state';

/** A line of a returned file, with the row that its identifier names, if any. */
export type ReturnedLine = ReturnedLabel & { row: number | null };

export interface ReturnedFile {
  sha256: string;
  lines: ReturnedLine[];
}

const PROBLEMS_LISTED = 100;

type Ruling = { answer: Answer } | { problem: string } | 'unchanged' | 'blank';

/** What applying the file would do, and the answers to record if it has no problem. */
export function reviewReturned(
  state: AuditState,
  file: ReturnedFile,
): { review: ReturnedLabels; answers: Answer[] } {
  requireSingleCases(state.settings);
  const accepted = new Map<number, Answer>();
  const problems: ReturnedLabels['problems'] = [];
  const passedOver = { unchanged: 0, blank: 0 };
  for (const line of file.lines) {
    const ruling = ruleOn(state, line, accepted);
    if (typeof ruling === 'string') passedOver[ruling]++;
    else if ('problem' in ruling) problems.push({ line: line.line, id: line.id, problem: ruling.problem });
    else accepted.set(ruling.answer.row, ruling.answer);
  }

  const answers = [...accepted.values()];
  const labels = answers.filter((answer) => 'outcome' in answer);
  const outcomes = new Map<string, number>();
  for (const { outcome } of labels) outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  const review = {
    sha256: file.sha256,
    outcomes: [...outcomes].map(([outcome, rows]) => ({ outcome, rows })),
    notFound: answers.length - labels.length,
    ...passedOver,
    unrequested: labels.filter(({ row }) => !state.history.requests.has(row)).length,
    excluded: labels.filter(({ row }) => state.binned.cellOfRow[row] < 0).length,
    problemCount: problems.length,
    problems: problems.slice(0, PROBLEMS_LISTED),
  };
  return { review, answers };
}

function ruleOn(
  state: AuditState,
  { row, id, answer }: ReturnedLine,
  accepted: ReadonlyMap<number, Answer>,
): Ruling {
  if (answer !== 'blank' && namesAnotherCase(state, id, row)) {
    return {
      problem:
        'This identifier was handed out for another case, before the identifier column was changed. Export the request list again, and copy the answers to it.',
    };
  }
  if (row === null) return { problem: 'No case in the project has this identifier.' };
  if (answer === 'blank') return 'blank';
  if (typeof answer === 'object' && 'problem' in answer) return answer;

  const outcome = answer === 'not-found' ? null : answer.outcome;
  const earlier = accepted.get(row);
  if (earlier) {
    const same = outcome === ('outcome' in earlier ? earlier.outcome : null);
    return same ? 'unchanged' : { problem: 'An earlier line of this file gives this case another answer.' };
  }
  const known = knownOutcome(state, row);
  if (outcome === null) {
    if (known !== null || state.history.answers.has(row)) return 'unchanged';
    return state.history.requests.has(row)
      ? { answer: { row, id, skipped: 'not-found', note: '' } }
      : { problem: 'It is marked "not found", but was never asked for.' };
  }
  if (known === outcome) return 'unchanged';
  if (known !== null) {
    const entry = state.history.answers.get(row)?.entry;
    const remedy =
      entry === undefined
        ? 'That outcome came with the data, so correct the file'
        : `Correct the file, or take back entry ${entry} of the trail`;
    return { problem: `It is already recorded as "${known}", and the file says "${outcome}". ${remedy}.` };
  }
  if (isUnobservable(state, row)) {
    return { problem: 'The project says that no outcome can be seen for cases with this prediction.' };
  }
  return { answer: { row, id, outcome } };
}

function namesAnotherCase({ history }: AuditState, id: string, row: number | null): boolean {
  const issued = history.issuedIds.get(id);
  return issued !== undefined && !history.answers.has(issued) && (row === null || !history.requests.has(row));
}

function knownOutcome({ history, binned }: AuditState, row: number): string | null {
  const standing = history.answers.get(row)?.answer;
  if (standing && 'outcome' in standing) return standing.outcome;
  const supplied = binned.suppliedOutcome[row];
  return supplied < 0 ? null : binned.pool.classes[supplied];
}

function isUnobservable({ binned }: AuditState, row: number): boolean {
  const { cellOfRow, pool } = binned;
  return cellOfRow[row] >= 0 && !isObservable(pool, pool.cells[cellOfRow[row]]);
}
