import { parse } from 'node:path';
import type { Warning } from '../../../shared/estimates';
import type { Audit, ProjectView } from '../../../shared/project';
import { notFoundWarnings } from '../labelling/not-found';
import { tallyLabels } from '../labelling/tally';
import type { AuditState } from './audit-state';
import type { OpenProject } from './open-project';

export function describeAudit(state: AuditState): Audit {
  const { history, settings, binned } = state;
  const tally = tallyLabels(state);
  const broken: Warning[] = history.fault
    ? [{ code: 'broken-trail', message: `${history.fault} Do not rely on these figures.` }]
    : [];
  return {
    settings,
    settingsEntry: history.settings?.entry ?? 0,
    population: binned.summary,
    plan: history.plan,
    tally,
    warnings: [...broken, ...notFoundWarnings(tally)],
  };
}

export function viewOf(project: OpenProject): ProjectView {
  const { path, imported, history } = project;
  return {
    path,
    name: parse(path).name,
    id: imported.projectId,
    source: imported.source,
    isSample: imported.answerKey !== null,
    head: history.head,
    audit: history.settings && describeAudit(project.state()),
  };
}

/** Engines see only cells, so what is known about the file and the labelling is added here. */
export function inContext<Figures extends { rows: number; excluded: number; warnings: Warning[] }>(
  figures: Figures,
  { population, warnings }: Audit,
): Figures {
  return {
    ...figures,
    excluded: population.read - figures.rows,
    warnings: [...warnings, ...figures.warnings, ...population.warnings],
  };
}
