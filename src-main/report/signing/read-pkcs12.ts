import { createPrivateKey, X509Certificate, type KeyObject } from 'node:crypto';
import { OctetString } from 'asn1js';
import {
  AuthenticatedSafe,
  CertBag,
  Certificate,
  EncryptedData,
  PFX,
  SafeContents,
  type ContentInfo,
  type MacData,
  type SafeBag,
} from 'pkijs';
import { EvenhandError } from '../../../shared/errors';
import { decode, encode, OID } from './der';
import { MAC_DIGESTS, pkcs12Mac } from './pkcs12-mac';

export interface Pkcs12Contents {
  keys: KeyObject[];
  certificates: X509Certificate[];
}

/** A list of keys and certificates, encrypted as a whole or not. */
type Safe = EncryptedData | Uint8Array;

interface Container {
  content: Uint8Array;
  safes: Safe[];
  macData: MacData | undefined;
}

/** Far above any real file's count; a damaged one could otherwise keep us hashing for an hour. */
const MOST_ITERATIONS = 10_000_000;

const EXPORT_AGAIN = 'Export it again with AES-256 and SHA-256, as OpenSSL 3 does by default.';

function wrongPassphrase(): EvenhandError {
  return new EvenhandError(
    'wrong-passphrase',
    'The passphrase does not open this identity. Check it and try again. If it is certainly right, the file is damaged; ' +
      'if it is lost, make a new identity.',
    { setting: 'passphrase' },
  );
}

function octetsOf({ content }: ContentInfo): Uint8Array {
  if (!(content instanceof OctetString)) throw new Error('The content is not plain data.');
  return new Uint8Array(content.getValue());
}

function openContainer(bytes: Uint8Array): Container {
  try {
    const { authSafe, macData } = new PFX({ schema: decode(bytes) });
    const content = octetsOf(authSafe);
    return {
      content,
      safes: new AuthenticatedSafe({ schema: decode(content) }).safeContents.map(safeOf),
      macData,
    };
  } catch {
    const isPem = Buffer.from(bytes).includes('-----BEGIN ');
    throw new EvenhandError(
      'bad-identity',
      isPem
        ? 'This is a PEM file, not a PKCS#12 identity. Combine the key and the certificate with: ' +
            'openssl pkcs12 -export -inkey key.pem -in certificate.pem -out identity.p12'
        : 'This file is not a PKCS#12 identity, or it is damaged. Choose a .p12 or .pfx file, or make a new identity.',
    );
  }
}

/** Null where the file has no integrity code of a kind known here, so that only decrypting can test the passphrase. */
function passphraseFits({ content, macData }: Container, passphrase: string): boolean | null {
  const digest = macData && MAC_DIGESTS[macData.mac.digestAlgorithm.algorithmId];
  if (!macData || !digest) return null;
  const { iterations = 1, macSalt, mac } = macData;
  if (iterations > MOST_ITERATIONS) return false;
  const salt = macSalt.valueBlock.valueHexView;
  return pkcs12Mac(content, passphrase, { digest, salt, iterations }).equals(
    mac.digest.valueBlock.valueHexView,
  );
}

function safeOf(info: ContentInfo): Safe {
  return info.contentType === OID.encryptedData
    ? new EncryptedData({ schema: info.content })
    : octetsOf(info);
}

function isLegacy(safe: Safe): boolean {
  return (
    safe instanceof EncryptedData &&
    safe.encryptedContentInfo.contentEncryptionAlgorithm.algorithmId !== OID.pbes2
  );
}

async function bagsOf(safe: Safe, passphrase: string): Promise<SafeBag[]> {
  const password = new TextEncoder().encode(passphrase).buffer;
  const plain = safe instanceof EncryptedData ? await safe.decrypt({ password }) : safe;
  return new SafeContents({ schema: decode(plain) }).safeBags;
}

function keysIn({ bagId, bagValue }: SafeBag, passphrase: string): KeyObject[] {
  if (bagId !== OID.keyBag && bagId !== OID.shroudedKeyBag) return [];
  return [createPrivateKey({ key: encode(bagValue.toSchema()), format: 'der', type: 'pkcs8', passphrase })];
}

function certificatesIn({ bagValue }: SafeBag): Uint8Array[] {
  const isCertificate = bagValue instanceof CertBag && bagValue.parsedValue instanceof Certificate;
  return isCertificate ? [encode(bagValue.parsedValue.toSchema())] : [];
}

/** Older tools encrypt the certificates with RC2, which Node no longer has and @libpdf/core carries itself. */
async function legacyCertificates(bytes: Uint8Array, passphrase: string): Promise<Uint8Array[]> {
  const { P12Signer } = await import('@libpdf/core');
  const { certificate, certificateChain } = await P12Signer.create(bytes, passphrase);
  return [certificate, ...certificateChain];
}

/** Null where a part cannot be decrypted or read. */
async function contentsOf(
  bytes: Uint8Array,
  { safes }: Container,
  passphrase: string,
): Promise<(Pkcs12Contents & { vouchesForItself: boolean }) | null> {
  try {
    const modern = safes.filter((safe) => !isLegacy(safe));
    const bags = (await Promise.all(modern.map((safe) => bagsOf(safe, passphrase)))).flat();
    const encoded =
      modern.length < safes.length
        ? await legacyCertificates(bytes, passphrase)
        : bags.flatMap(certificatesIn);
    const keys = bags.flatMap((bag) => keysIn(bag, passphrase));
    const certificates = encoded.map((der) => new X509Certificate(der));
    const vouchesForItself =
      bags.length === 2 &&
      bags.some(({ bagId }) => bagId === OID.shroudedKeyBag) &&
      certificates.length === 1 &&
      certificates[0].checkPrivateKey(keys[0]) &&
      certificates[0].verify(certificates[0].publicKey);
    return { keys, certificates, vouchesForItself };
  } catch {
    return null;
  }
}

export async function readPkcs12(bytes: Uint8Array, passphrase: string): Promise<Pkcs12Contents> {
  const container = openContainer(bytes);
  const contents = await contentsOf(bytes, container, passphrase);
  // An encrypted key that opens, beside only a certificate that it signed, proves all that the slow integrity code would.
  if (contents?.vouchesForItself) return contents;
  const fits = passphraseFits(container, passphrase);
  if (fits === false || (fits === null && !contents)) throw wrongPassphrase();
  if (contents) return contents;
  throw new EvenhandError(
    'bad-identity',
    `The passphrase is right, but this identity uses a cipher or a kind of key that Evenhand cannot read. ${EXPORT_AGAIN}`,
  );
}
