import type { Block, Table } from '../../../shared/presentation/blocks';
import { chartTable } from '../../../shared/presentation/charts/chart-table';
import { STANDINGS } from '../../../shared/presentation/harm';
import { isolateNames } from '../../../shared/presentation/direction';
import { cellText } from '../../../shared/presentation/tables';

/** A file's text must not be able to move the cursor, repaint the terminal or reverse a line. */
export function printable(text: string): string {
  return isolateNames(text)
    .replace(/[\t\r\n]+/g, ' ')
    .replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

function wrapped(text: string, width: number, firstIndent = ''): string {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + 1 + word.length <= width) lines[last] += ` ${word}`;
    else lines.push((last < 0 ? firstIndent : ' '.repeat(firstIndent.length)) + word);
  }
  return lines.join('\n');
}

function tableAsText({ title, columns, rows, note }: Table, width: number): string {
  const lines = [columns.map(({ label }) => label), ...rows.map((row) => row.map(cellText))].map((line) =>
    line.map(printable),
  );
  const widths = columns.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column].length), 0),
  );
  const rule = widths.map((columnWidth) => '-'.repeat(columnWidth));
  const aligned = lines.toSpliced(1, 0, rule).map((line) =>
    line
      .map((text, column) =>
        columns[column].numeric ? text.padStart(widths[column]) : text.padEnd(widths[column]),
      )
      .join('  ')
      .trimEnd(),
  );
  return [wrapped(title, width), ...aligned, ...(note ? [wrapped(note, width)] : [])].join('\n');
}

function blockAsText(block: Block, width: number): string {
  switch (block.type) {
    case 'heading':
      return `${printable(block.text)}\n${'='.repeat(Math.min(block.text.length, width))}`;
    case 'paragraph':
      return wrapped(block.text, width);
    case 'note':
      return wrapped(block.text, width, block.tone === 'warning' ? 'Warning: ' : 'Note: ');
    case 'list':
      return block.items.map((item) => wrapped(item, width, '- ')).join('\n');
    case 'facts': {
      const widest = Math.max(...block.facts.map(({ label }) => label.length));
      return block.facts
        .map(({ label, value }) => wrapped(value, width, `${printable(label).padEnd(widest)}  `))
        .join('\n');
    }
    case 'findings':
      return block.findings
        .map(({ standing, label, subject, text }) =>
          [
            wrapped(`${label}: ${subject}`, width, `${STANDINGS[standing].sign} `),
            wrapped(text, width, '  '),
          ].join('\n'),
        )
        .join('\n');
    case 'table':
      return tableAsText(block.table, width);
    case 'chart':
      return tableAsText(chartTable(block.chart), width);
  }
}

/** For blocks whose charts would run to hundreds of lines as tables. The JSON has their points. */
export function withoutCharts(blocks: readonly Block[]): Block[] {
  return blocks.filter(({ type }) => type !== 'chart');
}

export function blocksAsText(blocks: readonly Block[], width: number): string {
  return blocks.map((block) => blockAsText(block, width)).join('\n\n');
}
