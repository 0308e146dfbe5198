import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { mapBinary, readContent, refusalOf } from '../../../support/tables';

const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/parquet/${name}.parquet`, import.meta.url));

describe('Parquet written by pyarrow', () => {
  it.each(['none', 'snappy', 'gzip', 'zstd', 'brotli', 'lz4'])(
    'keeps every digit, packed with %s',
    async (codec) => {
      const { layout, blocks, lines } = await readContent(fixture(codec));
      expect([layout.format, lines]).toEqual(['parquet', [1, 2, 3]]);
      expect(Object.fromEntries(layout.columns.map((name, at) => [name, blocks[0].cells[at]]))).toEqual({
        id: ['12345678901234567890', '12345678901234567891', '-7'],
        count: ['9007199254740993', '', '0'],
        score: ['0.1', '0.7', ''],
        rate: ['0.25', '-0.005', '100'],
        group: ['Łódź', 'b', ''],
        outcome: ['true', 'false', ''],
        day: ['2024-02-29', '', '1969-12-31'],
        at: ['2024-01-02 03:04:05', '', ''],
        'applicant.sex': ['F', '', ''],
        'applicant.age': ['62', '30', ''],
        tags: ['["x","y"]', '[]', ''],
      });
    },
  );

  it('puts a single-precision 0.7 on a threshold of 0.7, not below it', async () => {
    const { source } = await readContent(fixture('snappy'));
    const { summary } = mapBinary(source, {
      score: { column: 'score', scale: 'probability', threshold: 0.7 },
    });
    expect(summary.binary).toMatchObject({ predictedPositive: 1, onThreshold: 1 });
  });

  it('reads a large row group in parts, with each cell in its own row', async () => {
    const { rows } = await readContent(fixture('one-large-group'));
    const expected = (row: number) => `${row},${row % 7 === 0 ? '' : row},g${row % 3},${row % 2 === 0}`;
    expect([rows.length, rows.findIndex((cells, row) => cells.join() !== expected(row))]).toEqual([
      130_000, -1,
    ]);
  });

  it('gives a time of day as one, and keeps apart bytes that are no text', async () => {
    expect((await readContent(fixture('times-and-bytes'))).rows).toEqual([
      ['09:30:00', '23:59:59.000001', '0xff01', 'Łódź'],
      ['00:00:00.25', '00:00:00', '0xfe01', 'b'],
    ]);
  });

  it('counts a shared value once for each of its rows against the unpacking limit', async () => {
    expect((await refusalOf(readContent(fixture('one-shared-value')))).message).toContain('It unpacks to');
  });

  it('refuses a file that is cut short', async () => {
    expect((await refusalOf(readContent(fixture('none').subarray(0, 900)))).message).toContain(
      'damaged or incomplete',
    );
  });
});
