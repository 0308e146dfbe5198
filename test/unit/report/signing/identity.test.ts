import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EvenhandError } from '../../../../shared/errors';
import {
  createIdentity,
  inspectIdentity,
  unlockIdentity,
} from '../../../../src-main/report/signing/identity';
import { signPdf } from '../../../../src-main/report/signing/sign-pdf';
import { verifyReport } from '../../../../src-main/report/signing/verify-report';
import { writePkcs12 } from '../../../../src-main/report/signing/pkcs12';
import { opensslCertificate, opensslPkcs12, P256 } from '../../../support/openssl-identities';
import { canRun, run } from '../../../support/programs';
import { smallPdf } from './small-report';

const NOW = new Date('2045-03-05T10:00:00Z');
const PASSPHRASE = 'zażółć gęślą jaźń';
const HOLDER = { name: 'Audytor Główny', organisation: 'Urząd, Łódź' };

const folder = mkdtempSync(join(tmpdir(), 'evenhand-identity-'));
afterAll(() => rmSync(folder, { recursive: true }));

const failure = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });

describe('an identity made here', () => {
  let made: Awaited<ReturnType<typeof createIdentity>>;
  beforeAll(async () => {
    made = await createIdentity({ ...HOLDER, passphrase: PASSPHRASE }, NOW);
  });

  it('is self-signed for ten years, also past 2049', async () => {
    expect(made.signer).toMatchObject({ ...HOLDER, issuer: HOLDER.name, selfSigned: true });
    expect(made.signer.validTo).toBe('2055-03-05T10:00:00.000Z');
    expect(await inspectIdentity(made.pkcs12, PASSPHRASE, NOW)).toEqual(made.signer);
  });

  it('holds neither the key nor the passphrase in the clear, and nor does what it signs', async () => {
    const identity = await unlockIdentity(made.pkcs12, PASSPHRASE, NOW);
    const scalar = Buffer.from(identity.key.export({ format: 'jwk' }).d ?? '', 'base64url');
    expect(scalar).toHaveLength(32);
    const secrets = [scalar, Buffer.from(PASSPHRASE), Buffer.from(PASSPHRASE, 'utf16le').swap16()];
    for (const file of [made.pkcs12, await signPdf(await smallPdf(), identity, NOW)].map((bytes) =>
      Buffer.from(bytes),
    )) {
      for (const secret of secrets) {
        expect(file.includes(secret)).toBe(false);
        expect(file.includes(secret.toString('hex').toUpperCase())).toBe(false);
      }
    }
  });

  it.skipIf(!canRun('openssl'))(
    'opens in OpenSSL, with a high count on the key and on the integrity code',
    () => {
      writeFileSync(join(folder, 'own.p12'), made.pkcs12);
      writeFileSync(join(folder, 'own.pass'), PASSPHRASE);
      const open = [
        'pkcs12',
        '-in',
        'own.p12',
        '-passin',
        'file:own.pass',
        '-info',
        '-nodes',
        '-out',
        'own.pem',
      ];
      const info = run('openssl', open, folder);
      expect(info).toContain('MAC: sha256, Iteration 250000');
      expect(info).toContain('PBES2, PBKDF2, AES-256-CBC, Iteration 250000');
      const print = ['x509', '-in', 'own.pem', '-noout', '-fingerprint', '-sha256', '-text'];
      const printed = run('openssl', print, folder);
      expect(printed).toContain(made.signer.fingerprint);
      expect(printed).toMatch(/Subject: O ?=[^+]*, CN ?=/);
      expect(printed).toMatch(/critical\s+CA:FALSE[^]*critical\s+Digital Signature, Non Repudiation\n/);
    },
  );

  it.each([
    ['a wrong passphrase', 'other', NOW, failure('wrong-passphrase', 'does not open')],
    [
      'an expired certificate',
      PASSPHRASE,
      new Date('2056-01-01'),
      failure('bad-identity', 'expired on 2055-03-05'),
    ],
    [
      'a slow clock',
      PASSPHRASE,
      new Date('2001-01-01'),
      failure('bad-identity', 'not valid until 2045-03-05'),
    ],
  ])('explains %s', async (_, passphrase, now, expected) => {
    await expect(inspectIdentity(made.pkcs12, passphrase, now)).rejects.toMatchObject(expected);
  });

  it.each(['', 'abc'])('refuses the passphrase %j', async (passphrase) => {
    await expect(createIdentity({ ...HOLDER, passphrase }, NOW)).rejects.toMatchObject(
      failure('bad-request', 'at least 4 characters'),
    );
  });

  it('refuses a file in which the holder’s name was changed', async () => {
    const { pkcs12 } = await createIdentity(
      { name: 'First name', organisation: '', passphrase: 'four words' },
      new Date(),
    );
    const renamed = Buffer.from(
      Buffer.from(pkcs12).toString('latin1').replaceAll('First name', 'Other name'),
      'latin1',
    );
    await expect(unlockIdentity(renamed, 'four words', new Date())).rejects.toThrow('damaged');
  });

  // The file ends with the MAC's 32 bytes, then its salt in 18 and its count in 5.
  it.each([
    ['value', -30],
    ['salt', -10],
    ['count', -1],
  ])('refuses a file in which the %s of the MAC is damaged', async (_, fromEnd) => {
    const damaged = Uint8Array.from(made.pkcs12);
    damaged[damaged.length + fromEnd] ^= 1;
    await expect(unlockIdentity(damaged, PASSPHRASE, NOW)).rejects.toMatchObject(
      failure('wrong-passphrase', 'damaged'),
    );
  });

  it("explains a key that is not the certificate's", async () => {
    const { certificates } = await unlockIdentity(made.pkcs12, PASSPHRASE, NOW);
    const other = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    await expect(
      inspectIdentity(await writePkcs12(other.privateKey, certificates[0], 'pass'), 'pass', NOW),
    ).rejects.toMatchObject(failure('bad-identity', 'does not match'));
  });

  it('takes any other bytes, and any part of an identity, for no identity', async () => {
    const parts = fc.nat(made.pkcs12.length - 1).map((length) => made.pkcs12.subarray(0, length));
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.uint8Array(), parts), async (bytes) => {
        await expect(inspectIdentity(bytes, PASSPHRASE, NOW)).rejects.toThrow(EvenhandError);
      }),
      { seed: 1 },
    );
  });
});

describe.skipIf(!canRun('openssl') || !canRun('pdfsig'))('an identity from OpenSSL', () => {
  beforeAll(() => {
    const subject = '/O=Büro/CN=Prüfstelle Süd';
    opensslCertificate(folder, 'rsa', subject, ['-newkey', 'rsa:2048']);
    opensslCertificate(folder, 'p256', subject, P256);
    opensslCertificate(folder, 'p384', subject, ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-384']);
    opensslCertificate(folder, 'p521', subject, ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-521']);
    opensslCertificate(folder, 'ed25519', subject, ['-newkey', 'ed25519']);
    opensslCertificate(folder, 'root', '/CN=Test Root', P256);
    opensslCertificate(folder, 'leaf', subject, [...P256, '-CA', 'root.crt', '-CAkey', 'root.key']);
  });

  it.each([
    ['RSA-2048', 'rsa', PASSPHRASE, []],
    ['ECDSA P-256', 'p256', PASSPHRASE, []],
    ['ECDSA P-384', 'p384', '', []],
    ['ECDSA P-521', 'p521', 'pass', ['-macalg', 'sha512']],
    ['RSA-2048', 'rsa', PASSPHRASE, ['-legacy']],
    ['ECDSA P-256', 'p256', '', ['-legacy', '-descert']],
    ['ECDSA P-256', 'p256', 'pass', ['-certpbe', 'aes-128-cbc', '-nomac']],
    ['ECDSA P-256', 'p256', 'pass', ['-keypbe', 'NONE', '-certpbe', 'NONE']],
    ['ECDSA P-256', 'leaf', 'pass', ['-certfile', 'root.crt']],
  ])('signs with %s (%s, passphrase %j, %j)', async (algorithm, name, passphrase, options) => {
    const identity = await unlockIdentity(
      opensslPkcs12(folder, name, passphrase, options),
      passphrase,
      new Date(),
    );
    const pdf = await signPdf(await smallPdf(), identity, new Date());
    const { verification } = await verifyReport(pdf);
    expect(verification.valid).toBe(true);
    expect(verification.signer).toMatchObject({
      name: 'Prüfstelle Süd',
      organisation: 'Büro',
      issuer: name === 'leaf' ? 'Test Root' : 'Prüfstelle Süd',
      selfSigned: name !== 'leaf',
      algorithm: `${algorithm} with SHA-256`,
    });
    writeFileSync(join(folder, 'signed.pdf'), pdf);
    const opinion = run('pdfsig', ['-nocert', 'signed.pdf'], folder);
    expect(opinion).toContain('Signature is Valid');
    expect(opinion).toContain('Total document signed');
  });

  it.each([
    ['p256', ['-legacy'], 'wrong', failure('wrong-passphrase', 'does not open')],
    ['p256', ['-nomac'], 'wrong', failure('wrong-passphrase', 'does not open')],
    ['p256', ['-nokeys'], 'pass', failure('bad-identity', 'no private key')],
    ['p256', ['-nocerts'], 'pass', failure('bad-identity', 'no certificate')],
    ['p256', ['-certpbe', 'camellia-256-cbc'], 'pass', failure('bad-identity', 'The passphrase is right')],
    ['ed25519', [], 'pass', failure('bad-identity', 'type ed25519')],
  ])('explains why %s exported with %j cannot sign', async (name, options, passphrase, expected) => {
    const pkcs12 = opensslPkcs12(folder, name, 'pass', options);
    await expect(inspectIdentity(pkcs12, passphrase, new Date())).rejects.toMatchObject(expected);
  });

  it('says how to convert a PEM file', async () => {
    await expect(inspectIdentity(readFileSync(join(folder, 'rsa.key')), '', NOW)).rejects.toMatchObject(
      failure('bad-identity', 'openssl pkcs12 -export'),
    );
  });
});
