import { formatCount, formatDate, formatDateTime } from '../../../shared/format';
import { facts, heading, list, note, paragraph, type Block } from '../../../shared/presentation/blocks';
import { EVIDENCE_FILE, type Evidence, type Signer } from '../../../shared/report';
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

export function verifyingBlocks({ software, edition, createdAt, projectId, head }: Evidence): Block[] {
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
      `The results, settings, seed and hashes are attached to the PDF as ${EVIDENCE_FILE}, which holds counts and estimates but none of the file’s rows.`,
    ),
    heading('How to verify a signed report'),
    ...list([
      'With Evenhand: choose the PDF on the Verify screen, or run “evenhand verify REPORT.pdf”. One changed or added byte fails the check. Compare the fingerprint that it shows with one obtained from the signer.',
      'With the auditor’s project file too, where one was kept (add “--project FILE”): the data and the trail are checked up to the entry above, and every figure in the attached file is computed again, even if labelling has gone on since.',
      'Without Evenhand: open the signature panel of a PDF reader, or run Poppler’s “pdfsig REPORT.pdf”, which must say both “Signature is Valid” and “Total document signed”.',
    ]),
  ];
}
