import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readContent, refusalOf } from '../../../support/tables';

const RECORDS = [
  { id: 'a"}', score: 0.5, outcome: true },
  { outcome: null, id: 'b\\', score: 1 },
];
const LINES = RECORDS.map((record) => JSON.stringify(record)).join('\n');

describe('JSON Lines', () => {
  it.each<[string, string | Buffer]>([
    ['one record to a line', LINES],
    ['a BOM, CRLF and blank lines', `\uFEFF\r\n${LINES.replace('\n', '\r\n\r\n')}\r\n`],
    ['comments and a Markdown fence', `// exported {today}\n\`\`\`json\n${LINES}\n# "end\n\`\`\`\n`],
    ['gzip', gzipSync(LINES)],
    ['UTF-16', Buffer.from(`\uFEFF${LINES}`, 'utf16le')],
    ['one indented array', JSON.stringify(RECORDS, null, 2)],
    ['arrays under a header', '["id","score","outcome"]\n["a\\"}",0.5,true]\n["b\\\\",1,null]'],
  ])('reads %s', async (_, content) => {
    const { layout, rows } = await readContent(content);
    expect([layout.format, layout.columns]).toEqual(['jsonl', ['id', 'score', 'outcome']]);
    expect(rows).toEqual([
      ['a"}', '0.5', 'true'],
      ['b\\', '1', ''],
    ]);
  });

  it('keeps long integers, flattens objects and accepts the NaN that Python writes', async () => {
    const { layout, rows } = await readContent(
      '{"id": 12345678901234567891, "who": {"sex": "NaN: 1234567890123456"}, "score": NaN}',
    );
    expect(layout.columns).toEqual(['id', 'who.sex', 'score']);
    expect(rows).toEqual([['12345678901234567891', 'NaN: 1234567890123456', 'NaN']]);
  });

  it('has a column for a key that first appears in the last record', async () => {
    const { rows, lines } = await readContent(`${'{"score":0.5}\n'.repeat(9000)}{"score":1,"outcome":1}\n`);
    expect([rows[0], rows[9000], lines[9000]]).toEqual([['0.5', ''], ['1', '1'], 9001]);
  });

  it('reads the same wherever a chunk ends', async () => {
    const rest = '"}\r\n// a "{ remark\r\n{"id":"\\"#}\\\\"}\r\n{\r\n"id":[1]}';
    for (let inFirstChunk = 0; inFirstChunk <= rest.length; inFirstChunk++) {
      const { rows, lines } = await readContent('{"id":"'.padEnd(65_536 - inFirstChunk, 'x') + rest);
      expect([rows.slice(1), lines]).toEqual([
        [['"#}\\'], ['[1]']],
        [1, 3, 4],
      ]);
    }
  });

  it.each(['{"id":"c","sco', '{"id":"c",}', '{"id":"c"\n{"id":"d"}', 'end of export'])(
    'names the line of %j',
    async (broken) => {
      expect(await refusalOf(readContent(`${LINES}\n${broken}`))).toMatchObject({
        code: 'unreadable-file',
        details: { line: 3 },
      });
    },
  );

  it('leaves alone a CSV whose headers are in brackets', async () => {
    expect((await readContent('[id],[score]\n1,0.5\n')).layout.format).toBe('csv');
  });
});
