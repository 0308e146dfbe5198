import { describe, expect, it } from 'vitest';
import { readContent, refusalOf } from '../../../support/tables';
import { sheetOf, workbookOf } from '../../../support/workbooks';

const formula = (stored: number) => `<c><f>A1</f><v>${stored}</v></c>`;

describe('a workbook', () => {
  const sheets = {
    Cases: sheetOf([
      ['id', 'outcome', 'late'],
      ['a', formula(0), formula(0)],
      ['b', formula(0), formula(1)],
    ]),
  };

  it('that asks to be calculated has no result in a column whose formulas all store 0', async () => {
    const { rows, layout } = await readContent(workbookOf({ sheets, calculation: 'fullCalcOnLoad="1"' }));
    expect(rows.map((cells) => cells.join())).toEqual(['a,,0', 'b,,1']);
    expect(layout.notes.join()).toMatch(/2 formulas .* uncalculated/);
  });

  it('that was calculated keeps its zeros', async () => {
    const { rows, layout } = await readContent(workbookOf({ sheets }));
    expect([rows.map((cells) => cells.join()), layout.notes]).toEqual([['a,0,0', 'b,0,1'], []]);
  });

  it('has its hidden rows read and counted', async () => {
    const Cases = sheetOf([
      ['id', 'score'],
      ['a', 1],
      ['b', 2],
      ['c', 3],
    ]).replace(/<row>(?=<c t="inlineStr"><is><t>[bc]<)/g, '<row hidden="1">');
    const { rows, layout } = await readContent(workbookOf({ sheets: { Cases } }));
    expect([rows.length, layout.notes]).toEqual([3, [expect.stringMatching(/2 rows .* hidden/)]]);
  });

  it('is held to the unpacking limit when its rows share one long text', async () => {
    const Cases = sheetOf([['note'], ...new Array(3000).fill(['<c t="s"><v>0</v></c>'])]);
    const strings = `<si><t>${'x'.repeat(50_000)}</t></si>`;
    expect((await refusalOf(readContent(workbookOf({ sheets: { Cases }, strings })))).message).toContain(
      'It unpacks to',
    );
  });
});
