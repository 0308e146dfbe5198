import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EvenhandError } from '../../../shared/errors';
import { readCostMatrix } from '../../../src-main/importing/cost-matrix';
import { csvRows } from '../../../src-main/importing/formats/csv';
import { previewFile } from '../../../src-main/importing/preview';
import { readReturnedLabels } from '../../../src-main/importing/returned-labels';
import { listUnusable } from '../../../src-main/importing/map-cases';
import { AUTOMATIC, binarySettings, fileOf, mapBinary, readFile, sourceOf } from '../../support/tables';
import { sheetOf, workbookOf, workbookParts, zipOf } from '../../support/workbooks';

const SETTINGS = { seed: 5, numRuns: Number(process.env.EVENHAND_PROPERTY_RUNS ?? 60) };
const CSV = 'id,outcome,a,b\na,1,"0,5",2\nb,0,3,0\n';
const WORKBOOK = {
  sheets: {
    Cases: sheetOf([
      ['id', 'outcome'],
      [1, '<c r="B2" t="s" s="0"><v>0</v></c>'],
      [2, 0],
    ]),
  },
  strings: '<si><t>yes</t></si>',
};
const parquet = (codec: string) =>
  readFileSync(new URL(`../../fixtures/parquet/${codec}.parquet`, import.meta.url));

/** A few bytes changed, and perhaps the end cut off. */
function damaged(original: string | Buffer) {
  const place = fc.nat(Buffer.byteLength(original) - 1);
  const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 });
  return fc
    .noBias(
      fc.tuple(
        changes,
        fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: place }),
      ),
    )
    .map(([edits, end]) => {
      const bytes = Buffer.from(original);
      for (const [at, byte] of edits) bytes[at] = byte;
      return bytes.subarray(0, end);
    });
}

const textOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));

/** A refusal must be one of ours; a slip in our own code, reported as a damaged file, is not one. */
function named(error: unknown, fromLibrary: boolean) {
  expect(error).toBeInstanceOf(EvenhandError);
  if (!fromLibrary) expect(String(error)).not.toContain('damaged or incomplete');
}

describe('any bytes give rows or a named error', () => {
  const parts = workbookParts(WORKBOOK);
  const damagedPart = fc
    .constantFrom(...Object.entries(parts))
    .chain(([path, xml]) => damaged(xml).map((bytes) => zipOf({ ...parts, [path]: bytes })));

  it.each<[string, fc.Arbitrary<string | Uint8Array>, boolean]>([
    ['random bytes', fc.uint8Array({ maxLength: 300, size: 'max' }), false],
    [
      'fragments of CSV',
      textOf(
        ',',
        ',',
        ';',
        '\t',
        '"',
        '\\',
        '\n',
        '\n',
        '\r',
        ' ',
        'id',
        'outcome',
        'a',
        'b',
        '1',
        '0.5',
        'Total',
        '# ',
        'é',
      ),
      false,
    ],
    [
      'fragments of JSON',
      textOf('{"id":', '{"a":1}', '["a",1]', '[', ']', '{', '}', '"', ',', '\n', 'null', '1', '{}').map(
        (text) => `{"id":1}${text}`,
      ),
      false,
    ],
    ['damaged CSV', damaged(CSV), false],
    [
      'damaged JSON Lines',
      damaged('{"id":"a","outcome":1,"x":{"y":[1]}}\n{"id":"b","outcome":null}\n'),
      false,
    ],
    ['damaged gzip', damaged(gzipSync(CSV)), true],
    ['a damaged workbook', damaged(workbookOf(WORKBOOK)), true],
    ['damaged XML in a workbook', damagedPart, true],
    [
      'damaged Parquet',
      fc.oneof(...['none', 'snappy', 'zstd'].map((codec) => damaged(parquet(codec)))),
      true,
    ],
  ])('%s', async (_, contents, fromLibrary) => {
    const refused = (error: unknown) => named(error, fromLibrary);
    await fc.assert(
      fc.asyncProperty(contents, async (content) => {
        const file = fileOf(content);
        await readFile(file).then(({ layout: { columns }, rows }) => {
          expect(new Set(columns).size).toBe(columns.length);
          expect(columns).not.toContain('');
          expect(
            rows.every(
              (cells) => cells.length === columns.length && cells.every((cell) => typeof cell === 'string'),
            ),
          ).toBe(true);
        }, refused);
        await previewFile(file, AUTOMATIC).catch(refused);
        await readReturnedLabels(file, AUTOMATIC, binarySettings().mapping, []).catch(refused);
        await readCostMatrix(file, AUTOMATIC, ['a', 'b'], 'auto').catch(refused);
      }),
      SETTINGS,
    );
  });
});

describe('properties', () => {
  it('CSV gives back its cells and lines wherever the chunks are cut', async () => {
    const cell = fc
      .array(fc.constantFrom('a', '1', ' ', ',', '"', '\\', '\n', '\r\n', 'é'), { maxLength: 4 })
      .map((parts) => parts.join(''));
    const table = fc.array(fc.array(cell, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(
        table,
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.integer({ min: 1, max: 12 }),
        async (rows, ending, size) => {
          const records = rows.map(
            (cells) =>
              cells
                .map((text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text))
                .join(',') + ending,
          );
          const text = records.join('');
          async function* chunks() {
            for (let at = 0; at < text.length; at += size)
              yield await Promise.resolve(text.slice(at, at + size));
          }
          const read = [];
          for await (const batch of csvRows(chunks(), ',')) read.push(...batch);
          expect(read).toEqual(
            rows.map((cells, row) => ({
              cells,
              line: records
                .slice(0, row)
                .join('')
                .split(/\r\n|\n|\r/).length,
            })),
          );
        },
      ),
      { ...SETTINGS, numRuns: SETTINGS.numRuns * 10 },
    );
  });

  it('every row is counted once, and the order of rows changes no count', () => {
    const row = fc.record({
      score: fc.constantFrom('0.2', '0,7', '55%', '', 'NA', 'x'),
      group: fc.constantFrom('a', 'A ', 'b', 'B', '', 'n/a'),
      outcome: fc.constantFrom('1', 'no', ''),
      age: fc.constantFrom('17', '40', ''),
    });
    const rest = {
      attributes: [{ name: 'group', column: 'group' }],
      exclusions: [{ column: 'age', test: 'below' as const, value: '18', reason: 'Minors' }],
    };
    const mapping = { outcome: { column: 'outcome' } };
    fc.assert(
      fc.property(fc.array(row, { maxLength: 30 }), (drawn) => {
        const rows = [{ score: '1', group: 'a', outcome: '', age: '30' }, ...drawn];
        const sourceFor = (order: typeof rows) =>
          sourceOf(
            Object.fromEntries(
              (['score', 'group', 'outcome', 'age'] as const).map((key) => [
                key,
                order.map((cells) => cells[key]),
              ]),
            ),
          );
        const { summary } = mapBinary(sourceFor(rows), mapping, rest);
        const [read, ...steps] = summary.waterfall;
        const total = (counts: { rows: number }[]) => counts.reduce((sum, count) => sum + count.rows, 0);
        expect([read.rows, total(steps)]).toEqual([rows.length, rows.length]);
        expect(steps.map(({ byGroup }) => total(byGroup[0].groups))).toEqual(steps.map((step) => step.rows));
        expect(summary.analysed).toBe(
          rows.filter(({ score, age }) => /\d/.test(score) && age !== '17').length,
        );
        expect([...listUnusable(sourceFor(rows), binarySettings(mapping, rest))]).toHaveLength(
          total(steps.filter(({ kind }) => kind === 'unusable')),
        );
        expect(mapBinary(sourceFor(rows.toReversed()), mapping, rest).summary).toEqual(summary);
      }),
      SETTINGS,
    );
  });
});
