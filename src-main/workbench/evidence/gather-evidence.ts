import { version } from '../../../package.json';
import type { Evidence } from '../../../shared/report';
import { assessClasses } from '../../engines/classes/assess';
import { analyseFairness } from '../../engines/fairness/analyse';
import { analyseSensitivity } from '../../engines/fairness/sensitivity';
import type { ReportProgress } from '../../jobs/protocol';
import { canAssess, classInput, fairnessInput, type AuditState } from '../project/audit-state';
import { binRows } from '../project/bin-rows';
import { requireSettings, type ProjectContents } from '../project/project-reader';
import { projectFactsAdder, describeAudit } from '../project/view';
import { progressOf } from '../stages';

/** Works from the stored rows and the trail alone, so that a report and its verification take the same path. Check the rows first. */
export function gatherEvidence(
  { history, imported, rows }: ProjectContents,
  report: ReportProgress,
): Evidence {
  const settings = requireSettings(history);
  const state: AuditState = { history, settings, binned: binRows(rows, settings, report), dataFault: null };
  const { tally, population, plan } = describeAudit(state);
  const withProjectFacts = projectFactsAdder(state);

  const input = state.binned.fairness && fairnessInput(state);
  const results = input && withProjectFacts(analyseFairness(input, 'full', progressOf('fairness', report)));
  const sensitivity =
    input && results && analyseSensitivity(input, results, progressOf('sensitivity', report));
  const assessable = !input || (input.labels.length > 0 && canAssess(state));
  const assessment = assessable
    ? withProjectFacts(assessClasses(classInput(state), progressOf('assessment', report)))
    : null;

  const warnings = [...(results?.warnings ?? []), ...(assessment?.warnings ?? [])];
  return {
    format: 1,
    software: version,
    createdAt: new Date().toISOString(),
    projectId: imported.projectId,
    synthetic: imported.answerKey !== null,
    source: imported.source,
    head: history.head,
    settings,
    plan,
    population,
    tally,
    warnings: [...new Map(warnings.map((warning) => [warning.message, warning])).values()],
    results,
    sensitivity,
    assessment,
  };
}
