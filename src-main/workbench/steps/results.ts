import type { Analysis } from '../../../shared/settings';
import { requireBinary } from '../../engines/input';
import { requireSoundCombination } from '../../importing/mapping/combinations';
import { analysisOrder, type AnalysisOrder } from '../analysis';
import { loadProject, runTask, type Context, type Handlers } from '../context';
import {
  auditInput,
  canAssess,
  choicesOf,
  requireAssessable,
  requireWholeRows,
  type AuditState,
} from '../project/audit-state';
import type { History } from '../project/history';

const finished = new WeakMap<History, { revision: number; answers: Map<string, unknown> }>();

/** Figures are a function of the trail and the seed, so going back to a screen need not sample again. */
async function remembered<T>(
  context: Context,
  path: string,
  question: unknown,
  work: (state: AuditState) => Promise<T>,
): Promise<T> {
  const project = await loadProject(context, path);
  const { history } = project;
  const { revision } = history;
  let memory = finished.get(history);
  if (memory?.revision !== revision) finished.set(history, (memory = { revision, answers: new Map() }));
  const key = JSON.stringify(question);
  if (!memory.answers.has(key)) memory.answers.set(key, await work(project.state()));
  return memory.answers.get(key) as T;
}

/** `analysis` replaces the stored one for this answer only. */
function orderFor(state: AuditState, analysis = state.settings.analysis): AnalysisOrder {
  const settings = { ...state.settings, analysis };
  requireSoundCombination(settings);
  return analysisOrder({ ...state, settings });
}

function gapsOrder(state: AuditState, analysis?: Analysis): AnalysisOrder {
  requireBinary({ pool: state.binned.pool, labels: [] });
  return orderFor(state, analysis);
}

function assessmentOrder(state: AuditState, analysis?: Analysis): AnalysisOrder {
  requireAssessable(state);
  return orderFor(state, analysis);
}

export const resultHandlers: Handlers<'results' | 'planner'> = {
  'results.fairness': ({ project, analysis }, context) =>
    remembered(context, project, ['fairness', analysis], (state) =>
      runTask(context, 'results', gapsOrder(state, analysis)),
    ),

  'results.sensitivity': ({ project }, context) =>
    remembered(context, project, 'sensitivity', (state) => runTask(context, 'sensitivity', gapsOrder(state))),

  'results.assessment': ({ project, analysis }, context) =>
    remembered(context, project, ['assessment', analysis], (state) =>
      runTask(context, 'assessment', assessmentOrder(state, analysis)),
    ),

  'results.answer': ({ project, analysis }, context) =>
    remembered(context, project, ['answer', analysis], async (state) =>
      choicesOf(state.settings).question && canAssess(state)
        ? runTask(context, 'answer', orderFor(state, analysis))
        : null,
    ),

  'results.compare': ({ project, comparison }, context) =>
    remembered(context, project, ['compare', comparison], (state) =>
      runTask(context, 'compare', { order: assessmentOrder(state), comparison }),
    ),

  'planner.forecast': ({ project, request }, context) =>
    remembered(context, project, ['forecast', request], (state) => {
      requireWholeRows(state, 'The forecast of labels needed');
      return runTask(context, 'forecastLabels', { input: requireBinary(auditInput(state)), request });
    }),

  'planner.scenario': ({ scenario }, context) => runTask(context, 'forecastScenario', scenario),
};
