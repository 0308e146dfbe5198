import type { Chart } from '../../shared/presentation/charts/chart';
import { standaloneSvg } from '../../shared/presentation/charts/standalone-svg';

/** Enough for print at the width of a page. */
const PNG_SCALE = 3;

function base64Of(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
}

async function pngOf(svgBase64: string): Promise<string> {
  const image = new Image();
  image.src = `data:image/svg+xml;base64,${svgBase64}`;
  await image.decode();
  const canvas = document.createElement('canvas');
  canvas.width = image.naturalWidth * PNG_SCALE;
  canvas.height = image.naturalHeight * PNG_SCALE;
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1];
}

/** The bytes of a chart's file, in base 64: PNG or SVG, as the file's name asks. */
export async function chartFile(chart: Chart, fileName: string): Promise<string> {
  const svg = base64Of(standaloneSvg(chart));
  return /\.png$/i.test(fileName) ? pngOf(svg) : svg;
}
