import { basename } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import type { Params } from '../../../shared/methods';
import { FIRST_LABELS } from '../../../shared/outcomes';
import type { OpenCase, ProjectView } from '../../../shared/project';
import { analysisOrder } from '../analysis';
import { changeProject, loadProject, runTask, type Context, type Handlers } from '../context';
import { exportTable, requireExportable } from '../exports';
import { wantedOutcomes } from '../labelling/eligibility';
import { outcomeStates } from '../labelling/outcome-states';
import { fixPlanOnce, showCases, topUpQueue } from '../labelling/queue';
import { correctAnswer, fillFromAnswerKey, recordAnswer, undoAnswer } from '../labelling/record';
import { requestList } from '../labelling/request-list';
import { reviewReturned, type ReturnedFile } from '../labelling/returned';
import { disagreementsOf, secondAsks, topUpSecondReading } from '../labelling/second-reading';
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
  { project: path, count, second }: Params<'labels.next'>,
  context: Context,
): Promise<OpenCase[]> {
  const project = await loadProject(context, path);
  const [topUp, asksOf] = second ? [topUpSecondReading, secondAsks] : [topUpQueue, wantedOutcomes];
  const rows = changeProject(context, project, (append) => topUp(project, append, count));
  const outcomes = outcomeStates(project.state());
  return showCases(project.rows, project.state().settings, rows).map((shown) =>
    outcomes.length === 1 ? shown : { ...shown, asks: asksOf(outcomes, shown.row).map((of) => of ?? null) },
  );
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

  'labels.record': ({ project: path, outcome, ...subject }, context) =>
    changeLabels(context, path, (project, append) =>
      recordAnswer(project, append, subject, { outcome }, 'keyboard'),
    ),

  'labels.skip': ({ project: path, reason, note, ...subject }, context) =>
    changeLabels(context, path, (project, append) =>
      recordAnswer(project, append, subject, { skipped: reason, note }, 'keyboard'),
    ),

  'labels.undo': ({ project: path, ...which }, context) =>
    changeLabels(context, path, (project, append) => undoAnswer(project, append, which)),

  'labels.correct': ({ project: path, ...correction }, context) =>
    changeLabels(context, path, (project, append) => correctAnswer(project, append, correction)),

  async 'labels.drawSecond'({ project: path, count }, context) {
    const project = await loadProject(context, path);
    return {
      cases: changeProject(context, project, (append) => topUpSecondReading(project, append, count)).length,
    };
  },

  async 'labels.firstResults'({ project }, context) {
    const state = (await loadProject(context, project)).state();
    const settings = { ...state.settings, mapping: { ...state.settings.mapping, otherOutcomes: undefined } };
    return runTask(
      context,
      'results',
      analysisOrder({ ...state, settings, history: state.history.shortened(FIRST_LABELS) }),
    );
  },

  'labels.disagreements': async ({ project }, context) =>
    disagreementsOf((await loadProject(context, project)).state()),

  'labels.fillFromAnswerKey': ({ project: path, count }, context) =>
    changeLabels(context, path, (project, append) => fillFromAnswerKey(project, append, count)),

  async 'labels.exportRequests'({ project, count, second, ...destination }, context) {
    await requireExportable(destination);
    const cases = await nextCases({ project, count, second }, context);
    const { mapping } = context.projects.get(project).state().settings;
    await exportTable(context, destination, requestList(cases, mapping));
    return { cases: cases.length };
  },

  async 'labels.previewReturned'(params, context) {
    const returned = await readReturned(params, context);
    return reviewReturned(
      (await loadProject(context, params.project)).state(),
      returned,
      params.second !== undefined,
    ).review;
  },

  async 'labels.applyReturned'(params, context) {
    const { file, sha256, second } = params;
    const returned = await readReturned(params, context);
    if (returned.sha256 !== sha256) {
      throw new EvenhandError(
        'conflict',
        `"${file}" has changed since it was previewed. Nothing was applied. Preview it again.`,
        { file },
      );
    }
    return changeLabels(context, params.project, (project, append) => {
      const { review, answers } = reviewReturned(project.state(), returned, second !== undefined);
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
      append({
        kind: 'answered',
        answers,
        from: { fileName: basename(file), sha256 },
        ...(second && { second: true, ...second }),
      });
    });
  },
};
