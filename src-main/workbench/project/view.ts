import { parse } from 'node:path';
import type { PopulationSummary } from '../../../shared/population';
import { warn } from '../../../shared/presentation/warnings';
import type { Audit, ProjectView } from '../../../shared/project';
import { settingWarnings } from '../../engines/warnings/labels';
import { immatureWarnings } from '../labelling/follow-up';
import { notFoundWarnings, tallyLabels } from '../labelling/tally';
import { countLabels, sideWithoutOutcomes, type AuditState } from './audit-state';
import type { OpenProject } from './open-project';

export function describeAudit(state: AuditState): Audit {
  const { history, settings, binned, dataFault } = state;
  const tally = tallyLabels(state);
  return {
    settings,
    settingsEntry: history.settings?.entry ?? 0,
    population: binned.summary,
    plan: history.plan,
    tally,
    awaitsList: history.worksInBatches && tally.open > 1,
    warnings: [
      ...(history.fault ? [warn('brokenTrail', { fault: history.fault })] : []),
      ...(dataFault ? [warn('alteredData', { fault: dataFault })] : []),
      ...notFoundWarnings(tally),
    ],
  };
}

/** The summary as the steps before the results show it: with the slips that the known outcomes already give away. */
export function checkedPopulation(state: AuditState): PopulationSummary {
  const { summary, pool } = state.binned;
  const slips = settingWarnings({
    pool,
    labels: countLabels(state, state.binned),
    unseen: sideWithoutOutcomes(state),
  });
  return { ...summary, warnings: [...slips, ...immatureWarnings(state), ...summary.warnings] };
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
    reloads: project.reloads,
    fault: history.fault ?? project.dataFault,
    audit: history.settings && {
      ...describeAudit(project.state()),
      population: checkedPopulation(project.state()),
    },
  };
}
