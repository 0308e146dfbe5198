import writeExcelFile from 'write-excel-file/node';
import { describe, expect, it } from 'vitest';
import { readContent, refusalOf } from '../../../support/tables';
import { sheetOf, workbookOf, workbookParts, zipOf } from '../../../support/workbooks';

const CASES = sheetOf([
  ['id', 'score'],
  [1, 0.5],
  [2, 0.25],
]);

async function cellOf(cell: string, parts = {}) {
  const sheets = {
    Cases: sheetOf([
      ['id', 'cell'],
      [1, cell],
    ]),
  };
  return (await readContent(workbookOf({ sheets, ...parts }), { headerLine: 1 })).rows[0][1];
}

describe('workbooks', () => {
  it('reads what another library wrote', async () => {
    const day = { value: new Date('2024-02-29'), type: Date, format: 'dd/mm/yyyy' };
    const written = await writeExcelFile([
      ['id', 'group', 'score', 'outcome', 'day'],
      ['007', '<b>Łódź ≥ 62</b> & 🙂', 0.1, true, day],
      ['7', null, 1e-7, false, null],
    ]).toBuffer();
    const { layout, rows } = await readContent(written);
    expect(layout.format).toBe('xlsx');
    expect(rows).toEqual([
      ['007', '<b>Łódź ≥ 62</b> & 🙂', '0.1', 'TRUE', '2024-02-29'],
      ['7', '', '1e-7', 'FALSE', ''],
    ]);
  });

  it.each([
    ['<c><v>251.0</v></c>', '251'],
    ['<c><v>0.80000000000000004</v></c>', '0.8'],
    ['<c><v>12345678901234567891</v></c>', '12345678901234567891'],
    ['<c t="e"><v>#N/A</v></c>', '#N/A'],
    ['<c t="str"><f>A1</f><v>a_x000D_b_x005F_x0041_</v></c>', 'a\rb_x0041_'],
    [
      '<x:c t="inlineStr"><x:is><x:t>&#x1F642;&#233;&amp;lt;<![CDATA[&amp;]]></x:t></x:is></x:c>',
      '🙂é&lt;&amp;',
    ],
  ])('reads %s', async (cell, text) => {
    expect(await cellOf(cell)).toBe(text);
  });

  it('joins runs of rich text and leaves out pronunciation', async () => {
    const strings = '<si><t/></si><si><r><t>Fe</t></r> <r><t>male</t></r><rPh><t>x</t></rPh></si>';
    expect(await cellOf('<c t="s"><v>1</v></c>', { strings })).toBe('Female');
  });

  it('follows date and zero-padding formats, and no others', async () => {
    const styles =
      '<numFmts><numFmt numFmtId="164" formatCode="000"/><numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts>' +
      '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>' +
      '<cellXfs><xf numFmtId="9"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>';
    const styled = (style: number, value: number, properties = '') =>
      cellOf(`<c s="${style}"><v>${value}</v></c>`, { styles, properties });
    expect(await styled(0, 0.25)).toBe('0.25');
    expect(await styled(1, 45351.5)).toBe('2024-02-29 12:00:00');
    expect(await styled(1, 43889, 'date1904="1"')).toBe('2024-02-29');
    expect(await styled(2, 7)).toBe('007');
    expect(await styled(3, 7)).toBe('7');
  });

  it('takes the first visible sheet with anything in it, or the one named', async () => {
    const file = workbookOf({
      sheets: { '.Lookups': sheetOf([['a'], [1]]), Empty: '', 'R&amp;D': CASES, Last: sheetOf([['b'], [2]]) },
    });
    const { layout } = await readContent(file);
    expect([layout.options.sheet, layout.sheets]).toEqual(['R&D', ['.Lookups', 'Empty', 'R&D', 'Last']]);
    expect((await readContent(file, { sheet: 'last' })).rows).toEqual([['2']]);
    expect((await refusalOf(readContent(file, { sheet: 'Empty' }))).details.setting).toBe('sheet');
    expect((await refusalOf(readContent(file, { sheet: 'Other' }))).message).toContain('"R&D" and "Last"');
  });

  it('passes over a cover sheet, and says so', async () => {
    const { layout } = await readContent(
      workbookOf({ sheets: { Cover: sheetOf([['Exported in May'], ['Confidential']]), Cases: CASES } }),
    );
    expect(layout.notes).toEqual(['Read the sheet "Cases", and not "Cover".']);
  });

  it('finds a table that starts away from the corner', async () => {
    const text = (at: string, value: string) => `<c r="${at}" t="str"><v>${value}</v></c>`;
    const sheet = `<sheetData><row r="1">${text('A1', 'Report')}</row><row r="4">${text('B4', 'group')}${text('C4', 'score')}</row><row r="6">${text('B6', 'a')}<c r="C6"><v>0.5</v></c></row></sheetData>`;
    const { layout, rows, lines } = await readContent(workbookOf({ sheets: { Cases: sheet } }));
    expect([layout.columns.slice(1), rows, lines]).toEqual([['group', 'score'], [['', 'a', '0.5']], [6]]);
  });

  it('gives a value merged down a column to each of its rows', async () => {
    const sheet =
      sheetOf([
        ['group', 'score'],
        ['a', 0.1],
        ['', 0.2],
        ['', 0.3],
      ]) + '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>';
    const { rows } = await readContent(workbookOf({ sheets: { Cases: sheet } }));
    expect(rows.map(([group]) => group)).toEqual(['a', 'a', '']);
  });

  it('says when formulas have no stored result', async () => {
    const sheets = {
      Cases: sheetOf([
        ['id', 'score'],
        [1, '<c><f>A2/2</f><v/></c>'],
      ]),
    };
    expect((await readContent(workbookOf({ sheets }))).layout.notes.join()).toContain(
      '1 formula with no stored result',
    );
  });

  it('refuses a sheet that is cut short', async () => {
    const parts = {
      ...workbookParts({ sheets: { Cases: CASES } }),
      'xl/worksheets/0.xml': `<worksheet>${CASES.slice(0, -18)}`,
    };
    expect((await refusalOf(readContent(zipOf(parts)))).message).toContain('damaged or incomplete');
  });
});
