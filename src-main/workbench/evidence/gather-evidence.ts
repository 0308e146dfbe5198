import { version } from '../../../package.json';
import type { PublicEvidence } from '../../../shared/public-copy';
import type { Evidence } from '../../../shared/report';
import type { Figures, FittedAudit } from '../../editions/edition';
import type { Sample } from '../../engines/input';
import type { ReportProgress } from '../../jobs/protocol';
import { publicAttachment } from '../../report/public/attachment';
import { analyse, analyseOnce, analysisOrder, withProjectWarnings, type AnalysisOrder } from '../analysis';
import { canAssess, type AuditState } from '../project/audit-state';
import { binRows } from '../project/binned-rows';
import type { Imported } from '../project/history';
import { requireSettings, type ProjectContents } from '../project/project-reader';
import { describeAudit } from '../project/view';
import { progressOf } from '../stages';

/** What a report's figures are worked out from, and how any such figures make up its evidence. */
export interface Recomputation {
  order: AnalysisOrder;
  figures: Figures;
  evidenceOf(figures: Figures): Evidence;
}

/** All that a report rests on. It is plain data and holds no row, so an engine need not bin the rows again. */
export interface ReportBasis {
  order: AnalysisOrder;
  canAssess: boolean;
  record: Omit<Evidence, keyof Figures | 'format' | 'software' | 'createdAt' | 'warnings'>;
}

export function reportBasis(state: AuditState, imported: Imported): ReportBasis {
  const { history, settings } = state;
  const { tally, population, plan } = describeAudit(state);
  const { projectId, answerKey, source } = imported;
  const origin = { edition: settings.edition, projectId, synthetic: answerKey !== null, source };
  // The history moves on while a job waits for an engine.
  const record = structuredClone({ ...origin, head: history.head, settings, plan, population, tally });
  return { order: analysisOrder(state), canAssess: canAssess(state), record };
}

function workOut(
  { order, canAssess, record }: ReportBasis,
  analysis: FittedAudit,
  report: ReportProgress,
): Recomputation {
  const results = record.settings.mapping.kind === 'binary' ? analysis.results() : null;
  const figures = {
    results,
    sensitivity: results && analysis.sensitivity(progressOf('sensitivity', report)),
    assessment: !results || (results.labelled > 0 && canAssess) ? analysis.assessment() : null,
  };
  const evidenceOf = (own: Figures): Evidence => {
    const results = own.results && withProjectWarnings(order, own.results);
    const assessment = own.assessment && withProjectWarnings(order, own.assessment);
    return {
      format: 2,
      software: version,
      // A PDF's own date, which this is checked against, has whole seconds.
      createdAt: new Date().toISOString().replace(/\.\d+/, '.000'),
      ...record,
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

export function gatherEvidence(basis: ReportBasis, report: ReportProgress): Evidence {
  const { figures, evidenceOf } = workOut(basis, analyseOnce(basis.order, report), report);
  return evidenceOf(figures);
}

export function publicCopyOf(
  evidence: Evidence,
  { samples }: AnalysisOrder,
  minCell: number,
): PublicEvidence {
  return publicAttachment(evidence, samples[0] as Sample, minCell);
}

/** By the same path as the report, but from the stored rows and the trail alone. Check the rows first. */
export function recompute(
  { history, imported, rows }: ProjectContents,
  report: ReportProgress,
): Recomputation {
  const settings = requireSettings(history);
  const binned = binRows(rows, settings, report);
  const basis = reportBasis({ history, settings, binned, dataFault: null }, imported);
  return workOut(basis, analyse(basis.order, report), report);
}
