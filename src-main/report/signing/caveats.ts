import type { Signer } from '../../../shared/report';

/** What a signature that holds still does not prove. The report prints these, and a verification repeats them. */
export function signatureCaveats({ selfSigned, issuer }: Signer): string[] {
  return [
    selfSigned
      ? 'The identity is self-signed: anyone can make one in any name. The signature shows who signed only once you ' +
        'have confirmed the certificate’s fingerprint with the signer by another route.'
      : `The certificate names ${issuer} as its issuer. Evenhand works offline, and does not check that claim, whether ` +
        'the issuer is trusted, or whether the certificate has been revoked. Confirm its fingerprint with the signer.',
    'The time of signing, like every time in the audit trail, comes from the signer’s own clock, which can be set to ' +
      'anything. No independent timestamp vouches for it.',
    'A signature shows that the report has not changed. It does not show that the data is complete, that the labels ' +
      'are true, that the trail was not rewritten before signing, or that no other audit of the same data was made and set aside.',
  ];
}
