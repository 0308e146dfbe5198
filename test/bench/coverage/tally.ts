import { average, type Score } from '../../support/coverage-trials';
import type { FinishedBatch } from './batches';

export type Entry = Score & Pick<FinishedBatch, 'family' | 'name'>;

export function entriesOf(batches: readonly FinishedBatch[]): Entry[] {
  return batches.flatMap(({ family, name, scores }) => scores.map((score) => ({ ...score, family, name })));
}

export function where(entries: readonly Entry[], wanted: Partial<Entry>): Entry[] {
  const conditions = Object.entries(wanted);
  return entries.filter((entry) => conditions.every(([key, value]) => entry[key] === value));
}

export function distinct<K extends keyof Entry>(entries: readonly Entry[], key: K): Entry[K][] {
  return [...new Set(entries.map((entry) => entry[key]))];
}

/** In points, or per cent. */
export function points(entries: readonly Entry[], field: 'error' | 'width' | 'covered'): number {
  return 100 * average(entries, field);
}

/** The coverage of each gap under each strategy and budget, least first. */
export function cellCoverages(entries: readonly Entry[]): { cell: string; coverage: number }[] {
  const cells = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { name, group, figure, budget, strategy } = entry;
    const parts = [name, ...(['the rest', 'B'].includes(group) ? [] : [group]), figure];
    const cell = `${parts.join(', ')}, ${budget} ${strategy === 'random' ? 'random' : 'chosen'}`;
    cells.set(cell, [...(cells.get(cell) ?? []), entry]);
  }
  return [...cells]
    .map(([cell, own]) => ({ cell, coverage: points(own, 'covered') }))
    .sort((a, b) => a.coverage - b.coverage);
}

export const ESTIMATORS = [
  { title: 'counts', method: 'counts', strategy: 'random' },
  { title: 'hierarchical', method: 'hierarchical', strategy: 'random' },
  { title: 'robust', method: 'robust', strategy: 'random' },
  { title: 'robust, chosen labels', method: 'robust', strategy: 'default' },
  { title: 'model-free, chosen labels', method: 'model-free', strategy: 'default' },
] as const;
