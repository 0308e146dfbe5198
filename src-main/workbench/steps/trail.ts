import { checkRows, type Handlers } from '../context';
import { exportTable } from '../exports';
import { describeRecords, recordsOfCase, trailTable } from '../trail/trail-lines';

export const trailHandlers: Handlers<'trail'> = {
  async 'trail.page'({ project: path, offset, count, caseId }, context) {
    const project = context.projects.get(path);
    await checkRows(context, project);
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
    return { total: described.length, lines, fault, dataFault: project.dataFault };
  },

  'trail.export': ({ project, ...destination }, context) =>
    exportTable(context, destination, trailTable(describeRecords(context.projects.get(project).records()))),
};
