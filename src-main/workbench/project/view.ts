import { parse } from 'node:path';
import type { Warning } from '../../../shared/estimates';
import type { PopulationSummary } from '../../../shared/population';
import type { Audit, ProjectView } from '../../../shared/project';
import type { Results } from '../../../shared/results';
import { unseenSide } from '../../engines/fairness/unseen-side';
import { settingWarnings } from '../../engines/fairness/warnings/labels';
import { notFoundWarnings } from '../labelling/not-found';
import { tallyLabels } from '../labelling/tally';
import { tallyWarnings } from '../labelling/tally-warnings';
import { fairnessInput, type AuditState } from './audit-state';
import type { OpenProject } from './open-project';

export function describeAudit(state: AuditState): Audit {
  const { history, settings, binned, dataFault } = state;
  const tally = tallyLabels(state);
  const doubt = (code: Warning['code'], fault: string | null): Warning[] =>
    fault === null ? [] : [{ code, message: `${fault} Do not rely on these figures.` }];
  return {
    settings,
    settingsEntry: history.settings?.entry ?? 0,
    population: binned.summary,
    plan: history.plan,
    tally,
    warnings: [
      ...doubt('broken-trail', history.fault),
      ...doubt('altered-data', dataFault),
      ...notFoundWarnings(tally),
    ],
  };
}

/** The summary as the steps before the results show it: with the slips that the known outcomes already give away. */
export function checkedPopulation(state: AuditState): PopulationSummary {
  const { summary, fairness } = state.binned;
  if (!fairness) return summary;
  const { pool, labels } = fairnessInput(state);
  const slips = settingWarnings({ pool, labels, unseen: unseenSide(pool, labels) });
  return { ...summary, warnings: [...slips, ...summary.warnings] };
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

type Figures = Pick<Results, 'rows' | 'excluded' | 'warnings'>;

/** Engines see only cells, so what is known of the file and the labelling, as they stand now, is added by this. */
export function projectFactsAdder(state: AuditState): <Own extends Figures>(figures: Own) => Own {
  const { population, tally, warnings } = describeAudit(state);
  const notes = state.history.imported?.source.layout.notes ?? [];
  const reading = notes.map((message): Warning => ({ code: 'file-reading', message }));
  return (figures) => ({
    ...figures,
    excluded: population.read - figures.rows,
    warnings: [...warnings, ...tallyWarnings(tally), ...figures.warnings, ...population.warnings, ...reading],
  });
}
