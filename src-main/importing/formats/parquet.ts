import { isUtf8 } from 'node:buffer';
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type AsyncBuffer,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { compressors, decompressLz4Raw } from 'hyparquet-compressors';
import { checkCell, checkColumns, checkHeld, checkRows, checkUnpacked, unpackingMeter } from '../limits';
import { dateText } from '../values/dates';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';

const BATCH_CELLS = 20_000;
const PART_CELLS = 500_000;
/** Each part reads its row group's bytes again. */
const MOST_PARTS = 64;
const PREVIEWED_ROWS = 5000;
/** About what one decoded value takes, however well it was packed. */
const BYTES_PER_VALUE = 40;
const UTF8 = new TextDecoder();
const TIME_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const COMPRESSORS = {
  ...compressors,
  // The package's LZ4 fails on an empty page, which a column with no values has.
  LZ4_RAW: (input: Uint8Array, length: number) =>
    length === 0 ? new Uint8Array() : decompressLz4Raw(input, length),
};

/** A column of the table: a field of the file, or one nested in it. */
interface Field {
  path: string[];
  write: (value: unknown) => string;
}

/** One part of a row group is held at a time. A row's "line" is its number, from 1. */
export async function parquetGrid({ file, startOnly, onProgress }: GridRequest): Promise<Grid> {
  const buffer = withinBounds(await asyncBufferFromFile(file));
  const metadata = await parquetMetadataAsync(buffer, { geoparquet: false });
  const total = Number(metadata.num_rows);
  checkRows(total);
  checkColumns(metadata.schema.length - 1);
  const roots = parquetSchema(metadata).children;
  const fields = roots.flatMap(fieldsOf);
  if (fields.length === 0) throw new Error('it has no columns');
  // hyparquet passes over the pages of a plain column, but always decodes the whole of a nested one.
  const isFlat = roots.every(
    ({ children, element }) => children.length === 0 && element.repetition_type !== 'REPEATED',
  );
  const partsOf = (rows: number): number =>
    isFlat ? Math.min(MOST_PARTS, Math.ceil((rows * fields.length) / PART_CELLS)) : 1;
  let unpacked = 0;
  for (const { total_byte_size: bytes, num_rows: rows, columns } of metadata.row_groups) {
    const decoded = (Number(rows) * columns.length * BYTES_PER_VALUE) / (partsOf(Number(rows)) || 1);
    checkHeld(Math.max(Number(bytes), decoded), 'One of its row groups');
    unpacked += Number(bytes);
  }
  checkUnpacked(unpacked, buffer.byteLength);

  const scan = await parquetScan({
    file: buffer,
    metadata,
    compressors: COMPRESSORS,
    utf8: false,
    parsers: { stringFromBytes: (bytes?: Uint8Array) => bytes && bytesText(bytes) },
  });
  const meter = unpackingMeter(buffer.byteLength);

  function* parts(): Generator<{ rowStart: number; rowEnd: number }> {
    for (const { rowStart: first, rowEnd: end } of scan.ranges) {
      const size = startOnly ? PREVIEWED_ROWS : Math.ceil((end - first) / partsOf(end - first));
      for (let rowStart = first; rowStart < end; rowStart += size)
        yield { rowStart, rowEnd: Math.min(end, rowStart + size) };
    }
  }

  async function* batches(): AsyncGenerator<GridRow[]> {
    const batchRows = Math.ceil(BATCH_CELLS / fields.length);
    for (const { rowStart, rowEnd } of parts()) {
      const decoded = new Map<string, ArrayLike<unknown>>();
      for (const { element } of roots) {
        const values = await scan.readColumn({ column: element.name, rowStart, rowEnd });
        if (values.length !== rowEnd - rowStart) throw new Error(`the column ${element.name} is cut short`);
        decoded.set(element.name, values);
      }
      const columns = fields.map(({ path }) => decoded.get(path[0]) ?? []);
      for (let start = rowStart; start < rowEnd; start += batchRows) {
        yield Array.from({ length: Math.min(batchRows, rowEnd - start) }, (_, offset) => {
          const line = start + offset + 1;
          const cells = fields.map((field, at) => cellOf(field, columns[at][line - 1 - rowStart], line));
          for (const cell of cells) meter(cell.length);
          return { line, cells };
        });
        onProgress?.(start / total);
      }
    }
  }
  const layout = { ...blankLayout('parquet'), columns: fields.map(({ path }) => path.join('.')) };
  return { layout, batches: batches() };
}

/**
 * hyparquet fetches ranges that it may never await, so a failed read of a damaged file's range would end the process.
 * Such a range reads as empty, and fails where it is decoded.
 */
function withinBounds(buffer: AsyncBuffer): AsyncBuffer {
  const { byteLength } = buffer;
  return {
    byteLength,
    slice: (start, end = byteLength) =>
      Number.isInteger(start + end) && start >= 0 && start < Math.min(end, byteLength)
        ? buffer.slice(start, Math.min(end, byteLength))
        : new ArrayBuffer(0),
  };
}

function cellOf({ path, write }: Field, root: unknown, line: number): string {
  let value = root;
  for (let depth = 1; depth < path.length; depth++)
    value = (value as Record<string, unknown> | null | undefined)?.[path[depth]];
  const text = value === null || value === undefined ? '' : write(value);
  checkCell(text.length, line);
  return text;
}

function fieldsOf({ element, children, path }: SchemaTree): Field[] {
  const isStruct =
    children.length > 0 &&
    !element.converted_type &&
    !element.logical_type &&
    element.repetition_type !== 'REPEATED';
  return isStruct ? children.flatMap(fieldsOf) : [{ path, write: writerFor(element) }];
}

function writerFor(element: SchemaElement): (value: unknown) => string {
  if (element.repetition_type === 'REPEATED') return anyText;
  if (element.type === 'FLOAT') return (value) => singleText(Number(value));
  const { logical_type: logical } = element;
  const unit = logical?.type === 'TIME' ? logical.unit : /^TIME_(.+)/.exec(element.converted_type ?? '')?.[1];
  if (unit) return (value) => timeText(value, TIME_DIGITS[unit as keyof typeof TIME_DIGITS]);
  if (element.converted_type !== 'DECIMAL' && logical?.type !== 'DECIMAL') return anyText;
  const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
  // hyparquet would round a decimal to a double, and with it an identifier of 20 digits; unmarked, it comes as stored.
  delete element.converted_type;
  return (value) => decimalText(value, scale);
}

/** The shortest decimal with the same single-precision value, so that a stored 0.1 is not above a threshold of 0.1. */
function singleText(value: number): string {
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(Number(value.toPrecision(9)));
}

function decimalText(stored: unknown, scale: number): string {
  const units =
    stored instanceof Uint8Array
      ? BigInt.asIntN(stored.length * 8, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(String(stored));
  if (scale <= 0) return String(units);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`.replace(/\.?0*$/, '');
}

/** A time of day is stored as a count of fractions of a second since midnight. */
function timeText(stored: unknown, digits: number): string {
  const [seconds, fraction] = decimalText(stored, digits).split('.');
  return new Date(Number(seconds) * 1000).toISOString().slice(11, 19) + (fraction ? `.${fraction}` : '');
}

/** Decoding bytes that are no text would turn different values into the same replacement characters. */
function bytesText(bytes: Uint8Array): string {
  return isUtf8(bytes) ? UTF8.decode(bytes) : `0x${Buffer.from(bytes).toString('hex')}`;
}

function anyText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean')
    return String(value);
  if (value instanceof Date) return dateText(value);
  if (value instanceof Uint8Array) return bytesText(value);
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'bigint' || part instanceof Uint8Array ? anyText(part) : part,
  );
}
