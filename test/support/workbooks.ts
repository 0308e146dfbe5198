import { crc32, deflateRawSync } from 'node:zlib';

export function zipOf(members: Record<string, string | Buffer>): Buffer {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(members)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const shared = Buffer.alloc(26);
    shared.writeUInt16LE(20, 0);
    shared.writeUInt16LE(8, 4);
    [crc32(data), packed.length, data.length, name.length].forEach((value, at) =>
      shared.writeUInt32LE(value, 10 + at * 4),
    );
    const position = Buffer.alloc(14);
    position.writeUInt32LE(offset, 10);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), shared, position, name);
    bodies.push(Buffer.from('PK\x03\x04'), shared, name, packed);
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(18);
  end.writeUInt16LE(directory.length / 4, 4);
  end.writeUInt16LE(directory.length / 4, 6);
  end.writeUInt32LE(Buffer.concat(directory).length, 8);
  end.writeUInt32LE(offset, 12);
  return Buffer.concat([...bodies, ...directory, Buffer.from('PK\x05\x06'), end]);
}

interface WorkbookParts {
  /** By name: the XML inside the worksheet element. A name that starts with a full stop is a hidden sheet. */
  sheets: Record<string, string>;
  strings?: string;
  styles?: string;
  properties?: string;
  calculation?: string;
}

export function workbookParts({
  sheets,
  strings = '',
  styles = '',
  properties = '',
  calculation = '',
}: WorkbookParts) {
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, at) => `<sheet name="${name}" r:id="s${at}"${name.startsWith('.') ? ' state="hidden"' : ''}/>`,
  );
  const links = names.map((_, at) => link(`s${at}`, 'worksheet', `worksheets/${at}.xml`));
  return {
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets><calcPr ${calculation}/></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}${link('t', 'sharedStrings', '/xl/strings.xml')}${link('y', 'styles', 'styles.xml')}</Relationships>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [`xl/worksheets/${at}.xml`, `<worksheet>${sheets[name]}</worksheet>`]),
    ),
  };
}

export function workbookOf(parts: WorkbookParts): Buffer {
  return zipOf(workbookParts(parts));
}

/** A cell that starts with < is XML as it stands. */
export function sheetOf(rows: readonly (readonly (string | number)[])[]): string {
  const cell = (value: string | number) => {
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    return value.startsWith('<') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return `<sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData>`;
}
