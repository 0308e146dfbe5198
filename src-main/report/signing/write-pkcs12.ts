import {
  createCipheriv,
  hash,
  pbkdf2Sync,
  randomBytes,
  type KeyObject,
  type X509Certificate,
} from 'node:crypto';
import * as asn1 from 'asn1js';
import { encode, integer, octets, oid, OID, sequence, set, tagged, type Value } from './der';
import { pkcs12Mac, SHA_256 } from './pkcs12-mac';

/** For the integrity code as well as the key: a guessed passphrase can be tested against whichever is cheaper. */
const ITERATIONS = 250_000;

/** PBES2: PBKDF2 with HMAC-SHA-256, then AES-256-CBC. Node's own export is fixed at 2,048 iterations. */
function encryptedKey(key: KeyObject, passphrase: string): Value {
  const salt = randomBytes(16);
  const iv = randomBytes(16);
  const cipher = createCipheriv('aes-256-cbc', pbkdf2Sync(passphrase, salt, ITERATIONS, 32, 'sha256'), iv);
  const encrypted = Buffer.concat([
    cipher.update(key.export({ type: 'pkcs8', format: 'der' })),
    cipher.final(),
  ]);
  const derivation = sequence(
    oid(OID.pbkdf2),
    sequence(octets(salt), integer(ITERATIONS), sequence(oid(OID.hmacWithSha256), new asn1.Null())),
  );
  const encryption = sequence(oid(OID.aes256Cbc), octets(iv));
  return sequence(sequence(oid(OID.pbes2), sequence(derivation, encryption)), octets(encrypted));
}

function dataContent(bytes: Uint8Array): Value {
  return sequence(oid(OID.data), tagged(0, octets(bytes)));
}

/** RFC 7292. Only the key is encrypted: the certificate is public, and travels in every report. */
export function writePkcs12(key: KeyObject, certificate: X509Certificate, passphrase: string): Uint8Array {
  // Windows and Java pair a key with its certificate by this attribute.
  const pairing = set(sequence(oid(OID.localKeyId), set(octets(hash('sha1', certificate.raw, 'buffer')))));
  const safe = (bagType: string, bag: Value): Value =>
    dataContent(encode(sequence(sequence(oid(bagType), tagged(0, bag), pairing))));
  const content = encode(
    sequence(
      safe(OID.certificateBag, sequence(oid(OID.x509Certificate), tagged(0, octets(certificate.raw)))),
      safe(OID.shroudedKeyBag, encryptedKey(key, passphrase)),
    ),
  );
  const salt = randomBytes(16);
  const mac = pkcs12Mac(content, passphrase, { digest: SHA_256, salt, iterations: ITERATIONS });
  const macData = sequence(
    sequence(sequence(oid(OID.sha256), new asn1.Null()), octets(mac)),
    octets(salt),
    integer(ITERATIONS),
  );
  return encode(sequence(integer(3), dataContent(content), macData));
}
