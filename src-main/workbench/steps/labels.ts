import { basename } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import type { Params } from '../../../shared/methods';
import type { Table } from '../../../shared/presentation/blocks';
import { caseTable } from '../../../shared/presentation/case-tables';
import { textColumn } from '../../../shared/presentation/tables';
import { outcomeText } from '../../../shared/presentation/terms';
import type { OpenCase, ProjectView } from '../../../shared/project';
import type { Mapping } from '../../../shared/settings';
import { changeProject, loadProject, runTask, type Context, type Handlers } from '../context';
import { exportTable, requireExportable } from '../exports';
import { fixPlanOnce, showCases, topUpQueue } from '../labelling/queue';
import { fillFromAnswerKey, recordAnswer, undoAnswer } from '../labelling/record';
import { reviewReturned, type ReturnedFile } from '../labelling/returned';
import type { Append, OpenProject } from '../project/open-project';
import { viewOf } from '../project/view';

async function changeLabels(
  context: Context,
  path: string,
  change: (project: OpenProject, append: Append) => void,
): Promise<ProjectView> {
  const project = await loadProject(context, path);
  changeProject(context, project, (append) => change(project, append));
  return viewOf(project);
}

async function nextCases(
  { project: path, count }: Params<'labels.next'>,
  context: Context,
): Promise<OpenCase[]> {
  const project = await loadProject(context, path);
  const rows = changeProject(context, project, (append) => topUpQueue(project, append, count));
  return showCases(project.rows, project.state().settings, rows);
}

/** Whoever fills in the list may never have seen the app. */
function instructionFor(mapping: Mapping): string {
  const answer =
    mapping.kind === 'binary'
      ? `Yes if they ${outcomeText('positive', mapping)}. No if not`
      : 'The true class';
  return `${answer}. Not found if the file is missing.`;
}

function requestList(cases: readonly OpenCase[], mapping: Mapping): Table {
  return caseTable('Requests', cases, [
    textColumn('what to write', () => instructionFor(mapping)),
    textColumn('outcome', () => ''),
  ]);
}

async function readReturned(
  { project: path, file, options }: Params<'labels.previewReturned'>,
  context: Context,
): Promise<ReturnedFile> {
  const project = await loadProject(context, path);
  const { settings, binned } = project.state();
  const { classes } = binned.pool;
  return runTask(context, 'readReturnedFile', {
    project: project.path,
    file,
    options,
    mapping: settings.mapping,
    classes,
  });
}

export const labelHandlers: Handlers<'labels'> = {
  'labels.next': nextCases,

  'labels.record': ({ project: path, row, outcome }, context) =>
    changeLabels(context, path, (project, append) =>
      recordAnswer(project, append, row, { outcome }, 'keyboard'),
    ),

  'labels.skip': ({ project: path, row, reason, note }, context) =>
    changeLabels(context, path, (project, append) =>
      recordAnswer(project, append, row, { skipped: reason, note }, 'keyboard'),
    ),

  'labels.undo': ({ project: path, ...which }, context) =>
    changeLabels(context, path, (project, append) => undoAnswer(project, append, which)),

  'labels.fillFromAnswerKey': ({ project: path, count }, context) =>
    changeLabels(context, path, (project, append) => fillFromAnswerKey(project, append, count)),

  async 'labels.exportRequests'({ project, count, ...destination }, context) {
    await requireExportable(destination);
    const cases = await nextCases({ project, count }, context);
    const { mapping } = context.projects.get(project).state().settings;
    await exportTable(context, destination, requestList(cases, mapping));
    return { cases: cases.length };
  },

  async 'labels.previewReturned'(params, context) {
    const returned = await readReturned(params, context);
    return reviewReturned((await loadProject(context, params.project)).state(), returned).review;
  },

  async 'labels.applyReturned'(params, context) {
    const { file, sha256 } = params;
    const returned = await readReturned(params, context);
    if (returned.sha256 !== sha256) {
      throw new EvenhandError(
        'conflict',
        `"${file}" has changed since it was previewed. Nothing was applied. Preview it again.`,
        { file },
      );
    }
    return changeLabels(context, params.project, (project, append) => {
      const { review, answers } = reviewReturned(project.state(), returned);
      if (review.problemCount > 0) {
        const [{ line, id, problem }] = review.problems;
        throw new EvenhandError(
          'bad-labels',
          `"${file}" has ${countOf(review.problemCount, 'problem')}, so nothing was applied. Line ${line}, case "${id}": ${problem}`,
          { file, line },
        );
      }
      if (answers.length === 0) return;
      fixPlanOnce(project, append);
      append({ kind: 'answered', answers, from: { fileName: basename(file), sha256 } });
    });
  },
};
