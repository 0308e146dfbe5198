import { formatCount, formatDate, formatDateTime } from '../../../shared/format';
import { facts, heading, list, note, paragraph, type Block } from '../../../shared/presentation/blocks';
import type { Attachment } from '../../../shared/public-copy';
import { EVIDENCE_FILE, type Signer } from '../../../shared/report';
import { signatureCaveats } from '../signing/caveats';
import { DRAFT_NOTICE } from './cover';

/** Half of a fingerprint's 32 pairs of digits, with their colons. */
const FINGERPRINT_LINE = 48;

/** Null is for a draft. */
export function signerBlocks(signer: Signer | null): Block[] {
  if (!signer) return [note('warning', DRAFT_NOTICE)];
  const { name, organisation, issuer, selfSigned, fingerprint, algorithm, validFrom, validTo } = signer;
  return [
    facts([
      ['Signed by', organisation ? `${name}, ${organisation}` : name],
      [
        'Certificate',
        `${selfSigned ? 'Self-signed' : `Issued by ${issuer}`}, valid from ${formatDate(validFrom)} to ${formatDate(validTo)}`,
      ],
      [
        'Fingerprint (SHA-256)',
        `${fingerprint.slice(0, FINGERPRINT_LINE)}\n${fingerprint.slice(FINGERPRINT_LINE)}`,
      ],
      ['Signature', `PAdES over the whole file, ${algorithm}`],
    ]),
    paragraph(
      'The signature is in the PDF file, and a printed or scanned copy carries none. It has these limits:',
    ),
    ...list(signatureCaveats(signer)),
  ];
}

export function verifyingBlocks({ software, edition, createdAt, projectId, head }: Attachment): Block[] {
  return [
    heading('What the report rests on'),
    facts([
      [
        'Computed',
        `${formatDateTime(createdAt)}, by Evenhand ${software}, with edition ${edition} of its methods`,
      ],
      ['Project', projectId],
      ['Last entry of the trail', `Number ${formatCount(head.entry)}, with the hash\n${head.hash}`],
    ]),
    paragraph(
      'The trail is the project’s log of every pick, label and change of setting. Each entry’s hash covers the one before, so any later change to these entries would show.',
      `The results, settings and hashes are attached to the PDF as ${EVIDENCE_FILE}, which holds counts and estimates but none of the file’s rows.`,
    ),
    heading('How a signed report can be verified'),
    ...list([
      'Evenhand’s Verify screen, or “evenhand verify REPORT.pdf”, checks each signature and draws these pages again from the attachment. It shows the signer’s fingerprint, which proves who signed only if it matches one obtained from the signer.',
      'Given the data file too (“--data FILE”), it says whether that is the file that was audited.',
      'Given the auditor’s project file (“--project FILE”), it checks the data and the trail up to the entry above, and computes every figure again.',
      'Without Evenhand, a PDF reader’s signature panel checks the signatures. So does Poppler’s “pdfsig”, which for a sound report says “Signature is Valid” of each, and “Total document signed” of the last.',
    ]),
  ];
}
