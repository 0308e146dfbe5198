import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import type { Progress } from '../../engines/cases';
import { explainReading, unreadable } from '../file-errors';
import { checkUnpacked } from '../limits';

const CHUNK_BYTES = 64 * 1024;

/** `signature` is the first bytes, one character each. */
export async function inspectFile(file: string): Promise<{ size: number; signature: string }> {
  const status = await stat(file);
  if (status.isDirectory()) throw unreadable('It is a folder. Choose a file inside it.');
  if (!status.isFile()) throw unreadable('It is a pipe or a device. Save the data to a file first.');
  const start = await buffer(createReadStream(file, { end: 15 }));
  return { size: status.size, signature: start.toString('latin1') };
}

export async function* fileChunks(
  file: string,
  size: number,
  gzip: boolean,
  onProgress?: Progress,
): AsyncGenerator<Buffer> {
  const stored = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  // A fault in either stream destroys the last one, and so reaches the loop below.
  const gunzip = gzip ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined) : null;
  let unpacked = 0;
  for await (const chunk of (gunzip ?? stored) as AsyncIterable<Buffer>) {
    unpacked += chunk.length;
    if (gunzip) checkUnpacked(unpacked, gunzip.bytesWritten);
    yield chunk;
    onProgress?.((gunzip?.bytesWritten ?? unpacked) / size);
  }
}

export async function fileDigest(file: string): Promise<{ sha256: string; bytes: number }> {
  try {
    await inspectFile(file);
    const [hash, stream] = [
      createHash('sha256'),
      createReadStream(file, { highWaterMark: 16 * CHUNK_BYTES }),
    ];
    for await (const chunk of stream) hash.update(chunk);
    return { sha256: hash.digest('hex'), bytes: stream.bytesRead };
  } catch (error) {
    throw explainReading(error, file);
  }
}
