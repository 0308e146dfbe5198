import type { Block } from '../../../shared/presentation/blocks';
import type { ChartRow } from './chart-pieces';

/** What goes across the page. */
export type Row = Exclude<Block, { type: 'chart' }> | ({ type: 'charts' } & ChartRow);

function isCurve(block: Block | undefined): boolean {
  return block?.type === 'chart' && block.chart.form === 'curves';
}

/**
 * Curves that follow one another go two abreast; charts of other forms need the full width for their labels. A note or
 * caption that the section has printed already is not printed again.
 */
export function rowsOf(blocks: readonly Block[]): Row[] {
  const printed = new Set<string>();
  const isNew = (text: string): boolean => !printed.has(text) && Boolean(printed.add(text));
  const rows: Row[] = [];
  blocks.forEach((block, index) => {
    if (block.type === 'table') {
      const { note } = block.table;
      rows.push(note && !isNew(note) ? { ...block, table: { ...block.table, note: undefined } } : block);
    } else if (block.type !== 'chart') {
      rows.push(block);
    } else {
      const last = rows.at(-1);
      const captions = [block.chart.caption].filter(isNew);
      if (isCurve(block) && last?.type === 'charts' && last.charts.length < last.places) {
        last.charts.push(block.chart);
        last.captions.push(...captions);
      } else {
        const isInRun = isCurve(block) && (isCurve(blocks[index - 1]) || isCurve(blocks[index + 1]));
        rows.push({ type: 'charts', charts: [block.chart], places: isInRun ? 2 : 1, captions });
      }
    }
  });
  return rows;
}
