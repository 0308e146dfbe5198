import type { Section } from '../../../shared/presentation/blocks';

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
import { rowsOf, type Row } from './rows';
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
        return [chartRowPiece(sheet, block, numbered.chart - block.charts.length + 1)];
    }
  };
  // A few lines are not left at the foot of a page without the table or chart that they introduce.
  const rowPieces = (row: Row, index: number, rows: readonly Row[]): Piece[] => {
    const pieces = blockPieces(row);
    const introduces = row.type === 'paragraph' && ['table', 'charts'].includes(rows[index + 1]?.type);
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
