import type { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { EvenhandError } from '../../../shared/errors';
import { formatCount } from '../../../shared/format';
import type { Cell } from '../../../shared/presentation/blocks';
import type { LongTable } from '../../../shared/presentation/spreadsheet';
import { cellText } from '../../../shared/presentation/tables';

// The libraries that write workbooks hold every cell in memory, which a long trail does not allow.

const MOST_ROWS = 1_048_575;
const LONGEST_CELL = 32_767;
const ROWS_MEASURED = 200;

/** Characters that XML drops or changes, and an underscore that would be read as the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\uFDD0-\uFDEF\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu;

function escapeCharacter(character: string): string {
  return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
}

function tooLarge(cause: string): EvenhandError {
  return new EvenhandError('limit-exceeded', `${cause} Save the table as CSV instead.`);
}

function sheetText(text: string): string {
  if (text.length > LONGEST_CELL) {
    throw tooLarge(
      `A cell is longer than the ${formatCount(LONGEST_CELL)} characters that a workbook allows.`,
    );
  }
  return xmlText(text.replace(NEEDS_ESCAPE, escapeCharacter));
}

function xmlText(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** By their places in `STYLES`. */
const [PLAIN, BOLD, PERCENT] = [0, 1, 2];

function columnLetters(column: number): string {
  return (
    (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26))
  );
}

/** A percentage keeps its exact share, and is shown as one. */
function rowXml(row: readonly Cell[], number: number): string {
  const cells = row.map((cell, column) => {
    const [text, place] = [cellText(cell), `r="${columnLetters(column)}${number}"`];
    if (typeof cell !== 'string' && Number.isFinite(cell.value))
      return `<c ${place} s="${text.endsWith('%') ? PERCENT : PLAIN}"><v>${cell.value}</v></c>`;
    if (text === '') return '';
    return `<c ${place} s="${number === 1 ? BOLD : PLAIN}" t="inlineStr"><is><t xml:space="preserve">${sheetText(text)}</t></is></c>`;
  });
  return `<row r="${number}">${cells.join('')}</row>`;
}

/** At most 31 characters, none of []:*?/\ and no apostrophe at either end. */
function sheetName(title: string): string {
  const allowed = title.replace(/[[\]:*?/\\'\p{Cc}\s]+/gu, ' ').trim();
  return (
    allowed
      .slice(0, 31)
      .replace(/\p{Cs}$/u, '')
      .trim() || 'Table'
  );
}

const OFFICE = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
const LINKS = `${OFFICE}/officeDocument/2006/relationships`;
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const STYLES =
  `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>` +
  '<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>' +
  '<cellXfs><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="164" applyNumberFormat="1"/></cellXfs></styleSheet>';

export function* sheetXml({ columns, rows }: LongTable): Generator<string> {
  const rest = rows[Symbol.iterator]();
  const first: Cell[][] = [columns.map(({ label }) => label)];
  for (let next; first.length <= ROWS_MEASURED && !(next = rest.next()).done;) first.push(next.value);
  const widths = columns.map((_, column) => {
    const width = Math.min(60, Math.max(10, ...first.map((row) => cellText(row[column] ?? '').length)) + 2);
    return `<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`;
  });
  yield `${PROLOGUE}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">`;
  yield `<pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews><cols>${widths.join('')}</cols><sheetData>`;
  let number = 0;
  for (const part of [first, { [Symbol.iterator]: () => rest }])
    for (const row of part) {
      if (number > MOST_ROWS)
        throw tooLarge(`The table has more rows than the ${formatCount(MOST_ROWS)} that a sheet holds.`);
      yield rowXml(row, ++number);
    }
  yield '</sheetData></worksheet>';
}

export function workbookOf(title: string, sheet: Readable): Readable {
  const links = (...targets: [type: string, target: string][]): string =>
    `<Relationships xmlns="${OFFICE}/package/2006/relationships">${targets.map(([type, target]) => `<Relationship Id="${type}" Type="${LINKS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const typed = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${typed('workbook', 'sheet.main')}${typed('styles', 'styles')}${typed('worksheets/sheet1', 'worksheet')}</Types>`,
    '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
    'xl/_rels/workbook.xml.rels': links(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets><sheet name="${xmlText(sheetName(title))}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(PROLOGUE + xml), name);
  zip.addReadStream(
    sheet.on('error', (error) => output.destroy(error)),
    'xl/worksheets/sheet1.xml',
  );
  zip.end();
  return output;
}
