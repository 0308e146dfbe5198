import { posix } from 'node:path';
import { checkHeld } from '../limits';
import { dateText } from '../values/dates';
import { isTrue, readXml, unescapeXml } from './xml';
import type { Archive } from './zip';

/** The built-in formats that show a date, East Asian ones included. */
const DATE_FORMATS = new Set([14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58]);

export interface Sheet {
  name: string;
  path: string;
  hidden: boolean;
}

type Link = Record<'id' | 'type' | 'path', string>;

/** Writes a stored number as text. */
export type NumberStyle = (stored: string) => string;

/** What the cells of every sheet refer to. */
export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  styles: NumberStyle[];
  /** It asks to be calculated when it is opened, as do those of programs that cannot calculate. */
  asksToCalculate: boolean;
}

async function findWorkbook(archive: Archive): Promise<string | null> {
  if (!archive.has('_rels/.rels')) return archive.has('xl/workbook.xml') ? 'xl/workbook.xml' : null;
  const main = (await readLinks(archive, '')).find(({ type }) => type === 'officeDocument')?.path;
  return main && /workbook[^/]*\.xml$/i.test(main) ? main : null;
}

/** Null for a zip file that is not a workbook. */
export async function readWorkbook(archive: Archive): Promise<Workbook | null> {
  const path = await findWorkbook(archive);
  if (path === null) return null;
  const links = await readLinks(archive, path);
  const sheets: Sheet[] = [];
  let [from1904, asksToCalculate] = [false, false];
  await readXml(archive.chunks(path), {
    open(element, attributes) {
      if (element === 'workbookPr') from1904 ||= isTrue(attributes().date1904);
      if (element === 'calcPr') asksToCalculate = isTrue(attributes().fullCalcOnLoad);
      if (element !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const link = links.find((candidate) => candidate.id === id && candidate.type === 'worksheet');
      if (link)
        sheets.push({ name: unescapeCell(unescapeXml(name)), path: link.path, hidden: state !== 'visible' });
    },
  });
  const partOf = (type: string): string | undefined =>
    links.find((link) => link.type === type && archive.has(link.path))?.path;
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  return {
    sheets,
    asksToCalculate,
    strings: strings ? await readStrings(archive, strings) : [],
    styles: styles ? await readStyles(archive, styles, from1904) : [],
  };
}

async function readLinks(archive: Archive, part: string): Promise<Link[]> {
  const folder = posix.dirname(part);
  const links: Link[] = [];
  await readXml(archive.chunks(posix.join(folder, '_rels', `${posix.basename(part)}.rels`)), {
    open(element, attributes) {
      if (element !== 'Relationship') return;
      const { Id, Type = '', Target = '' } = attributes();
      const path = posix.resolve('/', folder, unescapeXml(Target)).slice(1);
      links.push({ id: Id, type: posix.basename(Type), path });
    },
  });
  return links;
}

/** Characters that XML cannot hold are written as _x000D_. */
export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

async function readStrings(archive: Archive, path: string): Promise<string[]> {
  checkHeld(archive.sizeOf(path), 'Its text');
  const strings: string[] = [];
  let text = '';
  await readXml(archive.chunks(path), {
    text(part, element) {
      if (element === 't') text += part;
    },
    close(element) {
      if (element !== 'si') return;
      strings.push(unescapeCell(text));
      text = '';
    },
  });
  return strings;
}

async function readStyles(archive: Archive, path: string, from1904: boolean): Promise<NumberStyle[]> {
  const codes = new Map<string, string>();
  const styles: NumberStyle[] = [];
  let inCellStyles = false;
  const asDate: NumberStyle = (stored) => serialDate(Number(stored), from1904);
  await readXml(archive.chunks(path), {
    open(element, attributes) {
      inCellStyles ||= element === 'cellXfs';
      if (element === 'numFmt') codes.set(attributes().numFmtId, unescapeXml(attributes().formatCode ?? ''));
      if (element !== 'xf' || !inCellStyles) return;
      const { numFmtId } = attributes();
      const code = codes.get(numFmtId)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
      if (code === undefined ? DATE_FORMATS.has(Number(numFmtId)) : /[dy]|mmm/i.test(code))
        styles.push(asDate);
      // The format 00000 is how a sheet shows the leading zeros of an identifier or a postal code.
      else if (code && /^00+$/.test(code))
        styles.push((stored) =>
          plainNumber(stored).replace(/^\d+$/, (digits) => digits.padStart(code.length, '0')),
        );
      else styles.push(plainNumber);
    },
    close(element) {
      if (element === 'cellXfs') inCellStyles = false;
    },
  });
  return styles;
}

/** The shortest text for the same number: 251.0 is 251, and 0.80000000000000004 is 0.8. Long identifiers keep their digits. */
export function plainNumber(stored: string): string {
  if (/^-?\d*$/.test(stored)) return stored;
  const value = Number(stored);
  return Number.isNaN(value) ? stored : String(value);
}

/** Spreadsheets count days from 1900 as if it had been a leap year. */
function serialDate(days: number, from1904: boolean): string {
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 61 ? 31 : 30);
  return dateText(new Date(epoch + Math.round(days * 86_400) * 1000));
}
