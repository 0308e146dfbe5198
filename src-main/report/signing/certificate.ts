import { createHash, randomBytes, sign, X509Certificate, type KeyObject } from 'node:crypto';
import * as asn1 from 'asn1js';
import { Certificate, type RelativeDistinguishedNames } from 'pkijs';
import type { Signer } from '../../../shared/report';
import { decode, encode, integer, octets, oid, OID, sequence, set, tagged, type Value } from './der';

export interface Holder {
  name: string;
  /** Empty for none. */
  organisation: string;
}

const CURVE_NAMES: Record<string, string> = { prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' };

function distinguishedName({ name, organisation }: Holder): Value {
  const part = (type: string, value: string): Value =>
    set(sequence(oid(type), new asn1.Utf8String({ value })));
  return sequence(
    ...(organisation ? [part(OID.organisation, organisation)] : []),
    part(OID.commonName, name),
  );
}

/** RFC 5280 wants two-digit years until 2049, and whole seconds. */
function time(date: Date): Value {
  const valueDate = new Date(Math.floor(date.getTime() / 1000) * 1000);
  return date.getUTCFullYear() < 2050
    ? new asn1.UTCTime({ valueDate })
    : new asn1.GeneralizedTime({ valueDate });
}

function criticalExtension(type: string, value: Value): Value {
  return sequence(oid(type), new asn1.Boolean({ value: true }), octets(encode(value)));
}

/** An X.509 version 3 certificate for an ECDSA key, good for signing documents and nothing else. */
export function selfSignedCertificate(
  holder: Holder,
  keys: { publicKey: KeyObject; privateKey: KeyObject },
  validity: { from: Date; to: Date },
): X509Certificate {
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  // The leading 1 keeps the serial number positive and its encoding minimal.
  const serial = new asn1.Integer({ valueHex: Uint8Array.of(1, ...randomBytes(15)) });
  const signatureAndNonRepudiation = new asn1.BitString({ valueHex: Uint8Array.of(0xc0), unusedBits: 6 });
  const body = sequence(
    tagged(0, integer(2)),
    serial,
    algorithm,
    distinguishedName(holder),
    sequence(time(validity.from), time(validity.to)),
    distinguishedName(holder),
    decode(keys.publicKey.export({ type: 'spki', format: 'der' })),
    tagged(
      3,
      sequence(
        criticalExtension(OID.basicConstraints, sequence()),
        criticalExtension(OID.keyUsage, signatureAndNonRepudiation),
      ),
    ),
  );
  const signature = new asn1.BitString({ valueHex: sign('sha256', encode(body), keys.privateKey) });
  return new X509Certificate(encode(sequence(body, algorithm, signature)));
}

/** Null for a key that PDF readers, or Electron's BoringSSL, could not be relied on to check. */
export function algorithmOf(key: KeyObject): string | null {
  const { modulusLength, namedCurve = '' } = key.asymmetricKeyDetails ?? {};
  if (key.asymmetricKeyType === 'rsa') return `RSA-${modulusLength} with SHA-256`;
  return namedCurve in CURVE_NAMES ? `ECDSA ${CURVE_NAMES[namedCurve]} with SHA-256` : null;
}

function field(name: RelativeDistinguishedNames, type: string): string | null {
  return name.typesAndValues.findLast((part) => part.type === type)?.value.valueBlock.value ?? null;
}

function displayName(name: RelativeDistinguishedNames): string {
  const everyPart = name.typesAndValues.map((part) => part.value.valueBlock.value).join(', ');
  return field(name, OID.commonName) ?? field(name, OID.organisation) ?? (everyPart || 'Unnamed');
}

export function describeSigner(certificate: X509Certificate): Signer {
  const { subject, issuer, notBefore, notAfter } = new Certificate({ schema: decode(certificate.raw) });
  return {
    name: displayName(subject),
    organisation: field(subject, OID.organisation),
    issuer: displayName(issuer),
    selfSigned: certificate.verify(certificate.publicKey),
    fingerprint: certificate.fingerprint256,
    algorithm: algorithmOf(certificate.publicKey) ?? 'Unsupported',
    validFrom: notBefore.value.toISOString(),
    validTo: notAfter.value.toISOString(),
  };
}

/** A signature does not cover the certificates that travel with it, so a report records this among its signed bytes. */
export function certificatesDigest(certificates: readonly X509Certificate[]): string {
  return createHash('sha256')
    .update(Buffer.concat(certificates.map(({ raw }) => raw)))
    .digest('hex');
}
