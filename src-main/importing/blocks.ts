import type { RowBlock } from './columns';
import type { GridRow } from './formats/grid';
import type { PlainRun } from './formats/plain-run';

const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 250_000;
const BLOCK_CHARACTERS = 8_000_000;
const OPEN = Buffer.from('[');

export function toBlock(rows: readonly GridRow[], width: number): RowBlock {
  const faults: RowBlock['faults'] = [];
  const cells = Array.from({ length: width }, (): string[] => []);
  rows.forEach(({ cells: own, fault }, row) => {
    for (let column = 0; column < width; column++) cells[column].push(own[column] ?? '');
    if (fault) faults.push({ row, cause: fault });
  });
  return { cells, lines: rows.map(({ line }) => line), faults };
}

/** Gathers rows, and runs of rows, until there are enough to store. */
export class BlockBuilder {
  private readonly parts: (PlainRun | GridRow[])[] = [];
  private readonly lines: number[] = [];
  private readonly faults: RowBlock['faults'] = [];
  private characters = 0;

  isEmpty(): boolean {
    return this.lines.length === 0;
  }

  /** True once the block is full. */
  add(row: GridRow): boolean {
    const { line, cells, fault, run } = row;
    const { lines, parts } = this;
    if (fault) this.faults.push({ row: lines.length, cause: fault });
    for (let offset = 0; offset < (run?.rows ?? 1); offset++) lines.push(line + offset);
    for (const cell of run?.columns ?? cells) this.characters += cell.length;
    const last = parts.at(-1);
    if (!run && Array.isArray(last)) last.push(row);
    else parts.push(run ?? [row]);
    const width = (run?.columns ?? cells).length;
    return (
      lines.length >= BLOCK_ROWS || lines.length * width >= BLOCK_CELLS || this.characters >= BLOCK_CHARACTERS
    );
  }

  finish(width: number): RowBlock {
    const { parts, lines, faults } = this;
    if (parts.length === 1 && Array.isArray(parts[0])) return toBlock(parts[0], width);
    const pieces = parts.map((part) =>
      Array.isArray(part)
        ? toBlock(part, width).cells.map((cells) => Buffer.from(`${JSON.stringify(cells).slice(1, -1)},`))
        : part.columns,
    );
    const json = Array.from({ length: width }, (_, column) => {
      const text = Buffer.concat([OPEN, ...pieces.map((columns) => columns[column])]);
      return text.fill(']', text.length - 1);
    });
    let cells: string[][] | undefined;
    return {
      json,
      lines,
      faults,
      get cells() {
        return (cells ??= json.map((text) => JSON.parse(text.toString()) as string[]));
      },
    };
  }
}
