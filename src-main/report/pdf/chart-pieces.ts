import addSvg from 'svg-to-pdfkit';
import type { Chart } from '../../../shared/presentation/charts/chart';
import { chartHeight } from '../../../shared/presentation/charts/chart-option';
import { FONT_SIZE } from '../../../shared/presentation/charts/chart-text';
import { chartSvg } from '../../../shared/presentation/charts/draw-chart';
import type { Piece } from './paginate';
import type { Sheet } from './sheet';
import { STYLES, type TextStyle } from './styles';

/** Points to a pixel: a chart's 11-pixel text comes out a little smaller than a table's. */
const SCALE = 0.7;
const ROOM_FOR_HEADINGS = 70;
const GUTTER = 16;
const TEXT_GAP = 3;
/** In pixels. A curve at half the width is this much lower too, so that three rows of them fit a page. */
const PAIRED_CUT = 42;
/** Of a title or a caption, which only a name of absurd length would reach. */
const MOST_TEXT_LINES = 10;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

const LABEL = /<text ([^>]*)>([^<]*)<\/text>/g;
/** The share of a label's width that lies left of its anchor. */
const ANCHORS: Record<string, number> = { start: 0, middle: 0.5, end: 1 };

/** Set like any other text, since the SVG library knows one font to a label and drops the marks of Thai and Hindi. */
function drawLabel(sheet: Sheet, attributes: string, escaped: string): void {
  const given = (name: string, usual: string): string =>
    new RegExp(`(?:^| )${name}="(.*?)"`).exec(attributes)?.[1] ?? usual;
  const text = escaped.replace(/&(amp|lt|gt|quot|#39);/g, (_, name: string) => ENTITIES[name]);
  const style: TextStyle = { weight: 'regular', size: FONT_SIZE, leading: 0, colour: given('fill', 'black') };
  const numbers = (given('transform', '0 0').match(/-?[\d.]+/g) ?? []).map(Number);
  const [a, b, c, d, e, f] = numbers.length === 2 ? [1, 0, 0, 1, ...numbers] : numbers;
  const left = Number(given('x', '0')) - ANCHORS[given('text-anchor', 'start')] * sheet.measure(text, style);
  sheet.doc.save().transform(a, b, c, d, e, f);
  sheet.write([text], style, left, Number(given('y', '0')));
  sheet.doc.restore();
}

/** From the origin, with a pixel as one unit. */
function drawChart(sheet: Sheet, chart: Chart, width: number, height: number): void {
  const svg = chartSvg(chart, 'print', width, height);
  addSvg(sheet.doc, svg.replace(LABEL, ''), 0, 0, {
    width,
    height,
    assumePt: true,
    // A chart with a part left out must not be signed.
    warningCallback: (message) => {
      throw new Error(`The chart "${chart.title}" could not be drawn: ${message}`);
    },
  });
  for (const [, attributes, text] of svg.matchAll(LABEL)) drawLabel(sheet, attributes, text);
}

export interface ChartRow {
  charts: Chart[];
  /** How many would fill the row. */
  places: number;
  /** Those that the section has not printed already: none, one for the row, or one for each chart. */
  captions: string[];
}

/** Charts side by side, each under its title. */
export function chartRowPiece(sheet: Sheet, row: ChartRow, firstNumber: number): Piece {
  const { charts, places } = row;
  const width = (sheet.width - GUTTER * (places - 1)) / places;
  const titles = charts.map(({ title }, index) =>
    sheet.clamp(`Chart ${firstNumber + index}. ${title}`, STYLES.caption, width, MOST_TEXT_LINES),
  );
  const captions = row.captions.map((caption) =>
    sheet.clamp(caption, STYLES.small, row.captions.length === 1 ? sheet.width : width, MOST_TEXT_LINES),
  );
  const heightOf = (texts: string[][], { leading }: TextStyle): number =>
    Math.max(0, ...texts.map((lines) => lines.length)) * leading + TEXT_GAP;
  const [above, below] = [heightOf(titles, STYLES.caption), heightOf(captions, STYLES.small)];
  const heights = charts.map((chart) => chartHeight(chart) - (places > 1 ? PAIRED_CUT : 0));
  const pixels = Math.max(...heights);
  const scale = Math.min(SCALE, (sheet.height - ROOM_FOR_HEADINGS - above - below) / pixels);
  const tags = charts.map(({ title, caption }) => ({
    title: sheet.tag('P'),
    figure: sheet.tag('Figure', sheet.root, { alt: `${title}. ${caption}` }),
  }));
  const captionTags = captions.map(() => sheet.tag('P'));

  const leftOf = (index: number): number => sheet.left + index * (width + GUTTER);
  const draw = (top: number): void => {
    charts.forEach((chart, index) => {
      sheet.within(tags[index].title, () => sheet.write(titles[index], STYLES.caption, leftOf(index), top));
      sheet.within(tags[index].figure, () => {
        const chartTop = top + above + (pixels - heights[index]) * scale;
        sheet.doc.save().translate(leftOf(index), chartTop).scale(scale);
        drawChart(sheet, chart, Math.floor(width / scale), heights[index]);
        sheet.doc.restore();
      });
    });
    const captionTop = top + above + pixels * scale + TEXT_GAP;
    captions.forEach((lines, index) =>
      sheet.within(captionTags[index], () => sheet.write(lines, STYLES.small, leftOf(index), captionTop)),
    );
  };
  return { height: above + pixels * scale + below, spaceAbove: 8, floats: true, draw };
}
