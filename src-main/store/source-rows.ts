import { createHash, type Hash } from 'node:crypto';
import { countBelow } from '../stats/summaries';
import type { Connection } from './sqlite';

// Rows are kept by column, in blocks of JSON text. Changing a threshold then reads one column, not the whole
// file, and any SQLite tool can still list the cells with json_each.

interface Fault {
  row: number;
  cause: string;
}

/** From `row` on, line numbers rise by one from `line`, until the next jump. */
type LineJump = [row: number, line: number];

interface BlockRecord {
  first_row: number;
  line_jumps: string;
  faults: string;
}

function digestText(record: BlockRecord): string {
  return `${record.first_row}${record.line_jumps}${record.faults}`;
}

export class RowWriter {
  rows = 0;
  private readonly columnHashes: Hash[] = [];
  private readonly written: { firstRow: number; rows: number }[] = [];
  private readonly blockHash = createHash('sha256');
  private readonly insertBlock;
  private readonly insertCells;

  constructor(connection: Connection) {
    this.insertBlock = connection.prepare('INSERT INTO blocks VALUES (@first_row, @line_jumps, @faults)');
    this.insertCells = connection.prepare('INSERT INTO cells VALUES (?, ?, CAST(? AS TEXT))');
  }

  add(block: {
    cells: readonly string[][];
    json?: readonly Buffer[];
    lines: readonly number[];
    faults: readonly Fault[];
  }): void {
    if (block.lines.length === 0) return;
    const jumps: LineJump[] = [];
    block.lines.forEach((line, row) => {
      if (row === 0 || line !== block.lines[row - 1] + 1) jumps.push([row, line]);
    });
    const record = {
      first_row: this.rows,
      line_jumps: JSON.stringify(jumps),
      faults: JSON.stringify(block.faults),
    };
    this.insertBlock.run(record);
    this.blockHash.update(digestText(record));
    const columns = block.json ?? block.cells.map((cells) => Buffer.from(JSON.stringify(cells)));
    columns.forEach((texts, column) => {
      // A key may first appear in the last record of a JSON file, and the earlier rows are then empty there.
      if (column === this.columnHashes.length) {
        this.columnHashes.push(createHash('sha256'));
        for (const { firstRow, rows } of this.written)
          this.addCells(column, firstRow, Buffer.from(JSON.stringify(new Array(rows).fill(''))));
      }
      this.addCells(column, this.rows, texts);
    });
    this.written.push({ firstRow: this.rows, rows: block.lines.length });
    this.rows += block.lines.length;
  }

  private addCells(column: number, firstRow: number, texts: Buffer): void {
    this.insertCells.run(column, firstRow, texts);
    this.columnHashes[column].update(`${firstRow}`).update(texts);
  }

  /** One for each column, and then one for the line numbers and faults. */
  digests(): string[] {
    return [...this.columnHashes, this.blockHash].map((hash) => hash.digest('hex'));
  }
}

/** Reads one block for each query, so that a long scan never holds a lock against someone who is labelling. */
export class StoredRows {
  private readonly firstRows: Float64Array;
  private readonly selectTexts;
  private readonly selectBlock;

  constructor(
    connection: Connection,
    readonly fileName: string,
    readonly columns: readonly string[],
    readonly rows: number,
  ) {
    this.firstRows = Float64Array.from(
      connection.prepare<[], number>('SELECT first_row FROM blocks ORDER BY 1').pluck().all(),
    );
    this.selectTexts = connection
      .prepare<[number, number], string>('SELECT texts FROM cells WHERE column_number = ? AND first_row = ?')
      .pluck();
    this.selectBlock = connection.prepare<[number], BlockRecord>('SELECT * FROM blocks WHERE first_row = ?');
  }

  *blocks(column: string): Iterable<readonly string[]> {
    for (const firstRow of this.firstRows) yield this.textsAt(column, firstRow);
  }

  /** A column's cells in the given rows, reading each block once. */
  cells(column: string, rows: readonly number[]): string[] {
    const cells = new Array<string>(rows.length);
    const ascending = [...rows.keys()].sort((a, b) => rows[a] - rows[b]);
    let block = { firstRow: 0, texts: [] as string[] };
    for (const position of ascending) {
      const row = rows[position];
      if (row >= block.firstRow + block.texts.length) {
        const firstRow = this.blockStartOf(row);
        block = { firstRow, texts: this.textsAt(column, firstRow) };
      }
      cells[position] = block.texts[row - block.firstRow];
    }
    return cells;
  }

  lineOf(row: number): number {
    const firstRow = this.blockStartOf(row);
    const jumps = JSON.parse(this.blockAt(firstRow).line_jumps) as LineJump[];
    const [from, line] = jumps.findLast(([start]) => start <= row - firstRow) ?? jumps[0];
    return line + row - firstRow - from;
  }

  *faults(): Iterable<Fault> {
    for (const firstRow of this.firstRows) {
      const faults = JSON.parse(this.blockAt(firstRow).faults) as Fault[];
      for (const { row, cause } of faults) yield { row: firstRow + row, cause };
    }
  }

  /** As `RowWriter.digests`, from what is stored now. */
  digests(): string[] {
    const digestOf = (textAt: (firstRow: number) => string): string =>
      this.firstRows
        .reduce((hash, firstRow) => hash.update(textAt(firstRow)), createHash('sha256'))
        .digest('hex');
    return [
      ...this.columns.map((_, column) =>
        digestOf((firstRow) => `${firstRow}${this.selectTexts.get(column, firstRow)}`),
      ),
      digestOf((firstRow) => digestText(this.blockAt(firstRow))),
    ];
  }

  private blockStartOf(row: number): number {
    return this.firstRows[Math.max(0, countBelow(this.firstRows, row + 1) - 1)];
  }

  private textsAt(column: string, firstRow: number): string[] {
    const texts = this.selectTexts.get(this.columns.indexOf(column), firstRow) ?? missingBlock();
    // JSON.parse interns every short string, which for identifiers and scores takes several times as long as splitting.
    return texts.includes('\\') ? (JSON.parse(texts) as string[]) : texts.slice(2, -2).split('","');
  }

  private blockAt(firstRow: number): BlockRecord {
    return this.selectBlock.get(firstRow) ?? missingBlock();
  }
}

function missingBlock(): never {
  throw Object.assign(new Error('A block of rows is missing'), { code: 'SQLITE_CORRUPT' });
}
