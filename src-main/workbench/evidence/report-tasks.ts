import type { Section } from '../../../shared/presentation/blocks';
import type { Evidence, Verification } from '../../../shared/report';
import type { ReportProgress } from '../../jobs/protocol';
import type { WrittenReport } from '../../report/write-report';
import { progressOf } from '../stages';
import { checkProject } from './check-project';
import { gatherEvidence, type ReportBasis } from './gather-evidence';

// The report's packages are large, so they are loaded only by the tasks that need them.

export async function previewReport(basis: ReportBasis, report: ReportProgress): Promise<Section[]> {
  const { reportSections } = await import('../../report/content/sections');
  return reportSections(gatherEvidence(basis, report));
}

/** The identity is unlocked first, so that a wrong passphrase does not wait for the figures. */
export async function renderReport(
  { basis, identity }: { basis: ReportBasis; identity: { pkcs12: Uint8Array; passphrase: string } | null },
  report: ReportProgress,
): Promise<WrittenReport & Pick<Evidence, 'results' | 'assessment'>> {
  const { unlockIdentity } = await import('../../report/signing/identity');
  const unlocked = identity && (await unlockIdentity(identity.pkcs12, identity.passphrase, new Date()));
  const evidence = gatherEvidence(basis, report);
  const { writeReport } = await import('../../report/write-report');
  const written = await writeReport(evidence, unlocked, progressOf('report', report));
  return { ...written, results: evidence.results, assessment: evidence.assessment };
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
