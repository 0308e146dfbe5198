import { countOf } from '../../../shared/format';
import type { Check, Evidence, Verification } from '../../../shared/report';
import { readEvidence } from '../evidence-file';
import { signatureCaveats } from './caveats';
import { describeSigner } from './certificate';
import { examineEnvelope, findSignature } from './read-signature';

export interface VerifiedReport {
  verification: Verification;
  /** Null unless the signature over it holds. */
  evidence: Evidence | null;
}

const ASK_AGAIN = 'Ask the signer for the original file.';

const SIGNATURE_FAULTS = {
  foreign: 'This file is not a PDF, so it is not a signed report.',
  unsigned:
    'This PDF has no signature. It is a draft, a copy that was printed or cut short, or not a report from Evenhand.',
  misplaced:
    'The signature is damaged or does not lie where it says: bytes were changed, added or removed after signing, ' +
    `or the PDF was signed by another program. ${ASK_AGAIN}`,
  'envelope-changed': `The signature or its certificate was changed after signing, or was not made by Evenhand. ${ASK_AGAIN}`,
  'content-changed': `The document was changed after it was signed: its bytes no longer match the signature. ${ASK_AGAIN}`,
};

const EVIDENCE_FAULTS = {
  absent: 'The signed document has no results embedded, so it is not a report from Evenhand.',
  newer: 'The embedded results come from a newer version of Evenhand. Update Evenhand to check them.',
  foreign:
    'The embedded results name another version or time than the document does, so they were not made with these pages.',
  unreadable: 'The embedded results cannot be read as those of a report from Evenhand.',
};

function wholeFileCheck(length: number, signedLength: number): Check {
  const difference = Math.abs(length - signedLength);
  const bytes = countOf(difference, 'byte');
  const fault =
    length > signedLength
      ? `The file has ${bytes} appended after the signed part. What a PDF reader shows may not be what was signed.`
      : `The file is cut short: it ends ${bytes} before the signed part does.`;
  const passed = difference === 0;
  return {
    name: 'whole-file',
    passed,
    message: passed ? 'The signature covers the whole file.' : `${fault} ${ASK_AGAIN}`,
  };
}

function rejected(fault: keyof typeof SIGNATURE_FAULTS, wholeFile?: Check): VerifiedReport {
  const checks: Check[] = [
    { name: 'signature', passed: false, message: SIGNATURE_FAULTS[fault] },
    wholeFile ?? { name: 'whole-file', passed: false, message: 'No signature covers this file.' },
    { name: 'evidence', passed: false, message: 'Embedded results are not read unless the signature holds.' },
  ];
  const verification = { valid: false, checks, signer: null, signedAt: null, caveats: [], subject: null };
  return { verification, evidence: null };
}

function subjectOf({ software, createdAt, projectId, source, head }: Evidence): Verification['subject'] {
  return { software, createdAt, projectId, source, head };
}

/** The checks that need only the PDF. Any bytes at all give a verification, never an error. */
export async function verifyReport(pdf: Uint8Array): Promise<VerifiedReport> {
  const file = Buffer.from(pdf.buffer, pdf.byteOffset, pdf.byteLength);
  const field = findSignature(file);
  if (field === 'unsigned' && !file.subarray(0, 1024).includes('%PDF-')) return rejected('foreign');
  if (typeof field === 'string') return rejected(field);

  const wholeFile = wholeFileCheck(file.length, field.signedLength);
  const certificate = examineEnvelope(field);
  if (typeof certificate === 'string') return rejected(certificate, wholeFile);

  const signer = describeSigner(certificate);
  const found = await readEvidence(file.subarray(0, field.signedLength));
  const evidence = typeof found === 'string' ? null : found;
  const checks: Check[] = [
    { name: 'signature', passed: true, message: `The signed bytes are as ${signer.name} signed them.` },
    wholeFile,
    {
      name: 'evidence',
      passed: evidence !== null,
      message:
        typeof found === 'string'
          ? EVIDENCE_FAULTS[found]
          : 'The results, settings and hashes embedded in the report are covered by the signature.',
    },
  ];
  const verification: Verification = {
    valid: checks.every((check) => check.passed),
    checks,
    signer,
    signedAt: field.signedAt,
    caveats: signatureCaveats(signer),
    subject: evidence && subjectOf(evidence),
  };
  return { verification, evidence };
}
