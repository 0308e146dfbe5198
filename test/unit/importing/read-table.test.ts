import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fileDigest } from '../../../src-main/importing/formats/bytes';
import { readTable } from '../../../src-main/importing/table';
import { AUTOMATIC, fileOf, readContent, readFile, refusalOf } from '../../support/tables';
import { zipOf } from '../../support/workbooks';

const HEADER = 'id,group,score,outcome\n';
const BODY = '1,Zoë,0.25,1\n2,b,0.5,0\n3,€’,0.75,\n4,b,1,1\n';
const CLEAN = HEADER + BODY;
const COLUMNS = ['id', 'group', 'score', 'outcome'];
const ROWS = BODY.trim()
  .split('\n')
  .map((line) => line.split(','));

const windows1252 = (text: string) =>
  Buffer.from(text.replaceAll('€', '\x80').replaceAll('’', '\x92'), 'latin1');
const manyRows = (count: number) => Array.from({ length: count }, (_, row) => `${row},a,0.5,1\n`).join('');

describe('forms of the same table', () => {
  it.each<[string, string | Buffer]>([
    ['clean', CLEAN],
    ['no final line break', CLEAN.trim()],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['CR CR LF', CLEAN.replaceAll('\n', '\r\r\n')],
    ['mixed line endings', CLEAN.replace('\n', '\r\n').replace('0\n', '0\r')],
    ['UTF-8 with a BOM', `\uFEFF${CLEAN}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['UTF-16LE with no BOM', Buffer.from(CLEAN, 'utf16le')],
    ['UTF-16BE with no BOM', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['Windows-1252', windows1252(CLEAN)],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['semicolons', CLEAN.replaceAll(',', ';')],
    ['pipes', CLEAN.replaceAll(',', '|')],
    ['spaces', CLEAN.replaceAll(',', ' ')],
    ['a line that names the separator', `sep=~\n${CLEAN.replaceAll(',', '~')}`],
    ['gzip', gzipSync(CLEAN)],
    ['gzip in two members', Buffer.concat([gzipSync(HEADER), gzipSync(BODY)])],
    ['gzip of UTF-16 with tabs', gzipSync(Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le'))],
    ['zip', zipOf({ 'a/cases.csv': CLEAN, '__MACOSX/a/._cases.csv': 'x' })],
    ['every cell quoted', CLEAN.replace(/[^,\n]+/g, '"$&"')],
    ['spaces around quotes', CLEAN.replace(/[^,\n]+/g, ' "$&" ')],
    ['padded headers', ` id , group\u00A0,score,outcome \n${BODY}`],
    ['a separator at the end of each line', CLEAN.replaceAll('\n', ',\n')],
    ['a separator at the end of each row', HEADER + BODY.replaceAll('\n', ',\n')],
    ['empty cells left off the end', CLEAN.replace(',\n', '\n')],
    ['titles', `Loans, first quarter\nExported:,2024-04-01\n\n${CLEAN}`],
    ['titles padded by a spreadsheet', `Loans,,,\n,,,\n${CLEAN}`],
    ['titles with commas above semicolons', `Loans, all\nA, B\n${CLEAN.replaceAll(',', ';')}`],
    ['comments', `# one, two, three, four\n${CLEAN}# end\n`],
    ['a sparse header above', `Applicant,,Model,\n${CLEAN}`],
    ['a full header above', `Case number,Protected group,Risk score,Did they default?\n${CLEAN}`],
    ['headers merged across two rows', `id,Applicant,Model,\n,group,score,outcome\n${BODY}`],
    ['blank rows', `\n\n${CLEAN.replace('0\n', '0\n\n,,,\n  \n')}\n\n`],
    ['a totals row', `${CLEAN}Total,,2.5,2\n`],
    [
      'totals and notes',
      `${CLEAN}\nGrand Total,4,2.5,2\nSource: the lender's system,,,\n(4 rows affected)\n`,
    ],
    ['a subtotal', CLEAN.replace('0\n', '0\nSubtotal,,0.75,1\n')],
    ['a repeated header', CLEAN.replace('0\n', `0\n${HEADER}`)],
    ['a rule under the header', `${HEADER}--,-----,-----,-------\n${BODY}`],
    ['a row of units', `${HEADER},,%,-\n${BODY}`],
    ['a full row of units', `${HEADER}(no.),(text),[share],(0 or 1)\n${BODY}`],
    ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['a DOS end mark', `${CLEAN}\x1a`],
  ])('%s', async (_, content) => {
    const { layout, rows, faults } = await readContent(content);
    expect({ columns: layout.columns, rows, faults }).toEqual({ columns: COLUMNS, rows: ROWS, faults: [] });
  });

  it('says how the file was read and what was set aside', async () => {
    const { layout, lines } = await readContent(
      gzipSync(windows1252(`Loans\n\n${CLEAN}Total,,2.5,2\n`.replaceAll(',', ';'))),
    );
    expect(layout).toMatchObject({
      format: 'csv',
      gzip: true,
      options: { separator: ';', encoding: 'windows-1252', headerLine: 3, sheet: null },
      notes: ['Set aside 1 row above the header on line 3.', 'Set aside 1 totals row, on line 8.'],
    });
    expect(lines).toEqual([4, 5, 6, 7]);
  });
});

describe('headers', () => {
  it('tells repeated and empty ones apart, whatever names are taken', async () => {
    const { layout } = await readContent(',a,a,a (2),Column 1,a\n1,2,3,4,5,6\n');
    expect(layout.columns).toEqual(['Column 1 (2)', 'a', 'a (3)', 'a (2)', 'Column 1', 'a (4)']);
  });

  it("makes room for R's row names", async () => {
    const { layout, rows } = await readContent('"group","score"\n"1","a",0.5\n"2","b",0.25\n');
    expect(layout.columns).toEqual(['Column 1', 'group', 'score']);
    expect(rows[1]).toEqual(['2', 'b', '0.25']);
  });

  it('does not take a first row with words for numbers as the header', async () => {
    expect((await readContent('group,score\na,withdrawn\nb,0.5\na,0.25\n')).rows).toHaveLength(3);
    expect((await readContent('id,group,score\nA1,x,withdrawn\nA2,y,0.5\nA3,z,0.2\n')).rows).toHaveLength(3);
  });

  it("takes NumPy's comment as the header", async () => {
    const { layout, rows } = await readContent('# score,outcome\n0.5,1\n0.25,0\n');
    expect([layout.columns, rows.length]).toEqual([['# score', 'outcome'], 2]);
  });

  it('accepts numbers as headers, and tables of text alone', async () => {
    expect((await readContent('name,2023,2024\na,1,2\nb,3,4\n')).layout.columns).toEqual([
      'name',
      '2023',
      '2024',
    ]);
    expect((await readContent('Title\ngroup,band\na,Low\nb,High\n')).layout.columns).toEqual([
      'group',
      'band',
    ]);
  });

  it('obeys a chosen header line and separator', async () => {
    const { layout, rows } = await readContent('a;b,c\nx;y,z\n1;2,3\n', { headerLine: 1, separator: ',' });
    expect(layout.columns).toEqual(['a;b', 'c']);
    expect(rows).toHaveLength(2);
    expect((await refusalOf(readContent(CLEAN, { headerLine: 9 }))).details.setting).toBe('headerLine');
  });
});

describe('rows', () => {
  it('marks rows whose cells have shifted, and keeps them', async () => {
    const { rows, faults } = await readContent(`${CLEAN}5,Smith, Jr,0.5,1\n6,0.5,1\n7,a,0.5,1\n`);
    expect(rows).toHaveLength(7);
    expect(faults).toEqual([
      { row: 4, cause: 'More cells than the header' },
      { row: 5, cause: 'Fewer cells than the header' },
    ]);
  });

  it('keeps cases that only resemble totals or notes', async () => {
    const { rows } = await readContent(
      'band,score,outcome\nLow,0.1,0\nTotal Bank,0.2,1\nLow,0.1,0\nAverage,0.5,1\n',
    );
    expect(rows).toHaveLength(4);
    expect((await readContent('group,score\na,0.5\nNative American,\n')).rows).toHaveLength(2);
  });

  it('keeps a blank inside a single column', async () => {
    expect((await readContent('score\n1\n\n0\n\n')).rows).toEqual([['1'], [''], ['0']]);
    expect((await readContent('score\n1\n0\n""\n')).rows).toEqual([['1'], ['0'], ['']]);
  });

  it('counts the lines inside quoted cells', async () => {
    expect((await readContent('id,note\r\n1,"a\r\nb\nc"\r\n\r\n2,d\r\n')).lines).toEqual([2, 6]);
  });

  it('reads bare and backslashed quotes', async () => {
    expect((await readContent('id,height\n1,5\'11"\n2,"6, tall"\n')).rows).toEqual([
      ['1', '5\'11"'],
      ['2', '6, tall'],
    ]);
    expect((await readContent('id,note\n1,"say \\"no\\", twice"\n')).rows).toEqual([
      ['1', 'say "no", twice'],
    ]);
  });

  it.each([
    ['never closed', `${CLEAN}5,"b,0.5,1\n6,b,0.5,1\n`],
    ['closed by a later cell', `${CLEAN}5,"b,0.5,1\n6,"b",0.5,1\n7,b,0.5,1\n`],
  ])('stops at a quote that is %s, and names its line', async (_, content) => {
    expect(await refusalOf(readContent(content))).toMatchObject({
      code: 'unreadable-file',
      details: { line: 6 },
    });
  });

  it('tells decimal commas from separators', async () => {
    expect((await readContent('a;b\n0,5;1,25\n0,75;2,5\n')).rows[0]).toEqual(['0,5', '1,25']);
    expect((await readContent('score\n0,5\n0,75\n')).rows).toEqual([['0,5'], ['0,75']]);
    expect((await readContent('id,tags\n1,a;b;c\n2,d;e;f\n')).rows[0]).toEqual(['1', 'a;b;c']);
  });
});

describe('streaming', () => {
  it('hands over blocks in order, with rising progress', async () => {
    const shares: number[] = [];
    const sizes: number[] = [];
    await readTable(
      fileOf(HEADER + manyRows(20_000)),
      AUTOMATIC,
      ({ lines }) => sizes.push(lines.length),
      (share) => shares.push(share),
    );
    expect([sizes[0], sizes.reduce((sum, size) => sum + size)]).toEqual([4096, 20_000]);
    expect(Math.max(...sizes)).toBeLessThan(10_000);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(new Set(shares).size).toBeGreaterThan(2);
    expect(shares.at(-1)).toBe(1);
  });

  it("lets the caller's own error through", async () => {
    const full = new Error('disk full');
    const reading = readTable(fileOf(CLEAN), AUTOMATIC, () => {
      throw full;
    });
    await expect(reading).rejects.toBe(full);
  });

  it('finds Windows-1252 from a single late character', async () => {
    const { rows, layout } = await readContent(windows1252(`${HEADER}${manyRows(20_000)}9,é,0.5,1`));
    expect([rows.at(-1)?.[1], layout.options.encoding]).toEqual(['é', 'windows-1252']);
  });

  it('reads a character that is split between chunks', async () => {
    const { rows } = await readContent(`id,note\n1,${'x'.repeat(65_536 - 11)}é\n`);
    expect(rows[0][1].slice(-2)).toBe('xé');
  });

  it('asks about mixed encodings, and then obeys', async () => {
    const mixed = Buffer.concat([Buffer.from(CLEAN), windows1252(BODY)]);
    expect(await refusalOf(readContent(mixed))).toMatchObject({
      code: 'ambiguous-file',
      details: { setting: 'encoding' },
    });
    expect((await readContent(mixed, { encoding: 'utf-8' })).layout.notes.join()).toContain(
      'not valid UTF-8',
    );
  });

  it('digests the bytes as they are on disk', async () => {
    const bytes = gzipSync(CLEAN);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    expect(await fileDigest(fileOf(bytes))).toEqual({ sha256, bytes: bytes.length });
  });
});

describe('files that cannot be read', () => {
  it.each<[string | Buffer, string]>([
    ['', 'It is empty'],
    ['\n \n', 'It is empty'],
    [HEADER, 'no rows of data'],
    [gzipSync(CLEAN).subarray(0, 40), 'damaged or incomplete'],
    [zipOf({ 'a.csv': CLEAN }).subarray(0, 60), 'damaged or incomplete'],
    [zipOf({ 'a.csv': CLEAN, 'b.csv': CLEAN }), 'archive of 2 files'],
    [zipOf({ mimetype: '', 'content.xml': '' }), 'OpenDocument'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'Excel 97'],
    ['%PDF-1.7', 'a PDF'],
    [Buffer.from('fffe000061000000', 'hex'), 'UTF-32'],
    ['<html><table>', 'web page'],
    [Buffer.from(Array.from({ length: 500 }, (_, at) => (at * 37) % 256)), 'not text'],
  ])('names the cause (%#)', async (content, cause) => {
    const { code, message, details } = await refusalOf(readContent(content));
    expect([code, details.file]).toEqual(['unreadable-file', 'cases.dat']);
    expect(message).toContain(cause);
  });

  it('explains a missing file and a folder', async () => {
    const file = fileOf(CLEAN);
    expect((await refusalOf(readFile(`${file}.absent`))).message).toContain('no such file');
    expect((await refusalOf(fileDigest(dirname(file)))).message).toContain('a folder');
  });
});
