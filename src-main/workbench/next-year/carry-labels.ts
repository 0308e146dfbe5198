import { EvenhandError } from '../../../shared/errors';
import type { Precedent } from '../../../shared/next-year';
import { outcomeNames } from '../../../shared/outcomes';
import type { Settings } from '../../../shared/settings';
import type { Answer, CaseRef } from '../../../shared/trail';
import { isDisputed } from '../../engines/challenger/cells';
import { forEachCell, resolveColumn } from '../../importing/columns';
import { idOf } from '../../importing/identifiers';
import { outcomeStates } from '../labelling/outcome-states';
import { agreementIn } from '../labelling/second-reading';
import { binRows, type BinnedRows } from '../project/binned-rows';
import { challengerColumn, redescribedOutcomes } from '../project/history';
import { readProject, requireSettings, type ProjectContents } from '../project/project-reader';

export interface CarryOrder {
  /** The earlier project, as it stood at this entry. */
  from: string;
  entry: number;
  project: string;
  settings: Settings;
}

export interface Carried {
  picks: (CaseRef & { origin: 'random' | 'chosen' })[];
  answers: Answer[];
  account: NonNullable<Precedent['labels']>;
}

interface Identified {
  ids: string[];
  binned: BinnedRows;
}

function refuse(message: string): EvenhandError {
  return new EvenhandError('bad-labels', message, { setting: 'keepLabels' });
}

function identify({ rows }: ProjectContents, settings: Settings): Identified {
  const { id } = settings.mapping;
  if (id === null)
    throw refuse(
      "Labels can follow only an identifier column, since a row's number means nothing in another file. Choose one in both audits, or leave the labels behind.",
    );
  const ids: string[] = [];
  forEachCell(rows, resolveColumn(rows, id, 'id'), (cell) => ids.push(idOf(cell)));
  return { ids, binned: binRows(rows, settings, () => undefined) };
}

/** All that the queue knows of a case in deciding how often to ask for its like. */
function armOf({ pool, cellOfRow }: BinnedRows, row: number): string {
  const { profile, predicted } = pool.cells[cellOfRow[row]];
  return `${profile} ${predicted} ${isDisputed(pool, cellOfRow[row])}`;
}

/** The earlier picks are a sample of this file only if each of its cases could have been picked, as often as its like. */
function isSameDraw(before: Identified, after: Identified): boolean {
  const rowOfId = new Map(
    before.ids.flatMap((id, row) => (before.binned.cellOfRow[row] < 0 ? [] : [[id, row]])),
  );
  const earlierArms = new Map<string, string>();
  return after.ids.every((id, row) => {
    if (after.binned.cellOfRow[row] < 0) return true;
    const earlier = rowOfId.get(id);
    if (earlier === undefined) return false;
    const [was, is] = [armOf(before.binned, earlier), armOf(after.binned, row)];
    if (!earlierArms.has(is)) earlierArms.set(is, was);
    return earlierArms.get(is) === was;
  });
}

function carry(earlier: ProjectContents, later: ProjectContents, settings: Settings): Carried {
  const { history } = earlier;
  const theirs = requireSettings(history);
  if (redescribedOutcomes(theirs, settings).length > 0)
    throw refuse(
      'The outcome is described differently in the two audits, so the labels might not mean the same. Keep its description for now and amend it afterwards, or leave the labels behind.',
    );
  if (history.pickedForChallenger && challengerColumn(theirs) !== challengerColumn(settings))
    throw refuse(
      'Those cases were picked where the earlier challenger disagrees, so without its score their labels would give wrong figures. Keep that challenger, or leave the labels behind.',
    );
  const [before, after] = [identify(earlier, theirs), identify(later, settings)];
  const rowOfId = new Map(
    after.ids.flatMap((id, row) => (after.binned.cellOfRow[row] < 0 ? [] : [[id, row]])),
  );
  const moved = <Own extends { row: number }>(own: Own): (Own & CaseRef)[] => {
    const id = before.ids[own.row];
    const row = rowOfId.get(id);
    return row === undefined ? [] : [{ ...own, row, id }];
  };
  const asDrawn = isSameDraw(before, after);
  // Cases that were never answered come too, or starting again would hide them.
  const picks = asDrawn ? [...history.requests].flatMap(([row, origin]) => moved({ row, origin })) : [];
  const answers = outcomeNames(settings.mapping)
    .flatMap((of) => [...history.ledgerOf(of).answers.values()])
    .flatMap(({ answer }) => moved(answer))
    .filter((answer) => asDrawn || 'outcome' in answer);
  const carried = answers.filter((answer) => 'outcome' in answer).length;
  const left = history.labelCount() - carried;
  if (carried === 0 && left > 0)
    throw refuse(
      `No labelled case of the earlier audit is among the cases of ${later.rows.fileName}. Check the identifier column, or leave the labels behind.`,
    );
  // The second reading stays behind, and starting again must not hide what it found.
  const agreements = outcomeStates({
    history,
    settings: theirs,
    binned: before.binned,
    dataFault: null,
  }).flatMap((own) => agreementIn(own) ?? []);
  const total = (key: 'cases' | 'agreed'): number => agreements.reduce((sum, each) => sum + each[key], 0);
  const readTwice = agreements.length > 0 && {
    readTwice: { cases: total('cases'), agreed: total('agreed') },
  };
  const amendments = history.plan.amendments.length;
  return { picks, answers, account: { carried, left, asDrawn, amendments, ...readTwice } };
}

/** The earlier project's picks and answers, moved to the rows that have their identifiers. */
export function carryLabels({ from, entry, project, settings }: CarryOrder): Promise<Carried> {
  return readProject(
    from,
    (earlier) => readProject(project, (later) => carry(earlier, later, settings)),
    entry,
  );
}
