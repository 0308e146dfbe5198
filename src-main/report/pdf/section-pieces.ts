import type { Block, Section } from '../../../shared/presentation/blocks';
import type { Chart } from '../../../shared/presentation/charts/chart';
import { chartRowPiece } from './chart-pieces';
import type { Piece } from './paginate';
import {
  factPieces,
  headingPieces,
  keptWithNext,
  listPieces,
  notePieces,
  paragraphPieces,
  startingWith,
  textPieces,
} from './prose-pieces';
import type { Sheet } from './sheet';
import { STYLES } from './styles';
import { tablePieces } from './table-pieces';

export interface SectionLayout {
  /** With its number. */
  title: string;
  /** The name by which links reach it. */
  destination: string;
  pieces: Piece[];
}

/** In lines. */
const LONGEST_INTRODUCTION = 5;

type Row = Exclude<Block, { type: 'chart' }> | { type: 'charts'; charts: Chart[] };

/** Curves that follow one another go two abreast. Charts of other forms need the full width for their labels. */
function rowsOf(blocks: readonly Block[]): Row[] {
  const rows: Row[] = [];
  for (const block of blocks) {
    const last = rows.at(-1);
    const alone = last?.type === 'charts' && last.charts.length === 1 ? last.charts : [];
    if (block.type !== 'chart') rows.push(block);
    else if (alone.at(0)?.form === 'curves' && block.chart.form === 'curves') alone.push(block.chart);
    else rows.push({ type: 'charts', charts: [block.chart] });
  }
  return rows;
}

/** Numbers the sections, tables and charts, so that each can be cited. */
export function layOutSections(sheet: Sheet, sections: readonly Section[]): SectionLayout[] {
  const numbered = { table: 0, chart: 0 };
  const blockPieces = (block: Row): Piece[] => {
    switch (block.type) {
      case 'heading':
        return headingPieces(sheet, block.text);
      case 'paragraph':
        return paragraphPieces(sheet, block.text);
      case 'note':
        return notePieces(sheet, block);
      case 'list':
        return listPieces(sheet, block.items);
      case 'facts':
        return factPieces(sheet, block.facts);
      case 'table':
        return tablePieces(sheet, block.table, `Table ${++numbered.table}`);
      case 'charts':
        numbered.chart += block.charts.length;
        return [chartRowPiece(sheet, block.charts, numbered.chart - block.charts.length + 1)];
    }
  };
  // A few lines under a heading are not left at the foot of a page without what they introduce.
  const rowPieces = (row: Row, index: number, rows: readonly Row[]): Piece[] => {
    const pieces = blockPieces(row);
    const isUnderHeading = index === 0 || rows[index - 1].type === 'heading';
    const isFollowed = index + 1 < rows.length && (index === 0 || rows[index + 1].type !== 'heading');
    const introduces = row.type === 'paragraph' && isUnderHeading && isFollowed;
    return introduces && pieces.length <= LONGEST_INTRODUCTION ? keptWithNext(pieces) : pieces;
  };
  return sections.map((section, index) => {
    const title = `${index + 1}. ${section.title}`;
    const destination = `section-${index + 1}`;
    const mark = (top: number): void => {
      sheet.doc.outline.addItem(title);
      sheet.doc.addNamedDestination(destination, 'XYZ', 0, top - STYLES.section.leading, 0);
    };
    const heading = textPieces(sheet, title, sheet.tag('H1'), { style: STYLES.section, spaceAbove: 24 });
    const pieces = [
      ...startingWith(mark, keptWithNext(heading)),
      ...rowsOf(section.blocks).flatMap(rowPieces),
    ];
    return { title, destination, pieces };
  });
}
