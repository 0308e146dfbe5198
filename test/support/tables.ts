import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EvenhandError } from '../../shared/errors';
import { settingsSchema, type SettingsInput } from '../../shared/settings';
import { readOptionsSchema, type ReadOptions } from '../../shared/source';
import { memorySource, type RowBlock } from '../../src-main/importing/columns';
import { mapCases } from '../../src-main/importing/map-cases';
import { readTable } from '../../src-main/importing/table';
import { scratchFolder } from './scratch';

export const AUTOMATIC = readOptionsSchema.parse({});

/** It lasts as long as the test. The default name says nothing of the format. */
export function fileOf(content: string | Uint8Array, name = 'cases.dat') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

export async function readFile(file: string, options: Partial<ReadOptions> = {}) {
  const blocks: RowBlock[] = [];
  const layout = await readTable(file, { ...AUTOMATIC, ...options }, (block) => blocks.push(block));
  const source = memorySource('cases.csv', layout.columns, blocks);
  const rows = blocks.flatMap(({ cells, lines }) =>
    lines.map((_, row) => cells.map((column) => column[row])),
  );
  return {
    layout,
    source,
    blocks,
    rows,
    lines: blocks.flatMap(({ lines }) => lines),
    faults: [...source.faults()],
  };
}

export function readContent(content: string | Uint8Array, options: Partial<ReadOptions> = {}) {
  return readFile(fileOf(content), options);
}

/** Cut into blocks of two rows, so that every reader of a column crosses a boundary. The header is line 1. */
export function sourceOf(columns: Record<string, readonly (string | number)[]>) {
  const cells = Object.values(columns).map((column) => column.map(String));
  const blocks = Array.from({ length: Math.ceil(cells[0].length / 2) }, (_, block) => {
    const part = cells.map((column) => column.slice(block * 2, block * 2 + 2));
    return { cells: part, lines: part[0].map((_, row) => block * 2 + row + 2), faults: [] };
  });
  return memorySource('cases.csv', Object.keys(columns), blocks);
}

type BinaryInput = Partial<Extract<SettingsInput['mapping'], { kind: 'binary' }>>;

/** By default the column "score" is a probability, with a threshold of 0.5. */
export function binarySettings(mapping: BinaryInput = {}, rest: Omit<SettingsInput, 'mapping'> = {}) {
  const score = { column: 'score', scale: 'probability', threshold: 0.5 };
  return settingsSchema.parse({
    mapping: { kind: 'binary', favourable: 'negative', score, ...mapping },
    ...rest,
  });
}

export function mapBinary(
  source: ReturnType<typeof sourceOf>,
  mapping: BinaryInput = {},
  rest: Omit<SettingsInput, 'mapping'> = {},
) {
  const { cases, summary } = mapCases(source, binarySettings(mapping, rest));
  if (cases.kind !== 'binary') throw new Error('expected binary cases');
  return { cases, summary };
}

export function failureOf(work: () => unknown): EvenhandError {
  try {
    work();
  } catch (error) {
    if (error instanceof EvenhandError) return error;
    throw error;
  }
  throw new Error('expected a named error');
}

export async function refusalOf(work: Promise<unknown>): Promise<EvenhandError> {
  const [outcome] = await Promise.allSettled([work]);
  return failureOf(() => {
    if (outcome.status === 'rejected') throw outcome.reason;
  });
}
