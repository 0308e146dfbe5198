import { basename, resolve } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { isPublic } from '../../../shared/public-copy';
import { settingsForNewFile } from '../../../shared/next-year';
import { describeChanges } from '../../../shared/presentation/amendments';
import { settingsSchema } from '../../../shared/settings';
import { requireSoundCombination } from '../../importing/mapping/combinations';
import { mayBeProject } from '../../store/project-file';
import { analysisOrder } from '../analysis';
import { binUnder, changeProject, loadProject, runTask, type Context, type Handlers } from '../context';
import { readReport } from '../evidence/read-report';
import type { OpenProject } from '../project/open-project';
import { requireSound } from '../project/project-reader';
import { requireLabelsFit, settleSettings } from '../project/settle-settings';
import { describeAudit, viewOf } from '../project/view';
import { compareAudits, type ComparedAudit } from './compare-audits';

async function soundProject(context: Context, path: string): Promise<OpenProject> {
  const project = await loadProject(context, path);
  requireSound(project.history.fault ?? project.dataFault);
  return project;
}

async function readAudit(context: Context, file: string): Promise<ComparedAudit> {
  const name = basename(file);
  if (mayBeProject(file)) {
    const project = await soundProject(context, file);
    const state = project.state();
    const { settings } = state;
    const results =
      settings.mapping.kind === 'binary' ? await runTask(context, 'results', analysisOrder(state)) : null;
    return { name, signer: null, source: project.imported.source, settings, results };
  }
  const { verification, evidence } = await runTask(context, 'readReport', await readReport(file));
  if (evidence && isPublic(evidence))
    throw new EvenhandError(
      'bad-request',
      `"${name}" is a public copy, which withholds figures. Compare the full report.`,
      { file },
    );
  const fault = verification.checks.find(({ passed }) => !passed);
  if (evidence && !fault) return { ...evidence, name, signer: verification.signer?.name ?? null };
  throw new EvenhandError(
    'bad-request',
    `"${name}" is neither a project nor a signed report that verifies, so it cannot be compared. ${fault?.message ?? ''}`,
    { file },
  );
}

export const nextYearHandlers: Handlers<'audits'> = {
  async 'audits.follow'(params, context) {
    const earlier = await soundProject(context, params.like);
    const { head } = earlier.history;
    const state = earlier.state();
    const project = context.projects.get(params.project);
    const proposed = settingsSchema.parse(params.settings);
    requireSoundCombination(proposed);
    const binned = await binUnder(context, project, proposed);
    const settings = settleSettings(proposed, binned, project);
    const carried = params.keepLabels
      ? await runTask(context, 'carryLabels', {
          from: earlier.path,
          entry: head.entry,
          project: resolve(params.project),
          settings,
        })
      : null;

    const { projectId, source } = earlier.imported;
    const changes = describeChanges(settingsForNewFile(describeAudit(state)), settings);
    changeProject(context, project, (append) => {
      if (project.history.settings)
        throw new EvenhandError(
          'bad-request',
          'This project has settings already. Import the file as a new project.',
        );
      append({ kind: 'settings', settings, reason: '' });
      const { fileName, sha256 } = source;
      append({
        kind: 'followed',
        precedent: { projectId, fileName, sha256, head, changes, labels: carried?.account ?? null },
      });
      if (carried && carried.picks.length + carried.answers.length > 0) {
        append({ kind: 'plan-fixed' });
        if (carried.picks.length > 0) append({ kind: 'picked', cases: carried.picks });
        if (carried.answers.length > 0)
          append({ kind: 'answered', answers: carried.answers, from: 'earlier-project' });
      }
      requireLabelsFit(project.history, binned);
      project.adopt(binned);
    });
    return viewOf(project);
  },

  'audits.compare': async (params, context) =>
    compareAudits(
      await readAudit(context, resolve(params.old)),
      await readAudit(context, resolve(params.new)),
    ),
};
