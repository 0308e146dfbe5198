import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../../../src-main/importing/limits';
import { readTable } from '../../../src-main/importing/table';
import { readReturnedLabels } from '../../../src-main/importing/returned-labels';
import {
  AUTOMATIC,
  binarySettings,
  failureOf,
  fileOf,
  mapBinary,
  readContent,
  refusalOf,
  sourceOf,
} from '../../support/tables';
import { sheetOf, workbookOf, zipOf } from '../../support/workbooks';

const PARQUET = readFileSync(new URL('../../fixtures/parquet/none.parquet', import.meta.url));
const names = (count: number) => Array.from({ length: count }, (_, index) => `c${index}`);
const rowsOf = (count: number) => `id,outcome\n${'a,1\n'.repeat(count)}`;

/** For limits that take minutes or gigabytes to reach. The limits benchmark tries the real ones. */
function lower(limit: keyof typeof LIMITS, value: number) {
  vi.spyOn(LIMITS as Record<typeof limit, number>, limit, 'get').mockReturnValue(value);
}

async function limitMessage(work: Promise<unknown>) {
  const { code, message } = await refusalOf(work);
  expect(code).toBe('limit-exceeded');
  return message;
}

afterEach(() => vi.restoreAllMocks());

describe.each<[string, (header: string[], cells: string[]) => string | Buffer]>([
  ['CSV', (header, cells) => `${header.join()}\n${cells.join()}\n`],
  ['quoted CSV', (header, cells) => `"${header.join('","')}"\n"${cells.join('","')}"\n`],
  [
    'JSON Lines',
    (header, cells) => JSON.stringify(Object.fromEntries(header.map((name, at) => [name, cells[at]]))),
  ],
  ['a workbook', (header, cells) => workbookOf({ sheets: { Cases: sheetOf([header, cells]) } })],
])('%s', (_, write) => {
  it('may have 5,000 columns and no more', async () => {
    const withColumns = (count: number) => readContent(write(names(count), new Array(count).fill('1')));
    expect((await withColumns(5000)).layout.columns).toHaveLength(5000);
    expect(await limitMessage(withColumns(5001))).toContain('5,000 columns');
  });

  it('may have a cell of a million characters and no more', async () => {
    const withCell = (length: number) => readContent(write(['id', 'note'], ['1', 'x'.repeat(length)]));
    expect((await withCell(1_000_000)).rows[0][1]).toHaveLength(1_000_000);
    expect(await limitMessage(withCell(1_000_001))).toContain('1,000,000 characters');
  });
});

describe('rows', () => {
  it('are taken up to the limit', async () => {
    lower('rows', 40_000);
    expect((await readContent(rowsOf(40_000))).rows).toHaveLength(40_000);
    expect(await limitMessage(readContent(rowsOf(40_001)))).toContain('40,000 rows');
  });

  it('are not read up to the limit when the start shows far too many', async () => {
    lower('rows', 200_000);
    let read = 0;
    await limitMessage(
      readTable(fileOf(rowsOf(1_000_000)), AUTOMATIC, ({ lines }) => (read += lines.length)),
    );
    expect(read).toBeLessThan(100_000);
  });

  it('count blank lines too, which would otherwise be read for ever', async () => {
    lower('rows', 100_000);
    expect(await limitMessage(readContent(rowsOf(1) + '\n'.repeat(1_000_000)))).toContain('100,000 rows');
  });

  it('of Parquet, and of returned labels, are limited too', async () => {
    lower('returnedLabels', 10);
    const labels = readReturnedLabels(fileOf(rowsOf(11)), AUTOMATIC, binarySettings().mapping, []);
    expect(await limitMessage(labels)).toContain('10 labels');
    lower('rows', 1);
    expect(await limitMessage(readContent(PARQUET))).toContain('1 row');
  });

  it('do not pile up in memory behind a quote that is never closed', async () => {
    expect(await limitMessage(readContent(`id,outcome\n1,"a\n${'2,b\n'.repeat(1_100_000)}`))).toContain(
      'line 2',
    );
  });
});

describe('packed files', () => {
  it.each<[string, () => Buffer]>([
    ['gzip', () => gzipSync(`id,note\n${`1,${'x'.repeat(9000)}\n`.repeat(300)}`)],
    ['zip', () => zipOf({ 'a.csv': rowsOf(500_000) })],
    ['a workbook', () => workbookOf({ sheets: { Cases: '<row/>'.repeat(500_000) } })],
  ])('refuses %s that unpacks a thousandfold', async (_, content) => {
    lower('smallUnpackedBytes', 2 ** 20);
    expect(await limitMessage(readContent(content()))).toContain('250 times its size');
  });

  it('refuses what cannot be streamed and is too large to hold', async () => {
    lower('heldBytes', 5);
    expect(await limitMessage(readContent(PARQUET))).toContain('row groups');
    expect(await limitMessage(readContent(workbookOf({ sheets: { Cases: '' } })))).toContain('Its text');
  });
});

describe('groups', () => {
  const withGroups = (count: number) => {
    const group = [...names(count), ...names(count)];
    const source = sourceOf({ score: group.map(() => 1), group });
    return mapBinary(source, {}, { attributes: [{ name: 'group', column: 'group' }] });
  };

  it('may number 500', () => {
    expect(withGroups(500).summary.attributes[0].groups).toHaveLength(500);
  });

  it.each([501, 20_000])('may not number %i', (count) => {
    expect(failureOf(() => withGroups(count))).toMatchObject({
      code: 'limit-exceeded',
      message: expect.stringContaining('looks like an identifier'),
      details: { column: 'group', setting: 'attributes' },
    });
  });
});
