import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeSigner } from '../../../../src-main/report/signing/certificate';
import { unlockIdentity } from '../../../../src-main/report/signing/identity';
import { signPdf } from '../../../../src-main/report/signing/sign-pdf';
import { verifyReport } from '../../../../src-main/report/signing/verify-report';
import { opensslCertificate, opensslPkcs12, P256 } from '../../../support/openssl-identities';
import { canRun } from '../../../support/programs';
import { scratchFolder } from '../../../support/scratch';
import { smallPdf } from './small-report';

describe.skipIf(!canRun('openssl'))('a certificate', () => {
  it.each([
    [['-newkey', 'rsa:512'], 'only 512 bits'],
    [['-newkey', 'rsa:1024'], 'only 1024 bits'],
    [[...P256, '-addext', 'keyUsage=keyAgreement'], 'not meant for signing'],
    [[...P256, '-addext', 'keyUsage=nonRepudiation'], null],
    [[...P256, '-addext', 'keyUsage=digitalSignature,keyAgreement'], null],
  ])('made with %j is refused for signing, and warned of in verifying, if unfit', async (options, fault) => {
    const folder = scratchFolder();
    opensslCertificate(folder, 'own', '/CN=Auditor', options);
    const unlocking = unlockIdentity(opensslPkcs12(folder, 'own', 'secret'), 'secret', new Date());
    if (fault) await expect(unlocking).rejects.toThrow(fault);
    else await unlocking;

    const certificate = new X509Certificate(readFileSync(join(folder, 'own.crt')));
    const key = createPrivateKey(readFileSync(join(folder, 'own.key')));
    const identity = { key, certificates: [certificate], signer: describeSigner(certificate) };
    const { verification } = await verifyReport(await signPdf(await smallPdf(), identity, new Date()));
    expect(verification).toMatchObject({
      valid: true,
      warnings: fault ? [expect.stringContaining(fault)] : [],
    });
  });
});
