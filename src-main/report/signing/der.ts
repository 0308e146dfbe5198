import * as asn1 from 'asn1js';

export const OID = {
  data: '1.2.840.113549.1.7.1',
  signedData: '1.2.840.113549.1.7.2',
  encryptedData: '1.2.840.113549.1.7.6',
  keyBag: '1.2.840.113549.1.12.10.1.1',
  shroudedKeyBag: '1.2.840.113549.1.12.10.1.2',
  certificateBag: '1.2.840.113549.1.12.10.1.3',
  x509Certificate: '1.2.840.113549.1.9.22.1',
  localKeyId: '1.2.840.113549.1.9.21',
  messageDigest: '1.2.840.113549.1.9.4',
  pbes2: '1.2.840.113549.1.5.13',
  pbkdf2: '1.2.840.113549.1.5.12',
  hmacWithSha256: '1.2.840.113549.2.9',
  aes256Cbc: '2.16.840.1.101.3.4.1.42',
  sha256: '2.16.840.1.101.3.4.2.1',
  sha256WithRsa: '1.2.840.113549.1.1.11',
  ecdsaWithSha256: '1.2.840.10045.4.3.2',
  commonName: '2.5.4.3',
  organisation: '2.5.4.10',
  keyUsage: '2.5.29.15',
  basicConstraints: '2.5.29.19',
} as const;

export type Value = asn1.AsnType;

const CONTEXT_SPECIFIC = 3;

export const sequence = (...value: Value[]): Value => new asn1.Sequence({ value });
export const set = (...value: Value[]): Value => new asn1.Set({ value });
export const oid = (value: string): Value => new asn1.ObjectIdentifier({ value });
export const integer = (value: number): Value => new asn1.Integer({ value });
export const octets = (valueHex: Uint8Array): Value => new asn1.OctetString({ valueHex });

export function tagged(tagNumber: number, ...value: Value[]): Value {
  return new asn1.Constructed({ idBlock: { tagClass: CONTEXT_SPECIFIC, tagNumber }, value });
}

export function encode(value: Value): Buffer {
  return Buffer.from(value.toBER());
}

export function decode(bytes: Uint8Array | ArrayBuffer): Value {
  const { offset, result } = asn1.fromBER(bytes);
  if (offset === -1) throw new Error(`Not ASN.1: ${result.error}`);
  return result;
}
