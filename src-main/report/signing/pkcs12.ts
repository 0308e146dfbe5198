import {
  createHmac,
  createPrivateKey,
  hash,
  randomBytes,
  X509Certificate,
  type KeyObject,
} from 'node:crypto';
import { Null, OctetString } from 'asn1js';
import * as pki from 'pkijs';
import { EvenhandError } from '../../../shared/errors';

interface Contents {
  keys: KeyObject[];
  certificates: X509Certificate[];
}

/** A list of keys and certificates, encrypted as a whole or not. */
type Safe = pki.EncryptedData | ArrayBuffer;

/** For the MAC as well as the key: a guessed passphrase can be tested against whichever is cheaper. */
const ITERATIONS = 250_000;
/** Far above any real file's count; a damaged one could otherwise keep us hashing for an hour. */
const MOST_ITERATIONS = 10_000_000;
const MAC_KEY_PURPOSE = 3;
const MAC_DIGESTS: Partial<Record<string, string>> = {
  [pki.id_sha1]: 'sha1',
  '2.16.840.1.101.3.4.2.4': 'sha224',
  [pki.id_sha256]: 'sha256',
  [pki.id_sha384]: 'sha384',
  [pki.id_sha512]: 'sha512',
};
const OID = {
  shroudedKeyBag: '1.2.840.113549.1.12.10.1.2',
  certificateBag: '1.2.840.113549.1.12.10.1.3',
  localKeyId: '1.2.840.113549.1.9.21',
  pbes2: '1.2.840.113549.1.5.13',
};

const octets = (valueHex: ArrayBuffer | Uint8Array): OctetString => new OctetString({ valueHex });
const encode = (value: pki.PkiObject): Buffer => Buffer.from(value.toSchema().toBER());

/**
 * RFC 7292, appendix B; the key is one digest long, so one round makes it. pkijs has this too, but awaits WebCrypto once
 * for each iteration, which is too slow for a safe count.
 */
function macOf(
  content: ArrayBuffer,
  passphrase: string,
  digest: string,
  salt: Uint8Array,
  iterations: number,
): Buffer {
  const block = ['sha384', 'sha512'].includes(digest) ? 128 : 64;
  const blocks = [Buffer.of(MAC_KEY_PURPOSE), salt, Buffer.from(`${passphrase}\0`, 'utf16le').swap16()].map(
    (bytes) => Buffer.alloc(Math.ceil(bytes.length / block) * block, bytes),
  );
  const key = hash(digest, Buffer.concat(blocks), 'buffer');
  // Going through a string is much quicker than having a Buffer allocated for each iteration.
  for (let done = 1; done < iterations; done++) key.write(hash(digest, key, 'binary'), 'binary');
  return createHmac(digest, key).update(new Uint8Array(content)).digest();
}

function plainContent(bytes: ArrayBuffer): pki.ContentInfo {
  return new pki.ContentInfo({ contentType: pki.id_ContentType_Data, content: octets(bytes) });
}

/** Only the key is encrypted: the certificate is public, and travels in every report. */
export async function writePkcs12(
  key: KeyObject,
  certificate: X509Certificate,
  passphrase: string,
): Promise<Uint8Array> {
  const keyBag = new pki.PKCS8ShroudedKeyBag({
    parsedValue: pki.PrivateKeyInfo.fromBER(key.export({ type: 'pkcs8', format: 'der' })),
  });
  await keyBag.makeInternalValues({
    password: new TextEncoder().encode(passphrase).buffer,
    contentEncryptionAlgorithm: { name: 'AES-CBC', length: 256 } as pki.ContentEncryptionAesCbcParams,
    hmacHashAlgorithm: 'SHA-256',
    iterationCount: ITERATIONS,
  });
  // pkijs leaves it in pieces of indefinite length, which DER does not allow.
  keyBag.encryptedData = octets(keyBag.encryptedData.getValue());
  const certificateBag = new pki.CertBag({ parsedValue: pki.Certificate.fromBER(certificate.raw) });
  // Windows and Java pair a key with its certificate by this attribute.
  const bagAttributes = [
    new pki.Attribute({ type: OID.localKeyId, values: [octets(hash('sha1', certificate.raw, 'buffer'))] }),
  ];
  const safeContents = [
    new pki.SafeBag({ bagId: OID.certificateBag, bagValue: certificateBag, bagAttributes }),
    new pki.SafeBag({ bagId: OID.shroudedKeyBag, bagValue: keyBag, bagAttributes }),
  ].map((bag) => plainContent(new pki.SafeContents({ safeBags: [bag] }).toSchema().toBER()));
  const content = new pki.AuthenticatedSafe({ safeContents }).toSchema().toBER();
  const salt = randomBytes(16);
  const mac = new pki.DigestInfo({
    digestAlgorithm: new pki.AlgorithmIdentifier({ algorithmId: pki.id_sha256, algorithmParams: new Null() }),
    digest: octets(macOf(content, passphrase, 'sha256', salt, ITERATIONS)),
  });
  const macData = new pki.MacData({ mac, macSalt: octets(salt), iterations: ITERATIONS });
  return encode(new pki.PFX({ version: 3, authSafe: plainContent(content), macData }));
}

function wrongPassphrase(): EvenhandError {
  return new EvenhandError(
    'wrong-passphrase',
    'The passphrase does not open this identity. Check it and try again. If it is certainly right, the file is damaged; ' +
      'if it is lost, make a new identity.',
    { setting: 'passphrase' },
  );
}

function octetsOf({ content }: pki.ContentInfo): ArrayBuffer {
  if (!(content instanceof OctetString)) throw new Error('The content is not plain data.');
  return content.getValue();
}

function openContainer(bytes: Uint8Array): { content: ArrayBuffer; safes: Safe[]; macData?: pki.MacData } {
  try {
    const { authSafe, macData } = pki.PFX.fromBER(new Uint8Array(bytes));
    const content = octetsOf(authSafe);
    const safes = pki.AuthenticatedSafe.fromBER(content).safeContents.map((info) =>
      info.contentType === pki.id_ContentType_EncryptedData
        ? new pki.EncryptedData({ schema: info.content })
        : octetsOf(info),
    );
    return { content, safes, macData };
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

function isLegacy(safe: Safe): boolean {
  return (
    safe instanceof pki.EncryptedData &&
    safe.encryptedContentInfo.contentEncryptionAlgorithm.algorithmId !== OID.pbes2
  );
}

async function decrypt(bytes: Uint8Array, safes: readonly Safe[], passphrase: string): Promise<Contents> {
  const password = new TextEncoder().encode(passphrase).buffer;
  const keys: KeyObject[] = [];
  let certificates: Uint8Array[] = [];
  for (const safe of safes.filter((each) => !isLegacy(each))) {
    const plain = safe instanceof pki.EncryptedData ? await safe.decrypt({ password }) : safe;
    for (const { bagValue } of pki.SafeContents.fromBER(plain).safeBags) {
      if (bagValue instanceof pki.PrivateKeyInfo || bagValue instanceof pki.PKCS8ShroudedKeyBag)
        keys.push(createPrivateKey({ key: encode(bagValue), format: 'der', type: 'pkcs8', passphrase }));
      else if (bagValue instanceof pki.CertBag && bagValue.parsedValue instanceof pki.Certificate)
        certificates.push(encode(bagValue.parsedValue));
    }
  }
  if (safes.some(isLegacy)) {
    // Older tools encrypt the certificates with RC2, which Node no longer has and @libpdf/core carries itself.
    const { P12Signer } = await import('@libpdf/core');
    const { certificate, certificateChain } = await P12Signer.create(bytes, passphrase);
    certificates = [certificate, ...certificateChain];
  }
  return { keys, certificates: certificates.map((der) => new X509Certificate(der)) };
}

export async function readPkcs12(bytes: Uint8Array, passphrase: string): Promise<Contents> {
  const { content, safes, macData } = openContainer(bytes);
  const digest = macData && MAC_DIGESTS[macData.mac.digestAlgorithm.algorithmId];
  if (digest) {
    const { iterations = 1, macSalt, mac } = macData;
    if (iterations > MOST_ITERATIONS) throw wrongPassphrase();
    const expected = macOf(content, passphrase, digest, macSalt.valueBlock.valueHexView, iterations);
    if (!expected.equals(mac.digest.valueBlock.valueHexView)) throw wrongPassphrase();
  }
  return decrypt(bytes, safes, passphrase).catch(() => {
    // Without a MAC of a kind known here, only decrypting tests the passphrase.
    if (!digest) throw wrongPassphrase();
    throw new EvenhandError(
      'bad-identity',
      'The passphrase is right, but this identity uses a cipher or a kind of key that Evenhand cannot read. ' +
        'Export it again with AES-256 and SHA-256, as OpenSSL 3 does by default.',
    );
  });
}
