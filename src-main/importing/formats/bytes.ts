import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Progress } from '../../engines/cases';
import { unreadable } from '../file-errors';
import { checkUnpacked } from '../limits';

const CHUNK_BYTES = 64 * 1024;
const SIGNATURE_BYTES = 16;

export interface FileStart {
  size: number;
  /** The first bytes, one character each. */
  signature: string;
}

export async function inspectFile(file: string): Promise<FileStart> {
  const status = await stat(file);
  if (status.isDirectory()) throw unreadable('It is a folder. Choose a file inside it.');
  if (!status.isFile()) throw unreadable('It is a pipe or a device. Save the data to a file first.');
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(SIGNATURE_BYTES), 0, SIGNATURE_BYTES, 0);
    return { size: status.size, signature: buffer.toString('latin1', 0, bytesRead) };
  } finally {
    await handle.close();
  }
}

export function fileChunks(file: string): Readable & AsyncIterable<Buffer> {
  return createReadStream(file, { highWaterMark: CHUNK_BYTES });
}

export async function* plainChunks(file: string, size: number, onProgress: Progress): AsyncGenerator<Buffer> {
  let read = 0;
  for await (const chunk of fileChunks(file) as AsyncIterable<Buffer>) {
    yield chunk;
    read += chunk.length;
    onProgress(read / size);
  }
}

export async function* gunzippedChunks(
  file: string,
  size: number,
  onProgress: Progress,
): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // A fault in either stream destroys the last one, and so reaches the loop below.
  pipeline(fileChunks(file), gunzip, () => undefined);
  let unpacked = 0;
  for await (const chunk of gunzip as AsyncIterable<Buffer>) {
    unpacked += chunk.length;
    checkUnpacked(unpacked, gunzip.bytesWritten);
    yield chunk;
    onProgress(gunzip.bytesWritten / size);
  }
}
