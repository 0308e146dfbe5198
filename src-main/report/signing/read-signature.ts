import { hash, verify, X509Certificate } from 'node:crypto';
import * as asn1 from 'asn1js';
import { Certificate, ContentInfo, id_sha256, SignedData, type SignerInfo } from 'pkijs';
import { certificatesDigest } from './certificate';

/** A PDF's signature as it lies in the file. */
export interface SignatureField {
  /** The envelope in hexadecimal, with its padding. */
  hex: string;
  /** The bytes before and after the envelope that the signature claims to cover, as far as the file has them. */
  signed: Buffer;
  /** The file's length when it was signed. */
  signedLength: number;
  signedAt: string | null;
}

const FIELD = /\/ByteRange\s*\[\s*0\s+(\d+)\s+(\d+)\s+(\d+)\s*\]\s*\/Contents\s*</g;
const SIGNING_TIME = /^>\s*\/M\s*\(D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)Z/;

function signingTime(afterEnvelope: string): string | null {
  const [, year, month, day, ...clock] = SIGNING_TIME.exec(afterEnvelope) ?? [];
  const instant = new Date(`${year}-${month}-${day}T${clock.join(':')}Z`);
  return Number.isNaN(instant.getTime()) ? null : instant.toISOString();
}

/** In the order of the file. It works on raw bytes, so that no PDF parser meets a file before its signature has held. */
export function* findSignatures(file: Buffer): Generator<SignatureField, undefined> {
  const text = file.toString('latin1');
  for (const match of text.matchAll(FIELD)) {
    const [gapStart, gapEnd, tail] = match.slice(1).map(Number);
    const gapIsEnvelope =
      gapStart === match.index + match[0].length - 1 && text.indexOf('>', gapStart) === gapEnd - 1;
    if (!gapIsEnvelope) continue;
    yield {
      hex: text.slice(gapStart + 1, gapEnd - 1),
      signed: Buffer.concat([file.subarray(0, gapStart), file.subarray(gapEnd, gapEnd + tail)]),
      signedLength: gapEnd + tail,
      signedAt: signingTime(text.slice(gapEnd - 1, gapEnd + 64)),
    };
  }
}

/** The certificates, the signer's first, if the signature holds. */
type EnvelopeFinding = X509Certificate[] | 'content-changed' | 'envelope-changed';

type Value = asn1.AsnType;

const OID = {
  messageDigest: '1.2.840.113549.1.9.4',
  sha256WithRsa: '1.2.840.113549.1.1.11',
  ecdsaWithSha256: '1.2.840.10045.4.3.2',
};
const CONTEXT_ZERO = { tagClass: 3, tagNumber: 0 };

const sequence = (...value: Value[]): Value => new asn1.Sequence({ value });
const set = (...value: Value[]): Value => new asn1.Set({ value });
const tagged = (...value: Value[]): Value => new asn1.Constructed({ idBlock: CONTEXT_ZERO, value });
const oid = (value: string): Value => new asn1.ObjectIdentifier({ value });
const encode = (value: Value): Buffer => Buffer.from(value.toBER());

/**
 * A CMS signature leaves much of its own envelope unsigned: versions, algorithm names, certificates and padding.
 * Rebuilding the envelope from its signed parts, and comparing, leaves no byte that could change unnoticed.
 */
function expectedHex(
  certificates: Certificate[],
  isRsa: boolean,
  attributes: Value[],
  signer: SignerInfo,
): string {
  const version = new asn1.Integer({ value: 1 });
  const sha256 = sequence(oid(id_sha256));
  const signerInfo = sequence(
    version,
    sequence(certificates[0].issuer.toSchema(), certificates[0].serialNumber),
    sha256,
    tagged(...attributes),
    sequence(oid(isRsa ? OID.sha256WithRsa : OID.ecdsaWithSha256)),
    new asn1.OctetString({ valueHex: signer.signature.valueBlock.valueHexView }),
  );
  const signedData = sequence(
    version,
    set(sha256),
    sequence(oid(ContentInfo.DATA)),
    tagged(...certificates.map((certificate) => certificate.toSchema())),
    set(signerInfo),
  );
  return encode(sequence(oid(ContentInfo.SIGNED_DATA), tagged(signedData)))
    .toString('hex')
    .toUpperCase();
}

function examine({ hex, signed }: SignatureField): EnvelopeFinding {
  const { content } = ContentInfo.fromBER(Buffer.from(hex, 'hex'));
  const { certificates: carried = [], signerInfos } = new SignedData({ schema: content });
  const parsed = carried.filter((each) => each instanceof Certificate);
  const certificates = parsed.map((each) => new X509Certificate(encode(each.toSchema())));
  const [certificate] = certificates;
  const [signer] = signerInfos;
  const attributes = signer.signedAttrs?.attributes ?? [];
  const attributeValues = attributes.map((attribute) => attribute.toSchema());

  const isRsa = certificate.publicKey.asymmetricKeyType === 'rsa';
  const wellFormed = hex === expectedHex(parsed, isRsa, attributeValues, signer).padEnd(hex.length, '0');
  const signature = signer.signature.valueBlock.valueHexView;
  if (!wellFormed || !verify('sha256', encode(set(...attributeValues)), certificate.publicKey, signature)) {
    return 'envelope-changed';
  }
  const digest: unknown = attributes.find(({ type }) => type === OID.messageDigest)?.values[0];
  const stated = digest instanceof asn1.OctetString ? digest.valueBlock.valueHexView : null;
  if (!stated || !hash('sha256', signed, 'buffer').equals(stated)) return 'content-changed';
  return signed.includes(certificatesDigest(certificates)) ? certificates : 'envelope-changed';
}

export function examineEnvelope(field: SignatureField): EnvelopeFinding {
  try {
    return examine(field);
  } catch {
    // Whatever stops these bytes from being read as a signature, they are not what Evenhand wrote.
    return 'envelope-changed';
  }
}
