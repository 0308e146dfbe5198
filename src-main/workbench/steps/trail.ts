import type { Handlers } from '../context';
import { exportTable } from '../exports';
import { describeRecords, recordsOfCase, trailTable } from '../trail/trail-lines';

export const trailHandlers: Handlers<'trail'> = {
  'trail.page'({ project: path, offset, count, caseId }, { shelf }) {
    const project = shelf.get(path);
    const { undoable, fault } = project.history;
    const all = describeRecords(project.records());
    const described = (caseId ? recordsOfCase(all, caseId) : all).reverse();
    const lines = described
      .slice(offset, offset + count)
      .map(({ entry, hash, at, actor, description, event }) => ({
        entry,
        hash,
        at,
        actor,
        description,
        kind: event.kind,
        undoable: undoable.has(entry),
      }));
    return { total: described.length, lines, fault };
  },

  'trail.export': ({ project, ...destination }, context) =>
    exportTable(context, destination, trailTable(describeRecords(context.shelf.get(project).records()))),
};
