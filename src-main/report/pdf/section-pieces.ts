import type { ReportBlock, ReportSection } from '../content/outline';
import { chartRowPiece, type ChartRow } from './chart-pieces';
import { markupPieces } from './markup-pieces';
import type { Piece } from './paginate';
import {
  factPieces,
  findingPieces,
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

/** What goes across the page. */
type Row = Exclude<ReportBlock, { type: 'chart' }> | ({ type: 'charts' } & ChartRow);

function isCurve(block: ReportBlock | undefined): boolean {
  return block?.type === 'chart' && block.chart.form === 'curves';
}

/**
 * Curves that follow one another go two abreast; charts of other forms need the full width for their labels. A note or
 * caption that the section has printed already is not printed again.
 */
function rowsOf(blocks: readonly ReportBlock[]): Row[] {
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

/** Tables and charts are numbered through the whole report, so that each can be cited. */
export function blocksPieces(sheet: Sheet, blocks: readonly ReportBlock[]): Piece[] {
  const { numbered } = sheet;
  const blockPieces = (block: Row): Piece[] => {
    switch (block.type) {
      case 'heading':
        return keptWithNext(textPieces(sheet, block.text, sheet.tag('H2'), STYLES.heading, 13));
      case 'paragraph':
        return paragraphPieces(sheet, block.text);
      case 'note':
        return notePieces(sheet, block);
      case 'list':
        return listPieces(sheet, block.items);
      case 'facts':
        return factPieces(sheet, block.facts);
      case 'findings':
        return findingPieces(sheet, block.findings);
      case 'prose':
        return markupPieces(sheet, block.text);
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
    const next = rows.slice(index + 1, index + 3).find(({ type }) => type !== 'paragraph')?.type;
    const introduces =
      row.type === 'paragraph' &&
      (next === 'table' || next === 'charts' || (index === 0 && next === 'heading'));
    return introduces && pieces.length <= LONGEST_INTRODUCTION ? keptWithNext(pieces) : pieces;
  };
  return rowsOf(blocks).flatMap(rowPieces);
}

/** The body's sections are numbered, and the appendices, which start a page, are lettered. */
export function layOutSections(sheet: Sheet, sections: readonly ReportSection[]): SectionLayout[] {
  const firstAppendix = sections.findIndex(({ appendix }) => appendix);
  return sections.map((section, index) => {
    const place = section.appendix
      ? `Appendix ${String.fromCharCode(65 + index - firstAppendix)}`
      : index + 1;
    const title = `${place}. ${section.title}`;
    const destination = `section-${index + 1}`;
    const mark = (top: number): void => {
      sheet.doc.outline.addItem(title);
      sheet.doc.addNamedDestination(destination, 'XYZ', 0, top - STYLES.section.leading, 0);
    };
    const heading = textPieces(sheet, title, sheet.tag('H1'), STYLES.section, 24);
    heading[0].startsPage = index === firstAppendix;
    const body = blocksPieces(sheet, section.blocks);
    return { title, destination, pieces: [...startingWith(mark, keptWithNext(heading)), ...body] };
  });
}
