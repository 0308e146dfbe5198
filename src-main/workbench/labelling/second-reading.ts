import { EvenhandError } from '../../../shared/errors';
import type { Agreement, OutcomeName } from '../../../shared/outcomes';
import type { Disagreement } from '../../../shared/project';
import { streamFor } from '../../engines/estimators/posterior';
import { agreementOf } from '../../engines/outcomes/agreement';
import type { AuditState } from '../project/audit-state';
import { isLost, labelOf } from '../project/ledger';
import type { Append, OpenProject } from '../project/open-project';
import { ledgerOf, naming, outcomeStates } from './outcome-states';
import { caseRefs, plannedSeed } from './queue';

/** Of the labelled cases, unless the auditor asks for another number. Fewer would say little about the error. */
const USUAL = { share: 0.2, least: 30 };

/** The outcomes of a case that the second reader has still to give. */
export function secondAsks(outcomes: readonly AuditState[], row: number): OutcomeName[] {
  if (outcomes.some((own) => isLost(ledgerOf(own).secondReadings.get(row)))) return [];
  return outcomes
    .filter((own) => ledgerOf(own).firstReadings.has(row) && !ledgerOf(own).secondReadings.has(row))
    .map(({ of }) => of);
}

interface Standing {
  open: number[];
  drawn: number;
  /** Labelled, and never drawn. In the file's order, so that the draw does not depend on the order of labelling. */
  undrawn: number[];
  /** How many more the usual share would take. */
  due: number;
}

export function secondReadingOf(state: AuditState): Standing {
  const outcomes = outcomeStates(state);
  const ledgers = outcomes.map(ledgerOf);
  const analysed = (rows: number[]): number[] =>
    [...new Set(rows)].filter((row) => state.binned.cellOfRow[row] >= 0);
  const drawn = analysed(ledgers.flatMap(({ firstReadings }) => [...firstReadings.keys()]));
  const undrawn = analysed(
    ledgers.flatMap(({ answers }) => [...answers.keys()].filter((row) => labelOf(answers.get(row)) !== null)),
  )
    .filter((row) => ledgers.every(({ firstReadings }) => !firstReadings.has(row)))
    .sort((a, b) => a - b);
  const usual = Math.max(USUAL.least, Math.ceil(USUAL.share * (drawn.length + undrawn.length)));
  return {
    open: drawn.filter((row) => secondAsks(outcomes, row).length > 0),
    drawn: drawn.length,
    undrawn,
    due: Math.min(undrawn.length, Math.max(0, usual - drawn.length)),
  };
}

/** Inside a write: the first `count` rows open to the second reader, after drawing more if there are too few. */
export function topUpSecondReading(
  project: OpenProject,
  append: Append,
  count: number | undefined,
): number[] {
  const state = project.state();
  const { open, drawn, undrawn, due } = secondReadingOf(state);
  if (state.settings.edition < 2)
    throw new EvenhandError(
      'bad-request',
      'Edition 1, which computes this project, has no second reading. Move the project to edition 2 first.',
      { setting: 'edition' },
    );
  if (drawn + undrawn.length === 0)
    throw new EvenhandError(
      'bad-request',
      'No case has been labelled yet, so there is nothing to read a second time. Outcomes that came with the data are not drawn.',
    );
  const wanted = count === undefined ? due : Math.min(undrawn.length, count - open.length);
  if (wanted <= 0) return open.slice(0, count);
  const random = streamFor(plannedSeed(state), 'second reading', drawn);
  const rows = Array.from({ length: wanted }, () => {
    const place = random.integer(undrawn.length);
    const row = undrawn[place];
    undrawn[place] = undrawn[undrawn.length - 1];
    undrawn.pop();
    return row;
  });
  const cases = caseRefs(project.rows, state.settings, rows).map((ref) => ({
    ...ref,
    origin: 'random' as const,
  }));
  append({ kind: 'picked', cases, second: true });
  return [...open, ...rows];
}

/** The analysed cases to which both readers gave this outcome an answer. */
function readTwice(state: AuditState): Disagreement[] {
  const { answers, firstReadings, secondReadings } = ledgerOf(state);
  return [...secondReadings].flatMap(([row, reading]) => {
    const [first, second, standing] = [firstReadings.get(row), labelOf(reading), answers.get(row)];
    if (first === undefined || second === null || state.binned.cellOfRow[row] < 0) return [];
    const ruling = standing?.corrects && standing.entry > reading.entry ? labelOf(standing) : null;
    return { row, id: reading.answer.id, ...naming(state.of), first, second, ruling };
  });
}

export function disagreementsOf(state: AuditState): Disagreement[] {
  return outcomeStates(state)
    .flatMap(readTwice)
    .filter(({ first, second }) => first !== second);
}

/** Of the one outcome that `state` is about. */
export function agreementIn(state: AuditState): Agreement | undefined {
  const cases = readTwice(state);
  if (cases.length === 0) return undefined;
  const drawn = [...ledgerOf(state).firstReadings.keys()].filter((row) => state.binned.cellOfRow[row] >= 0);
  return {
    ...agreementOf(
      cases.map(({ first, second }) => [first, second]),
      state.settings.analysis.level,
    ),
    adjudicated: cases.filter(({ first, second, ruling }) => first !== second && ruling !== null).length,
    unread: drawn.length - cases.length,
  };
}
