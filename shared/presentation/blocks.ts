import type { Interval } from '../estimates';
import type { Chart } from './charts/chart';
import type { Standing } from './harm';

/** A number or an interval keeps its values beside its text, for a spreadsheet. Strong text is set in bold. */
export type Cell = string | { text: string; value?: number; ends?: Interval; strong?: boolean };

export interface Table {
  title: string;
  /** `of` names the figure whose interval a column holds. */
  columns: { label: string; numeric: boolean; of?: string }[];
  rows: Cell[][];
  note?: string;
}

/** A finding in words, under its verdict and what it is about. */
export interface Headline {
  standing: Standing;
  label: string;
  subject: string;
  text: string;
}

/** What the screen, the PDF and the terminal each know how to show. Plain JSON data, in which all text is literal. */
export type Block =
  | { type: 'heading'; text: string }
  | { type: 'paragraph'; text: string }
  | { type: 'note'; tone: 'info' | 'warning'; text: string }
  | { type: 'list'; items: string[] }
  | { type: 'facts'; facts: { label: string; value: string }[] }
  | { type: 'findings'; findings: Headline[] }
  | { type: 'table'; table: Table }
  | { type: 'chart'; chart: Chart };

export interface Section {
  title: string;
  blocks: Block[];
}

/** What is said only under a condition is written `condition && part`, and is left out where that is false. */
export type Optional<Part> = Part | false;

export function sentences(...parts: Optional<string>[]): string {
  return parts.filter(Boolean).join(' ');
}

export function heading(text: string): Block {
  return { type: 'heading', text };
}

/** Nothing where there is nothing to put under the heading. */
export function headed<Own>(title: string, blocks: readonly Own[]): (Block | Own)[] {
  return blocks.length === 0 ? [] : [heading(title), ...blocks];
}

export function paragraph(...parts: Optional<string>[]): Block {
  return { type: 'paragraph', text: sentences(...parts) };
}

export function note(tone: 'info' | 'warning', text: string): Block {
  return { type: 'note', tone, text };
}

/** Nothing for no items. */
export function list(parts: Optional<string>[]): Block[] {
  const items = parts.filter((part) => part !== false);
  return items.length === 0 ? [] : [{ type: 'list', items }];
}

export function facts(pairs: Optional<[label: string, value: string]>[]): Block {
  return { type: 'facts', facts: pairs.flatMap((pair) => (pair ? { label: pair[0], value: pair[1] } : [])) };
}

export function tableBlock(table: Table): Block {
  return { type: 'table', table };
}

export function chartBlock(chart: Chart): Block {
  return { type: 'chart', chart };
}
