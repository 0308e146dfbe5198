import { KeyObject, webcrypto, type X509Certificate } from 'node:crypto';
import { EvenhandError } from '../../../shared/errors';
import { SHORTEST_PASSPHRASE, type Signer } from '../../../shared/report';
import { algorithmOf, describeSigner, selfSignedCertificate, unfitnessOf, type Holder } from './certificate';
import { readPkcs12, writePkcs12 } from './pkcs12';

/** An unlocked identity. It lives in memory for one signing, and is never stored or sent. */
export interface Identity {
  key: KeyObject;
  /** The signer's own, and then any others in the file. */
  certificates: X509Certificate[];
  signer: Signer;
}

const YEARS_VALID = 10;
/** So that a new identity works at once on a machine whose clock is a little behind. */
const CLOCK_ALLOWANCE_MS = 60 * 60 * 1000;

export async function createIdentity(
  { name, organisation, passphrase }: Holder & { passphrase: string },
  now: Date,
): Promise<{ pkcs12: Uint8Array; signer: Signer }> {
  if ([...passphrase].length < SHORTEST_PASSPHRASE) {
    throw new EvenhandError(
      'bad-request',
      `The passphrase is all that protects the signing key, and needs at least ${SHORTEST_PASSPHRASE} characters. ` +
        'Four or five unrelated words make a good one.',
      { setting: 'passphrase' },
    );
  }
  const keys = await webcrypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, [
    'sign',
    'verify',
  ]);
  const to = new Date(now);
  to.setUTCFullYear(now.getUTCFullYear() + YEARS_VALID);
  const from = new Date(now.getTime() - CLOCK_ALLOWANCE_MS);
  const certificate = await selfSignedCertificate({ name, organisation }, keys, { from, to });
  return {
    pkcs12: await writePkcs12(KeyObject.from(keys.privateKey), certificate, passphrase),
    signer: describeSigner(certificate),
  };
}

function unusable(message: string): EvenhandError {
  return new EvenhandError('bad-identity', message);
}

function requireCurrent({ name, validFrom, validTo }: Signer, now: Date): void {
  const day = (instant: string): string => instant.slice(0, 10);
  const clock = `This computer's clock says ${day(now.toISOString())}.`;
  if (now > new Date(validTo)) {
    throw unusable(
      `The certificate of ${name} expired on ${day(validTo)}. ${clock} Have it renewed, or make a new identity.`,
    );
  }
  if (now < new Date(validFrom)) {
    throw unusable(
      `The certificate of ${name} is not valid until ${day(validFrom)}. ${clock} Correct the clock, or use another identity.`,
    );
  }
}

export async function unlockIdentity(pkcs12: Uint8Array, passphrase: string, now: Date): Promise<Identity> {
  const { keys, certificates } = await readPkcs12(pkcs12, passphrase);
  if (keys.length === 0) {
    throw unusable(
      'This file holds no private key, so it cannot sign. Export it again with the key included.',
    );
  }
  if (certificates.length === 0) {
    throw unusable(
      'This file holds a key but no certificate. Export it again with the certificate included.',
    );
  }
  // A file may keep a certificate for encrypting, or an expired one, beside the one to use.
  const isUnfit = (certificate: X509Certificate): number => Number(unfitnessOf(certificate) !== null);
  const [pair] = keys
    .flatMap((key) => certificates.filter((each) => each.checkPrivateKey(key)).map((own) => ({ key, own })))
    .sort((a, b) => isUnfit(a.own) - isUnfit(b.own) || Date.parse(b.own.validTo) - Date.parse(a.own.validTo));
  if (!pair) {
    throw unusable(
      'The private key in this file does not match its certificate, so nobody could verify its signatures. ' +
        'Export it again with the certificate that was issued for this key.',
    );
  }
  const { key, own } = pair;
  if (algorithmOf(key) === null) {
    const kind = key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType;
    throw unusable(
      `This identity has a key of type ${kind}, which Evenhand cannot sign with. ` +
        'Use an RSA key, or an ECDSA key on P-256, P-384 or P-521.',
    );
  }
  const unfitness = unfitnessOf(own);
  if (unfitness) throw unusable(`${unfitness} Ask its issuer for one that can sign, or make a new identity.`);
  const signer = describeSigner(own);
  requireCurrent(signer, now);
  return { key, certificates: [own, ...certificates.filter((each) => each !== own)], signer };
}

/** Who would sign with this file. Fails, with the reason, wherever signing would. */
export async function inspectIdentity(pkcs12: Uint8Array, passphrase: string, now: Date): Promise<Signer> {
  return (await unlockIdentity(pkcs12, passphrase, now)).signer;
}
