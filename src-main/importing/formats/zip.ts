import { crc32 } from 'node:zlib';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import type { Progress } from '../../engines/cases';
import { unreadable } from '../file-errors';
import { checkUnpacked } from '../limits';

/** An open zip file, whose members are found by path in any case. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  static async open(file: string): Promise<Archive> {
    const zip = await openPromise(file, { lazyEntries: true, autoClose: false });
    try {
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      return new Archive(zip, entries);
    } catch (error) {
      zip.close();
      throw error;
    }
  }

  /** Without folders, and without what macOS adds. */
  paths(): string[] {
    const all = Array.from(this.entries.values(), ({ fileName }) => fileName);
    return all.filter((path) => !/\/$|^__MACOSX\/|\.DS_Store$/.test(path));
  }

  get bytes(): number {
    return this.zip.fileSize;
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  /** yauzl holds a member to the size that it declares, so the size can be judged before anything is unpacked. */
  sizeOf(path: string): number {
    return this.entry(path).uncompressedSize;
  }

  async *chunks(path: string, onProgress?: Progress): AsyncGenerator<Buffer> {
    const entry = this.entry(path);
    if (entry.isEncrypted()) throw unreadable('It is protected by a password. Import a copy that has none.');
    checkUnpacked(entry.uncompressedSize, entry.compressedSize);
    let read = 0;
    let checksum = 0;
    for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      read += chunk.length;
      yield chunk;
      onProgress?.(read / entry.uncompressedSize);
    }
    if (checksum !== entry.crc32) throw new Error(`${path} fails its checksum`);
  }

  close(): void {
    this.zip.close();
  }

  private entry(path: string): Entry {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`${path} is missing`);
    return entry;
  }
}
