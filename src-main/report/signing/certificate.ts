import { hash, randomBytes, X509Certificate, type KeyObject, type webcrypto } from 'node:crypto';
import * as asn1 from 'asn1js';
import * as pki from 'pkijs';
import type { Signer } from '../../../shared/report';

export interface Holder {
  name: string;
  /** Empty for none. */
  organisation: string;
}

const [COMMON_NAME, ORGANISATION] = ['2.5.4.3', '2.5.4.10'];
const FEWEST_RSA_BITS = 2048;
/** The bits for digitalSignature and nonRepudiation. */
const SIGNING_USAGES = 0xc0;
const CURVE_NAMES: Record<string, string> = { prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' };

/** Left to itself, pkijs would put both parts in one set, which readers show as "O=… + CN=…". */
function distinguishedName({ name, organisation }: Holder): pki.RelativeDistinguishedNames {
  const sets = Object.entries({ ...(organisation && { [ORGANISATION]: organisation }), [COMMON_NAME]: name })
    .map(([type, value]) => new pki.AttributeTypeAndValue({ type, value: new asn1.Utf8String({ value }) }))
    .map((part) => new asn1.Set({ value: [part.toSchema()] }));
  return pki.RelativeDistinguishedNames.fromBER(new asn1.Sequence({ value: sets }).toBER());
}

/** RFC 5280 wants two-digit years until 2049, and whole seconds. */
function time(date: Date): pki.Time {
  const type = date.getUTCFullYear() < 2050 ? pki.TimeType.UTCTime : pki.TimeType.GeneralizedTime;
  return new pki.Time({ type, value: new Date(date.getTime() - date.getUTCMilliseconds()) });
}

/** For an ECDSA key, and good for signing documents and nothing else. */
export async function selfSignedCertificate(
  holder: Holder,
  keys: webcrypto.CryptoKeyPair,
  validity: { from: Date; to: Date },
): Promise<X509Certificate> {
  const signatureAndNonRepudiation = new asn1.BitString({
    valueHex: Uint8Array.of(SIGNING_USAGES),
    unusedBits: 6,
  });
  const certificate = new pki.Certificate({
    version: 2,
    // The leading 1 keeps the serial number positive and its encoding minimal.
    serialNumber: new asn1.Integer({ valueHex: Uint8Array.of(1, ...randomBytes(15)) }),
    issuer: distinguishedName(holder),
    subject: distinguishedName(holder),
    notBefore: time(validity.from),
    notAfter: time(validity.to),
    extensions: [
      { extnID: pki.id_BasicConstraints, extnValue: new pki.BasicConstraints().toSchema().toBER() },
      { extnID: pki.id_KeyUsage, extnValue: signatureAndNonRepudiation.toBER() },
    ].map((extension) => new pki.Extension({ ...extension, critical: true })),
  });
  await certificate.subjectPublicKeyInfo.importKey(keys.publicKey);
  await certificate.sign(keys.privateKey, 'SHA-256');
  return new X509Certificate(Buffer.from(certificate.toSchema().toBER()));
}

/** Null for a key that PDF readers, or Electron's BoringSSL, could not be relied on to check. */
export function algorithmOf(key: KeyObject): string | null {
  const { modulusLength, namedCurve = '' } = key.asymmetricKeyDetails ?? {};
  if (key.asymmetricKeyType === 'rsa') return `RSA-${modulusLength} with SHA-256`;
  return namedCurve in CURVE_NAMES ? `ECDSA ${CURVE_NAMES[namedCurve]} with SHA-256` : null;
}

function field(name: pki.RelativeDistinguishedNames, type: string): string | null {
  return name.typesAndValues.findLast((part) => part.type === type)?.value.valueBlock.value ?? null;
}

function displayName(name: pki.RelativeDistinguishedNames): string {
  const everyPart = name.typesAndValues.map((part) => part.value.valueBlock.value).join(', ');
  return field(name, COMMON_NAME) ?? field(name, ORGANISATION) ?? (everyPart || 'Unnamed');
}

export function describeSigner(certificate: X509Certificate): Signer {
  const { subject, issuer, notBefore, notAfter } = pki.Certificate.fromBER(certificate.raw);
  return {
    name: displayName(subject),
    organisation: field(subject, ORGANISATION),
    issuer: displayName(issuer),
    selfSigned: certificate.verify(certificate.publicKey),
    fingerprint: certificate.fingerprint256,
    algorithm: algorithmOf(certificate.publicKey) ?? 'Unsupported',
    validFrom: notBefore.value.toISOString(),
    validTo: notAfter.value.toISOString(),
  };
}

/** Why a signature with this certificate is worth little, or null if it is fit to sign documents. */
export function unfitnessOf(certificate: X509Certificate): string | null {
  const { subject, extensions = [] } = pki.Certificate.fromBER(certificate.raw);
  const whose = `The certificate of ${displayName(subject)}`;
  const { modulusLength = Infinity } = certificate.publicKey.asymmetricKeyDetails ?? {};
  if (modulusLength < FEWEST_RSA_BITS)
    return `${whose} has a key of only ${modulusLength} bits, too weak to rule out a forged signature: RSA needs ${FEWEST_RSA_BITS}.`;
  if (algorithmOf(certificate.publicKey) === null)
    return `${whose} has a kind of key that PDF readers may not accept.`;
  const usage: unknown = extensions.find(({ extnID }) => extnID === pki.id_KeyUsage)?.parsedValue;
  // A certificate that states no usage allows every one.
  return usage instanceof asn1.BitString && !(usage.valueBlock.valueHexView[0] & SIGNING_USAGES)
    ? `${whose} is not meant for signing: its key usage has neither digitalSignature nor nonRepudiation, so PDF readers reject it.`
    : null;
}

/** A signature does not cover the certificates that travel with it, so a report records this among its signed bytes. */
export function certificatesDigest(certificates: readonly X509Certificate[]): string {
  return hash('sha256', Buffer.concat(certificates.map(({ raw }) => raw)));
}
