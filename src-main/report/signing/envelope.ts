import { hash, verify, X509Certificate } from 'node:crypto';
import { OctetString } from 'asn1js';
import { Certificate, ContentInfo, SignedData, type SignerInfo } from 'pkijs';
import { certificatesDigest } from './certificate';
import { decode, encode, integer, octets, oid, OID, sequence, set, tagged, type Value } from './der';
import type { SignatureField } from './signature-field';

type EnvelopeFinding =
  { state: 'intact'; certificate: X509Certificate } | { state: 'content-changed' | 'envelope-changed' };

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
  const sha256 = sequence(oid(OID.sha256));
  const signerInfo = sequence(
    integer(1),
    sequence(certificates[0].issuer.toSchema(), certificates[0].serialNumber),
    sha256,
    tagged(0, ...attributes),
    sequence(oid(isRsa ? OID.sha256WithRsa : OID.ecdsaWithSha256)),
    octets(signer.signature.valueBlock.valueHexView),
  );
  const signedData = sequence(
    integer(1),
    set(sha256),
    sequence(oid(OID.data)),
    tagged(0, ...certificates.map((certificate) => certificate.toSchema())),
    set(signerInfo),
  );
  return encode(sequence(oid(OID.signedData), tagged(0, signedData)))
    .toString('hex')
    .toUpperCase();
}

function examine({ hex, signed }: SignatureField): EnvelopeFinding {
  const { content } = new ContentInfo({ schema: decode(Buffer.from(hex, 'hex')) });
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
    return { state: 'envelope-changed' };
  }
  const digest: unknown = attributes.find(({ type }) => type === OID.messageDigest)?.values[0];
  if (
    !(digest instanceof OctetString) ||
    !hash('sha256', signed, 'buffer').equals(digest.valueBlock.valueHexView)
  ) {
    return { state: 'content-changed' };
  }
  return signed.includes(certificatesDigest(certificates))
    ? { state: 'intact', certificate }
    : { state: 'envelope-changed' };
}

export function examineEnvelope(field: SignatureField): EnvelopeFinding {
  try {
    return examine(field);
  } catch {
    // Whatever stops these bytes from being read as a signature, they are not what Evenhand wrote.
    return { state: 'envelope-changed' };
  }
}
