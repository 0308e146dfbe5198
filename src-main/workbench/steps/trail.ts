import type { TrailLine } from '../../../shared/trail';
import { fold } from '../../importing/values/spelling';
import { checkRows, type Handlers } from '../context';
import { exportTable } from '../exports';
import type { History } from '../project/history';
import {
  describeEvent,
  describeRecords,
  forCase,
  isWithdrawn,
  trailTable,
  type DescribedRecord,
} from '../trail/trail-lines';

/** `record` may be the part of `whole` that is about one case. */
function lineOf(
  record: DescribedRecord,
  whole: DescribedRecord,
  history: History,
  undoable: ReadonlySet<number>,
): TrailLine {
  const { entry, hash, at, actor, event } = record;
  const withdrawn = isWithdrawn(record, history);
  const answer =
    event.kind === 'answered' && event.answers.length === 1 && !withdrawn && !event.second
      ? event.answers[0]
      : null;
  return {
    entry,
    hash,
    at,
    actor,
    kind: event.kind,
    description: describeEvent(record),
    undoable: undoable.has(entry) && record.cases.length === whole.cases.length,
    withdrawn,
    standing: answer && { row: answer.row, id: answer.id, of: answer.of },
  };
}

export const trailHandlers: Handlers<'trail'> = {
  async 'trail.page'({ project: path, offset, count, caseId, kind, actor }, context) {
    const project = context.projects.get(path);
    await checkRows(context, project);
    const { history, dataFault } = project;
    const sought = fold(caseId ?? '');
    const [actors, kinds] = [new Set<string>(), new Set<TrailLine['kind']>()];
    const found: [DescribedRecord, DescribedRecord][] = [];
    let total = 0;
    for (const record of describeRecords(project.recordsAfter)) {
      actors.add(record.actor);
      kinds.add(record.event.kind);
      const place = sought === '' ? null : record.cases.findIndex((id) => fold(id) === sought);
      if (
        place === -1 ||
        (kind ?? record.event.kind) !== record.event.kind ||
        (actor ?? record.actor) !== record.actor
      )
        continue;
      // Only the newest are wanted, so the older are written over.
      found[total++ % (offset + count)] = [place === null ? record : forCase(record, place), record];
    }
    const undoable = new Set(history.undoable());
    const lines = found
      .sort(([a], [b]) => b.entry - a.entry)
      .slice(offset)
      .map(([record, whole]) => lineOf(record, whole, history, undoable));
    return { total, lines, actors: [...actors], kinds: [...kinds], fault: history.fault, dataFault };
  },

  async 'trail.export'({ project: path, ...destination }, context) {
    const project = context.projects.get(path);
    await checkRows(context, project);
    const { recordsAfter, history, dataFault } = project;
    return exportTable(context, destination, trailTable(describeRecords(recordsAfter), history, dataFault));
  },
};
