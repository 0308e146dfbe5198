import { isDeepStrictEqual } from 'node:util';
import type { Params } from '../../../shared/methods';
import type { ProjectView } from '../../../shared/project';
import { CURRENT_EDITION, type Settings } from '../../../shared/settings';
import { requireSoundCombination } from '../../importing/mapping/combinations';
import { binUnder, changeProject, loadProject, runTask, type Context, type Handlers } from '../context';
import { fixPlanOnce } from '../labelling/queue';
import { changedElsewhere, type OpenProject } from '../project/open-project';
import { requireSettings } from '../project/project-reader';
import { requireAllowedChange, requireLabelsFit, settleSettings } from '../project/settle-settings';
import { checkedPopulation, viewOf } from '../project/view';

function withEdition({ history }: OpenProject, proposed: Params<'settings.save'>['settings']): Settings {
  const { edition = history.settings?.value.edition ?? CURRENT_EDITION, ...rest } = proposed;
  const settings = { edition, ...rest };
  requireSoundCombination(settings);
  return settings;
}

export async function saveSettings(params: Params<'settings.save'>, context: Context): Promise<ProjectView> {
  const project = context.projects.get(params.project);
  const proposed = withEdition(project, params.settings);
  const binned = await binUnder(context, project, proposed);
  const settings = settleSettings(proposed, binned, project);
  changeProject(context, project, (append) => {
    const { history } = project;
    if ((history.settings?.entry ?? null) !== params.replaces) throw changedElsewhere();
    const { reason, meaning } = params;
    requireAllowedChange(history, settings, meaning);
    // As they would be stored, where a key with no value is no key.
    if (isDeepStrictEqual(history.settings?.value, JSON.parse(JSON.stringify(settings)))) return;
    append({ kind: 'settings', settings, reason, meaning });
    // Only now is it known which labels are in use. A refusal takes the entry back with it.
    requireLabelsFit(history, binned);
    project.adopt(binned);
  });
  return viewOf(project);
}

export const settingsHandlers: Handlers<'settings' | 'plan'> = {
  async 'settings.try'(params, context) {
    const project = context.projects.get(params.project);
    const settings = withEdition(project, params.settings);
    const binned = await binUnder(context, project, settings);
    return checkedPopulation({ history: project.history, settings, binned, dataFault: project.dataFault });
  },

  async 'settings.check'({ meaning, ...params }, context) {
    const project = context.projects.get(params.project);
    const { history, dataFault } = project;
    const proposed = withEdition(project, params.settings);
    const binned = await binUnder(context, project, proposed);
    const settings = settleSettings(proposed, binned, project);
    requireAllowedChange(history, settings, meaning);
    // A new question sets the labels aside.
    if (meaning !== 'new-question') requireLabelsFit(history, binned);
    return checkedPopulation({ history, settings, binned, dataFault });
  },

  'settings.save': saveSettings,

  async 'settings.readCosts'({ project: path, settings, ...input }, context) {
    const project = context.projects.get(path);
    const current = settings ? withEdition(project, settings) : requireSettings(project.history);
    const { classes } = (await binUnder(context, project, current)).pool;
    return runTask(context, 'readCosts', { ...input, classes, decimalMark: current.mapping.decimalMark });
  },

  async 'plan.fix'(params, context) {
    const project = await loadProject(context, params.project);
    requireSettings(project.history);
    changeProject(context, project, (append) => fixPlanOnce(project, append));
    return viewOf(project);
  },
};
