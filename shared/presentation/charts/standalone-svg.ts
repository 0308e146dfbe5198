import type { Chart } from './chart';
import { chartHeight } from './chart-option';
import { escapeMarkup, FONT_SIZE, wrapLines } from './chart-text';
import { chartSvg } from './draw-chart';
import { PALETTES } from './themes';

const WIDTH = 760;
const MARGIN = 16;
const LINE = 17;
const TITLE_SIZE = 13;
/** How much wider bold type of the title's size is than the type that is measured. */
const TITLE_SPREAD = 1.35;

/** A chart that can leave the app: on white, with its title above and its caption below. */
export function standaloneSvg(chart: Chart): string {
  const { font, text, muted, background } = PALETTES.print;
  const title = wrapLines(chart.title, WIDTH / TITLE_SPREAD);
  const caption = wrapLines(chart.caption, WIDTH);
  const chartTop = MARGIN + title.length * LINE + 8;
  const captionTop = chartTop + chartHeight(chart);
  const [width, height] = [WIDTH + 2 * MARGIN, captionTop + caption.length * LINE + MARGIN];
  const set = (lines: string[], top: number, style: string): string[] =>
    lines.map(
      (line, index) =>
        `<text x="${MARGIN}" y="${top + (index + 0.8) * LINE}" ${style}>${escapeMarkup(line)}</text>`,
    );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${font}">`,
    `<title>${escapeMarkup(chart.title)}</title>`,
    `<rect width="100%" height="100%" fill="${background}"/>`,
    ...set(title, MARGIN, `font-size="${TITLE_SIZE}" font-weight="bold" fill="${text}"`),
    `<g transform="translate(${MARGIN} ${chartTop})">${chartSvg(chart, 'print', WIDTH)}</g>`,
    ...set(caption, captionTop, `font-size="${FONT_SIZE}" fill="${muted}"`),
    '</svg>',
  ].join('\n');
}
