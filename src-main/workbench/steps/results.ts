import type { Params } from '../../../shared/methods';
import type { Results } from '../../../shared/results';
import { loadProject, runTask, type Context, type Handlers } from '../context';
import { canAssess, classInput, fairnessInput, type AuditState } from '../project/audit-state';
import type { History } from '../project/history';
import { checkedPopulation, projectFactsAdder } from '../project/view';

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

function fairnessResults(
  { project, effort, analysis }: Params<'results.fairness'>,
  context: Context,
): Promise<Results> {
  return remembered(context, project, ['fairness', effort, analysis], async (state) => {
    const input = { ...fairnessInput(state), ...(analysis && { analysis }) };
    const withProjectFacts = projectFactsAdder(state);
    return withProjectFacts(await runTask(context, 'analyseFairness', { input, effort }));
  });
}

export const resultHandlers: Handlers<'results' | 'planner'> = {
  'results.fairness': fairnessResults,

  'results.sensitivity': ({ project }, context) =>
    remembered(context, project, 'sensitivity', async (state) => {
      const input = fairnessInput(state);
      const results = await fairnessResults({ project, effort: 'full' }, context);
      return runTask(context, 'analyseSensitivity', { input, results });
    }),

  'results.assessment': ({ project, analysis }, context) =>
    remembered(context, project, ['assessment', analysis], async (state) => {
      const input = { ...classInput(state), ...(analysis && { analysis }) };
      const withProjectFacts = projectFactsAdder(state);
      const backwards = checkedPopulation(state).warnings.filter(({ code }) => code === 'score-direction');
      const assessment = await runTask(context, 'assessClasses', input);
      return withProjectFacts({ ...assessment, warnings: [...backwards, ...assessment.warnings] });
    }),

  'results.answer': ({ project, analysis }, context) =>
    remembered(context, project, ['answer', analysis], async (state) => {
      const { question } = state.settings.labelling;
      return question.task === 'fairness' || !canAssess(state)
        ? null
        : runTask(context, 'answerQuestion', {
            input: { ...classInput(state), ...(analysis && { analysis }) },
            question,
          });
    }),

  'results.compare': ({ project, comparison }, context) =>
    remembered(context, project, ['compare', comparison], (state) =>
      runTask(context, 'compareSlices', { input: classInput(state), comparison }),
    ),

  'planner.forecast': ({ project, request }, context) =>
    remembered(context, project, ['forecast', request], (state) =>
      runTask(context, 'forecastLabels', { input: fairnessInput(state), request }),
    ),

  'planner.scenario': ({ scenario }, context) => runTask(context, 'forecastScenario', scenario),
};
