import type { X509Certificate } from 'node:crypto';
import { countOf } from '../../../shared/format';
import { isPublic, type Attachment } from '../../../shared/public-copy';
import type { Check, Verification } from '../../../shared/report';
import { readEvidence } from '../evidence-file';
import { signatureCaveats } from './caveats';
import { describeSigner, unfitnessOf } from './certificate';
import { examineEnvelope, findSignatures, type SignatureField } from './read-signature';
import { addsOnlySignature } from './sign-pdf';

/** A signature that holds. */
export interface Seal {
  field: SignatureField;
  /** The signer's own comes first. */
  certificates: X509Certificate[];
}

export interface VerifiedReport {
  verification: Verification;
  /** Null unless the first signature holds over results that can be read. */
  contents: { evidence: Attachment; seal: Seal } | null;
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

/** `later` is why a later signature was not accepted, if there is one. */
function wholeFileCheck(length: number, signedLength: number, signatures = 1, later = ''): Check {
  const bytes = countOf(Math.abs(length - signedLength), 'byte');
  const fault =
    length > signedLength
      ? `The file has ${bytes} appended after the signed part. ${later}What a PDF reader shows may not be what was signed.`
      : `The file is cut short: it ends ${bytes} before the signed part does.`;
  const success =
    signatures === 1
      ? 'The signature covers the whole file.'
      : `Nothing was added after signing but ${countOf(signatures - 1, 'countersignature')}, and no byte is left unsigned.`;
  const passed = length === signedLength;
  return { name: 'whole-file', passed, message: passed ? success : `${fault} ${ASK_AGAIN}` };
}

/** Follows the countersignatures for as long as each holds and adds nothing but itself. */
async function followSeals(
  file: Buffer,
  first: Seal,
  later: Iterable<SignatureField>,
): Promise<{ seals: Seal[]; wholeFile: Check }> {
  const seals = [first];
  let [end, fault] = [first.field.signedLength, ''];
  for (const field of later) {
    const certificates = examineEnvelope(field);
    if (typeof certificates === 'string') {
      fault = 'They hold a signature that is damaged, or was not made by Evenhand. ';
      break;
    }
    // A first signer may have signed something that cannot be read as a PDF.
    if (!(await addsOnlySignature(file.subarray(0, end), field, certificates).catch(() => false))) {
      fault = `They are signed in the name of ${describeSigner(certificates[0]).name}, but hold more than a signature. `;
      break;
    }
    seals.push({ field, certificates });
    end = field.signedLength;
  }
  return { seals, wholeFile: wholeFileCheck(file.length, end, seals.length, fault) };
}

function verificationOf(checks: Check[], seals: readonly Seal[], evidence: Attachment | null): Verification {
  const signers = seals.map(({ field, certificates }) => ({
    ...describeSigner(certificates[0]),
    signedAt: field.signedAt,
  }));
  return {
    valid: checks.every(({ passed }) => passed),
    checks,
    unchecked: [],
    signer: seals.length > 0 ? describeSigner(seals[0].certificates[0]) : null,
    signedAt: signers.at(0)?.signedAt ?? null,
    signers,
    warnings: seals.flatMap(({ certificates }) => unfitnessOf(certificates[0]) ?? []),
    caveats: [...new Set(signers.flatMap(signatureCaveats))],
    publicCopy: evidence && isPublic(evidence) ? evidence.publicCopy : null,
    subject: evidence && subjectOf(evidence),
  };
}

function rejected(fault: keyof typeof SIGNATURE_FAULTS, wholeFile?: Check): VerifiedReport {
  const checks: Check[] = [
    { name: 'signature', passed: false, message: SIGNATURE_FAULTS[fault] },
    wholeFile ?? { name: 'whole-file', passed: false, message: 'No signature covers this file.' },
    { name: 'evidence', passed: false, message: 'Embedded results are not read unless the signature holds.' },
  ];
  return { verification: verificationOf(checks, [], null), contents: null };
}

function subjectOf({ software, createdAt, projectId, source, head }: Attachment): Verification['subject'] {
  return { software, createdAt, projectId, source, head };
}

function whyUnsigned(file: Buffer): keyof typeof SIGNATURE_FAULTS {
  if (file.includes('/ByteRange') || file.includes('/ETSI.CAdES.detached')) return 'misplaced';
  return file.subarray(0, 1024).includes('%PDF-') ? 'unsigned' : 'foreign';
}

/** The checks of the signatures and of the attachment's form. Any bytes at all give a verification, never an error. */
export async function verifyReport(pdf: Uint8Array): Promise<VerifiedReport> {
  const file = Buffer.from(pdf.buffer, pdf.byteOffset, pdf.byteLength);
  const fields = findSignatures(file);
  const { value: field } = fields.next();
  if (!field) return rejected(whyUnsigned(file));
  const certificates = examineEnvelope(field);
  if (typeof certificates === 'string')
    return rejected(certificates, wholeFileCheck(file.length, field.signedLength));

  const seal = { field, certificates };
  const { seals, wholeFile } = await followSeals(file, seal, fields);
  const found = await readEvidence(file.subarray(0, field.signedLength));
  const evidence = typeof found === 'string' ? null : found;
  const names = seals.map((each) => describeSigner(each.certificates[0]).name).join(' and ');
  const checks: Check[] = [
    { name: 'signature', passed: true, message: `The signed bytes are as ${names} signed them.` },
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
  return { verification: verificationOf(checks, seals, evidence), contents: evidence && { evidence, seal } };
}
