import { sign, type X509Certificate } from 'node:crypto';
import { PDF, PdfArray, PdfName, PdfString } from '@libpdf/core';
import { certificatesDigest } from './certificate';
import type { Identity } from './identity';
import { findSignatures, type SignatureField } from './read-signature';

/** Room for the signed attributes and the signature itself, which for RSA-8192 is 1,024 bytes. */
const ENVELOPE_BYTES = 4096;

/** The library leaves its own field out of the page's annotations, where some readers look for signatures. */
function addField(pdf: PDF, certificates: readonly X509Certificate[]): string {
  const form = pdf.getOrCreateForm();
  const number = form.getFields().length + 1;
  const field = form.createSignatureField(`Signature_${number}`);
  field.getDict().set('TU', PdfString.fromString(number === 1 ? 'Signature' : 'Countersignature'));
  field.getDict().set('EvenhandCertificates', PdfName.of(certificatesDigest(certificates)));
  const [page, widget] = [pdf.getPage(0)?.dict, field.getRef()];
  if (!page || !widget) throw new Error('The PDF has no page to hold a signature.');
  const others = page.getArray('Annots', (reference) => pdf.getObject(reference)) ?? [];
  page.set('Annots', new PdfArray([...others, widget]));
  return field.name;
}

/**
 * Every byte that this adds, outside the envelope, follows from its arguments. Verifying relies on that, so what it
 * writes must never change: reports that are already countersigned would fail.
 */
async function appendSignature(
  earlier: Uint8Array,
  certificates: readonly X509Certificate[],
  signingTime: Date,
  signatureOf: (data: Uint8Array) => Uint8Array,
): Promise<Uint8Array> {
  const [certificate, ...certificateChain] = certificates.map(({ raw }) => new Uint8Array(raw));
  const isRsa = certificates[0].publicKey.asymmetricKeyType === 'rsa';
  const pdf = await PDF.load(new Uint8Array(earlier));
  const { bytes } = await pdf.sign({
    fieldName: addField(pdf, certificates),
    signer: {
      certificate,
      certificateChain,
      keyType: isRsa ? 'RSA' : 'EC',
      signatureAlgorithm: isRsa ? 'RSASSA-PKCS1-v1_5' : 'ECDSA',
      sign: (data) => Promise.resolve(new Uint8Array(signatureOf(data))),
    },
    subFilter: 'ETSI.CAdES.detached',
    digestAlgorithm: 'SHA-256',
    signingTime,
    estimatedSize: certificates.reduce((size, { raw }) => size + raw.length, ENVELOPE_BYTES),
  });
  return bytes;
}

/** Adds a PAdES B-B signature over the whole file. No timestamp or revocation data is sought: both need a network. */
export function signPdf(pdf: Uint8Array, { key, certificates }: Identity, now: Date): Promise<Uint8Array> {
  return appendSignature(pdf, certificates, now, (data) => sign('sha256', data, key));
}

/**
 * Whether a signature covers `earlier`, itself and nothing else. Judging an update by what its objects seem to do is how
 * PDF readers have been fooled, so the signing is repeated without the key, and every byte must be the same.
 */
export async function addsOnlySignature(
  earlier: Uint8Array,
  { signed, signedAt }: SignatureField,
  certificates: readonly X509Certificate[],
): Promise<boolean> {
  if (signedAt === null) return false;
  const repeated = await appendSignature(earlier, certificates, new Date(signedAt), () => Uint8Array.of(0));
  return (
    Array.from(findSignatures(Buffer.from(repeated)))
      .at(-1)
      ?.signed.equals(signed) ?? false
  );
}
