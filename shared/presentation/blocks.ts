import type { Chart } from './charts/chart';

/** A number keeps its value beside its text, so that a spreadsheet gets the number. */
export type Cell = string | { text: string; value: number };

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
