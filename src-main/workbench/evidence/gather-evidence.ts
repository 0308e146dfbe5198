import { version } from '../../../package.json';
import type { Evidence } from '../../../shared/report';
import type { Figures } from '../../editions/edition';
import type { ReportProgress } from '../../jobs/protocol';
import { analyse, analysisOrder, withProjectWarnings, type AnalysisOrder } from '../analysis';
import { canAssess, type AuditState } from '../project/audit-state';
import { binRows } from '../project/binned-rows';
import { requireSettings, type ProjectContents } from '../project/project-reader';
import { describeAudit } from '../project/view';
import { progressOf } from '../stages';

/** What a report's figures are worked out from, and how any such figures make up its evidence. */
export interface Recomputation {
  order: AnalysisOrder;
  figures: Figures;
  evidenceOf(figures: Figures): Evidence;
}

/** Works from the stored rows and the trail alone, so that a report and its verification take the same path. Check the rows first. */
export function recompute(
  { history, imported, rows }: ProjectContents,
  report: ReportProgress,
): Recomputation {
  const settings = requireSettings(history);
  const state: AuditState = { history, settings, binned: binRows(rows, settings, report), dataFault: null };
  const { tally, population, plan } = describeAudit(state);
  const order = analysisOrder(state);
  const analysis = analyse(order, report);
  const results = settings.mapping.kind === 'binary' ? analysis.results() : null;
  const figures = {
    results,
    sensitivity: results && analysis.sensitivity(progressOf('sensitivity', report)),
    assessment: !results || (results.labelled > 0 && canAssess(state)) ? analysis.assessment() : null,
  };
  const evidenceOf = (own: Figures): Evidence => {
    const results = own.results && withProjectWarnings(order, own.results);
    const assessment = own.assessment && withProjectWarnings(order, own.assessment);
    return {
      format: 2,
      software: version,
      edition: settings.edition,
      // A PDF's own date, which this is checked against, has whole seconds.
      createdAt: new Date().toISOString().replace(/\.\d+/, '.000'),
      projectId: imported.projectId,
      synthetic: imported.answerKey !== null,
      source: imported.source,
      head: history.head,
      settings,
      plan,
      population,
      tally,
      warnings: [
        ...(results?.warnings ?? []),
        ...(assessment?.warnings ?? []).filter(({ topic }) => !results || topic === 'classifier'),
      ],
      results,
      sensitivity: own.sensitivity,
      assessment,
    };
  };
  return { order, figures, evidenceOf };
}

export function gatherEvidence(contents: ProjectContents, report: ReportProgress): Evidence {
  const { figures, evidenceOf } = recompute(contents, report);
  return evidenceOf(figures);
}
