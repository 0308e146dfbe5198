import { describe, expect, it } from 'vitest';
import { readCostMatrix } from '../../../src-main/importing/cost-matrix';
import { AUTOMATIC, fileOf, refusalOf } from '../../support/tables';
import { sheetOf, workbookOf } from '../../support/workbooks';

const COSTS = [
  [0, 1.5, 2],
  [3, 0, 4],
  [5, 6, 0],
];
const LABELLED = ',a,b,c\na,0,1.5,2\nb,3,0,4\nc,5,6,0\n';
const BARE = '0,1.5,2\n3,0,4\n5,6,0\n';
const read = (content: string | Buffer, classes = ['a', 'b', 'c']) =>
  readCostMatrix(fileOf(content), AUTOMATIC, classes, 'auto');

describe('cost matrices', () => {
  it.each<[string, string | Buffer]>([
    ['labelled', LABELLED],
    ['bare', BARE],
    ['bare, with spaces and a title', `# costs\n${BARE.replaceAll(',', ' ')}`],
    ['with a header alone', 'c,a,b\n0,5,6\n2,0,1.5\n4,3,0\n'],
    ['in another order and case', 'true,C,a,b\nb,4,3,0\nC,0,5,6\nA,2,0,1.5\n'],
    ['with more classes than the file', ',a,b,c,d\na,0,1.5,2,9\nb,3,0,4,9\nc,5,6,0,9\nd,9,9,9,0\n'],
    [
      'with titles, totals and decimal commas',
      'Costs\n;Predicted;;\n;a;b;c\na;0;1,5;2\nb;3;0;4\nc;5;6;0\nTotal;8;7,5;6\n',
    ],
    ['with a blank diagonal and currency', ',a,b,c\na,,$1.50,$2\nb,$3,-,$4\nc,$5,$6,\n'],
    ["with R's row names", LABELLED.slice(1)],
    [
      'as a workbook',
      workbookOf({
        sheets: { Costs: sheetOf([['', 'a', 'b', 'c'], ...COSTS.map((row, at) => ['abc'[at], ...row])]) },
      }),
    ],
    ['as JSON Lines', COSTS.map(([a, b, c], at) => JSON.stringify({ c, b, a, truth: 'abc'[at] })).join('\n')],
    ['as a JSON array', JSON.stringify(COSTS)],
  ])('reads one %s', async (_, content) => {
    expect(await read(content)).toEqual({ classes: ['a', 'b', 'c'], values: COSTS });
  });

  it('asks whether 1,500 has decimals, and then obeys', async () => {
    const doubtful = ';a;b\na;0;1,500\nb;3;0\n';
    expect((await refusalOf(read(doubtful, ['a', 'b']))).details.setting).toBe('decimalMark');
    const costUnder = async (content: string, mark: 'point' | 'comma') =>
      (await readCostMatrix(fileOf(content), AUTOMATIC, ['a', 'b'], mark)).values[0][1];
    expect([await costUnder(doubtful, 'point'), await costUnder(doubtful, 'comma')]).toEqual([1500, 1.5]);
    expect(await costUnder(doubtful.replace('1,500', '1.5'), 'comma')).toBe(1.5);
  });

  it('tells numbered classes from costs', async () => {
    const classes = ['0', '1', '2'];
    const distance = [
      [0, 1, 2],
      [1, 0, 1],
      [2, 1, 0],
    ];
    for (const content of [
      '0,1,2\n1,0,1\n2,1,0\n',
      'Costs\n0,1,2\n1,0,1\n2,1,0\n',
      '0,1,2\n0,1,2\n1,0,1\n2,1,0\n',
      ',0,1,2\n0,0,1,2\n1,1,0,1\n2,2,1,0\n',
      '0,1,2\n2,2,1,0\n0,0,1,2\n1,1,0,1\n',
    ]) {
      expect((await read(content, classes)).values, content).toEqual(distance);
    }
    expect((await read('0,5\n1,0\n', ['0', '1'])).values).toEqual([
      [0, 5],
      [1, 0],
    ]);
  });

  it.each([
    [',a,b\na,0,1\nb,1,0\n', 'no column for "c"'],
    [',a,b,c\na,0,1,1\nb,1,0,1\n', 'no row for "c"'],
    [`${LABELLED}a,0,9,9\n`, 'two rows for "a"'],
    [LABELLED.replace('4', 'high'), '"high" on line 3'],
    [LABELLED.replace('4', ''), 'predicting "c" when the truth is "b"'],
    [LABELLED.replace('1.5', '1,5'), 'more cells on line 2'],
    ['0,1\n1,0\n', 'square of 3 by 3'],
    [`x,y,z\n${BARE}`, 'neither names the classes'],
    ['\n', 'neither names the classes'],
  ])('refuses %j', async (content, words) => {
    expect((await refusalOf(read(content))).message).toContain(words);
  });
});
