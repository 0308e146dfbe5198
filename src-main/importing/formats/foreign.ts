import { unreadable } from '../file-errors';

const SAVE = 'Save the data as CSV, XLSX, Parquet or JSON Lines, and import that.';
const AS_UTF_8 = 'Save it as UTF-8, and import that.';
const UNPACK = 'Unpack it, and import the file inside.';

/** Files that people bring by mistake, by their first bytes. */
const SIGNATURES: [string, string, string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'an Excel 97 workbook, or a workbook with a password',
    'Save it as XLSX with no password, or as CSV.',
  ],
  ['%PDF-', 'a PDF', 'Ask for the data as CSV or XLSX.'],
  [
    'SQLite format 3',
    'a database, or an Evenhand project',
    'Open a project instead of importing it; from a database, export CSV.',
  ],
  ['BZh91AY', 'packed with bzip2', UNPACK],
  ['\xfd7zXZ', 'packed with xz', UNPACK],
  ['\x28\xb5\x2f\xfd', 'packed with Zstandard', UNPACK],
  ['7z\xbc\xaf', 'packed with 7-Zip', UNPACK],
  ['Rar!\x1a', 'a RAR archive', UNPACK],
  ['PK\x03\x04', 'a workbook or archive packed a second time', UNPACK],
  ['PAR1\x15', 'a Parquet file packed a second time', UNPACK],
  ['\x1f\x8b', 'packed twice', UNPACK],
  ['\xff\xfe\0\0', 'UTF-32 text', AS_UTF_8],
  ['\0\0\xfe\xff', 'UTF-32 text', AS_UTF_8],
  ['PARE\0', 'an encrypted Parquet file', SAVE],
  ['ARROW1', 'an Arrow file', SAVE],
  ['FEA1\0', 'an Arrow file', SAVE],
  ['$FL2', 'an SPSS file', SAVE],
  ['$FL3', 'an SPSS file', SAVE],
  ['HEADER RECORD*******LIB', 'a SAS file', SAVE],
  ['X\n\0\0\0', 'an R file', SAVE],
  ['RDX2\n', 'an R file', SAVE],
  ['RDX3\n', 'an R file', SAVE],
  ['<stata_dta>', 'a Stata file', SAVE],
  ['\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea', 'a SAS file', SAVE],
];

export function refuseForeignBytes(start: Buffer): void {
  const text = start.toString('latin1', 0, 300);
  if (text.startsWith('ustar', 257)) throw unreadable(`It is a tar archive. ${UNPACK}`);
  // Before version 13, Stata began with its format's number, the byte order, a 1 and a 0.
  if (start[0] >= 102 && start[0] <= 115 && start[1] <= 2 && text.startsWith('\x01\0', 2))
    throw unreadable(`It is a Stata file. ${SAVE}`);
  const known = SIGNATURES.find(([signature]) => text.startsWith(signature));
  if (known) throw unreadable(`It is ${known[1]}. ${known[2]}`);
}

export function refuseForeignText(start: string): void {
  if (/^\s*<(\?xml|!doctype|html|table)\b/i.test(start))
    throw unreadable(`It is a web page or XML, whatever its name says. ${SAVE}`);
  const sample = start.slice(0, 4096).replace(/\0+$/, '');
  // Some exporters separate fields with the first or the last of the control characters.
  const controls = Array.from(sample).filter(
    (character) => character < ' ' && !'\t\n\r\f\x01\x1f'.includes(character),
  );
  if (controls.length > 2 + sample.length / 50)
    throw unreadable(`It is not text, or not in the encoding that was chosen. ${SAVE}`);
}

export function foreignArchive(paths: readonly string[]): Error {
  if (paths.includes('content.xml')) return unreadable(`It is an OpenDocument file. ${SAVE}`);
  if (paths.includes('[Content_Types].xml'))
    return unreadable(`It is an Office document, but not an XLSX workbook. ${SAVE}`);
  return unreadable(
    `It is a zip archive of ${paths.length} files. Unpack it, and import the one with the data.`,
  );
}
