import { sign } from 'node:crypto';
import { PDF, PdfName } from '@libpdf/core';
import { certificatesDigest } from './certificate';
import type { Identity } from './identity';

/** Room for the signed attributes and the signature itself, which for RSA-8192 is 1,024 bytes. */
const ENVELOPE_BYTES = 4096;

/** Adds a PAdES B-B signature over the whole file. No timestamp or revocation data is sought: both need a network. */
export async function signPdf(unsigned: Uint8Array, identity: Identity, now: Date): Promise<Uint8Array> {
  const { key, certificates } = identity;
  const [certificate, ...certificateChain] = certificates.map(({ raw }) => new Uint8Array(raw));
  const isRsa = key.asymmetricKeyType === 'rsa';
  const pdf = await PDF.load(new Uint8Array(unsigned));
  pdf.getCatalog().set('EvenhandCertificates', PdfName.of(certificatesDigest(certificates)));
  const { bytes } = await pdf.sign({
    signer: {
      certificate,
      certificateChain,
      keyType: isRsa ? 'RSA' : 'EC',
      signatureAlgorithm: isRsa ? 'RSASSA-PKCS1-v1_5' : 'ECDSA',
      sign: (data) => Promise.resolve(new Uint8Array(sign('sha256', data, key))),
    },
    subFilter: 'ETSI.CAdES.detached',
    digestAlgorithm: 'SHA-256',
    signingTime: now,
    estimatedSize: certificates.reduce((size, { raw }) => size + raw.length, ENVELOPE_BYTES),
  });
  return bytes;
}
