import type { Section } from '../../../shared/presentation/blocks';
import type { Evidence, Verification } from '../../../shared/report';
import type { ReportProgress } from '../../jobs/protocol';
import { findDataFault, readProject, requireSound } from '../project/project-reader';
import { progressOf } from '../stages';
import { checkProject } from './check-project';
import { gatherEvidence } from './gather-evidence';

// The report's packages are large, so they are loaded only by the tasks that need them.

type ReportWriter = typeof import('../../report/write-report').writeReport;

function soundEvidence(project: string, report: ReportProgress): Promise<Evidence> {
  return readProject(project, (contents) => {
    requireSound(contents.history.fault ?? findDataFault(contents));
    return gatherEvidence(contents, report);
  });
}

export async function previewReport(project: string, report: ReportProgress): Promise<Section[]> {
  const { reportSections } = await import('../../report/content/sections');
  return reportSections(await soundEvidence(project, report));
}

export async function renderReport(
  { project, identity }: { project: string; identity: Parameters<ReportWriter>[1] },
  report: ReportProgress,
): ReturnType<ReportWriter> {
  const { writeReport } = await import('../../report/write-report');
  return writeReport(await soundEvidence(project, report), identity, progressOf('report', report));
}

export async function verifyWithProject(
  { pdf, project }: { pdf: Uint8Array; project: string | null },
  report: ReportProgress,
): Promise<Verification> {
  const { verifyReport } = await import('../../report/signing/verify-report');
  const { verification, evidence } = await verifyReport(pdf);
  if (project === null || !evidence || !verification.valid) return verification;
  const checks = [...verification.checks, ...(await checkProject(project, evidence, report))];
  return { ...verification, checks, valid: checks.every(({ passed }) => passed) };
}
