import type { Chart } from './charts/chart';

/** A number keeps its value beside its text, so that a spreadsheet gets the number. Strong text is set in bold. */
export type Cell = string | { text: string; value?: number; strong?: boolean };

export interface Table {
  title: string;
  columns: { label: string; numeric: boolean }[];
  rows: Cell[][];
  note?: string;
}

/** What the screen, the PDF and the terminal each know how to show. Plain JSON data, in which all text is literal. */
export type Block =
  | { type: 'heading'; text: string }
  | { type: 'paragraph'; text: string }
  | { type: 'note'; tone: 'info' | 'warning'; text: string }
  | { type: 'list'; items: string[] }
  | { type: 'facts'; facts: { label: string; value: string }[] }
  | { type: 'table'; table: Table }
  | { type: 'chart'; chart: Chart };

export interface Section {
  title: string;
  blocks: Block[];
}

export function heading(text: string): Block {
  return { type: 'heading', text };
}

export function paragraph(...sentences: string[]): Block {
  return { type: 'paragraph', text: sentences.filter((sentence) => sentence !== '').join(' ') };
}

export function note(tone: 'info' | 'warning', text: string): Block {
  return { type: 'note', tone, text };
}

/** Nothing for no items. */
export function list(items: string[]): Block[] {
  return items.length === 0 ? [] : [{ type: 'list', items }];
}

export function facts(pairs: [label: string, value: string][]): Block {
  return { type: 'facts', facts: pairs.map(([label, value]) => ({ label, value })) };
}

export function tableBlock(table: Table): Block {
  return { type: 'table', table };
}

export function chartBlock(chart: Chart): Block {
  return { type: 'chart', chart };
}
