import { createHmac, hash } from 'node:crypto';
import { OID } from './der';

export interface MacDigest {
  name: string;
  blockBytes: number;
}

export const SHA_256: MacDigest = { name: 'sha256', blockBytes: 64 };

export const MAC_DIGESTS: Partial<Record<string, MacDigest>> = {
  '1.3.14.3.2.26': { name: 'sha1', blockBytes: 64 },
  '2.16.840.1.101.3.4.2.4': { name: 'sha224', blockBytes: 64 },
  [OID.sha256]: SHA_256,
  '2.16.840.1.101.3.4.2.2': { name: 'sha384', blockBytes: 128 },
  '2.16.840.1.101.3.4.2.3': { name: 'sha512', blockBytes: 128 },
};

const MAC_KEY_PURPOSE = 3;

/**
 * The integrity code of a PKCS#12 file (RFC 7292, appendix B; the key is one digest long, so one round makes it).
 * pkijs has this too, but awaits WebCrypto once for each iteration, which is too slow for a safe count.
 */
export function pkcs12Mac(
  content: Uint8Array,
  passphrase: string,
  { digest, salt, iterations }: { digest: MacDigest; salt: Uint8Array; iterations: number },
): Buffer {
  const wholeBlocks = (bytes: Uint8Array): Buffer =>
    bytes.length === 0
      ? Buffer.alloc(0)
      : Buffer.alloc(Math.ceil(bytes.length / digest.blockBytes) * digest.blockBytes, bytes);
  const seed = Buffer.concat([
    Buffer.alloc(digest.blockBytes, MAC_KEY_PURPOSE),
    wholeBlocks(salt),
    wholeBlocks(Buffer.from(`${passphrase}\0`, 'utf16le').swap16()),
  ]);
  const key = hash(digest.name, seed, 'buffer');
  // Going through a string is much quicker than having a Buffer allocated for each iteration.
  for (let done = 1; done < iterations; done++) key.write(hash(digest.name, key, 'binary'), 'binary');
  return createHmac(digest.name, key).update(content).digest();
}
