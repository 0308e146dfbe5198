import { formatDate, formatDateTime } from '../format';
import type { Signature, Signer, Verification } from '../report';
import { when } from './tables';

/** What could not be checked is part of the headline, since a forger would want it overlooked. */
export function verificationHeadline({ valid, checks, unchecked, publicCopy }: Verification): string {
  const what = publicCopy ? 'The public copy' : 'The report';
  if (!valid) return `${what} FAILED verification`;
  return unchecked.length === 0
    ? `${what} passed every check`
    : `${what} passed ${checks.length} checks, but its ${unchecked.map(({ name }) => name).join(' and ')} were NOT CHECKED`;
}

export function signerFacts(signer: Signer | Signature): [string, string][] {
  const signedAt = 'signedAt' in signer ? signer.signedAt : null;
  return [
    ['Signer', [signer.name, signer.organisation].filter(Boolean).join(', ')],
    ['Issued by', signer.selfSigned ? 'The signer (self-signed)' : signer.issuer],
    ['Valid', `${formatDate(signer.validFrom)} to ${formatDate(signer.validTo)}`],
    ['Key', signer.algorithm],
    ['Fingerprint', signer.fingerprint],
    ...when<[string, string]>(signedAt !== null, ['Signed', formatDateTime(signedAt ?? '')]),
  ];
}
