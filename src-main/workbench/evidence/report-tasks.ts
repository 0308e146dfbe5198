import { EvenhandError } from '../../../shared/errors';
import type { Result } from '../../../shared/methods';
import type { Attachment } from '../../../shared/public-copy';
import type { Check, Evidence, Verification } from '../../../shared/report';
import { fileDigest } from '../../importing/formats/bytes';
import type { ReportProgress } from '../../jobs/protocol';
import type { WrittenReport } from '../../report/write-report';
import { progressOf } from '../stages';
import { checkProject } from './check-project';
import { gatherEvidence, publicCopyOf, type ReportBasis } from './gather-evidence';

export interface LockedIdentity {
  pkcs12: Uint8Array;
  passphrase: string;
}

// The report's packages are large, so they are loaded only by the tasks that need them.

export async function previewReport(basis: ReportBasis, report: ReportProgress): Promise<string> {
  const { pdf } = await renderReport({ basis, identity: null }, report);
  return Buffer.from(pdf).toString('base64');
}

/** The identity is unlocked first, so that a wrong passphrase does not wait for the figures. */
export async function renderReport(
  { basis, identity, minCell }: { basis: ReportBasis; identity: LockedIdentity | null; minCell?: number },
  report: ReportProgress,
): Promise<WrittenReport & Pick<Evidence, 'results' | 'assessment'>> {
  const { unlockIdentity } = await import('../../report/signing/identity');
  const unlocked = identity && (await unlockIdentity(identity.pkcs12, identity.passphrase, new Date()));
  const evidence = gatherEvidence(basis, report);
  const { writeReport } = await import('../../report/write-report');
  const attachment = minCell === undefined ? evidence : publicCopyOf(evidence, basis.order, minCell);
  const written = await writeReport(attachment, unlocked, progressOf('report', report));
  return { ...written, results: evidence.results, assessment: evidence.assessment };
}

async function checkSource(file: string, { source }: Attachment): Promise<Check> {
  const { sha256 } = await fileDigest(file);
  const passed = sha256 === source.sha256;
  const message = passed
    ? `This data file has the SHA-256 that the report gives for "${source.fileName}", the file that was audited.`
    : `This is not the file that was audited: its SHA-256 is ${sha256}, and that of "${source.fileName}" was ${source.sha256}. Even saving a file again can change it.`;
  return { name: 'source', passed, message };
}

/** Every check that the files given allow. */
export async function verifyFiles(
  { pdf, project, data }: { pdf: Uint8Array; project: string | null; data: string | null },
  report: ReportProgress,
): Promise<Verification> {
  const { verifyReport } = await import('../../report/signing/verify-report');
  const { verification, contents } = await verifyReport(pdf);
  if (!contents || !verification.valid) return verification;
  const { evidence, seal } = contents;
  const source = data === null ? [] : [await checkSource(data, evidence)];
  const pages = await (await import('../../report/check-pages')).checkPages(evidence, seal);
  const recomputed = project === null ? [] : await checkProject(project, evidence, report);
  const checks = [...verification.checks, ...pages.checks, ...source, ...recomputed];
  return { ...verification, checks, unchecked: pages.unchecked, valid: checks.every(({ passed }) => passed) };
}

/** Nobody is let to put their name to a report that fails. */
export async function countersign(
  { pdf, identity }: { pdf: Uint8Array; identity: LockedIdentity },
  report: ReportProgress,
): Promise<Result<'report.countersign'> & { pdf: Uint8Array }> {
  const { unlockIdentity } = await import('../../report/signing/identity');
  const unlocked = await unlockIdentity(identity.pkcs12, identity.passphrase, new Date());
  const { checks, signers, unchecked } = await verifyFiles({ pdf, project: null, data: null }, report);
  const failed = checks.find(({ passed }) => !passed);
  if (failed)
    throw new EvenhandError(
      'bad-request',
      `Only a report that verifies can be countersigned. ${failed.message}`,
    );
  if (signers.some(({ fingerprint }) => fingerprint === unlocked.signer.fingerprint)) {
    throw new EvenhandError(
      'bad-identity',
      `${unlocked.signer.name} has already signed this report. A countersignature needs another person's identity.`,
    );
  }
  const { signAndCheck } = await import('../../report/write-report');
  return { pdf: await signAndCheck(pdf, unlocked), signers: [...signers, unlocked.signer], unchecked };
}
