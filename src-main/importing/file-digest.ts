import { createHash } from 'node:crypto';
import { explainReading } from './file-errors';
import { fileChunks, inspectFile } from './formats/bytes';

export async function fileDigest(file: string): Promise<{ sha256: string; bytes: number }> {
  const hash = createHash('sha256');
  let bytes = 0;
  try {
    await inspectFile(file);
    for await (const chunk of fileChunks(file)) {
      hash.update(chunk);
      bytes += chunk.length;
    }
  } catch (error) {
    throw explainReading(error, file);
  }
  return { sha256: hash.digest('hex'), bytes };
}
