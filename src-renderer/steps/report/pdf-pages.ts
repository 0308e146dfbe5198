// Loaded only for a preview, since the reader is large. With its worker's code imported, it starts no worker.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

export interface PdfPage {
  /** Its width over its height. */
  shape: number;
  /** For those who cannot see the drawing. */
  text(): Promise<string>;
  draw(canvas: HTMLCanvasElement): Promise<void>;
}

/** In pixels: sharp at the widest that a page is shown. */
const DRAWN_WIDTH = 1700;

function pageOf(page: PDFPageProxy): PdfPage {
  const { width, height } = page.getViewport({ scale: 1 });
  return {
    shape: width / height,
    async text() {
      const { items } = await page.getTextContent();
      return items.map((item) => ('str' in item ? item.str + (item.hasEOL ? ' ' : '') : '')).join('');
    },
    async draw(canvas) {
      const viewport = page.getViewport({ scale: DRAWN_WIDTH / width });
      [canvas.width, canvas.height] = [viewport.width, viewport.height];
      await page.render({ canvas, viewport }).promise;
    },
  };
}

export async function openPdf(base64: string, signal: AbortSignal): Promise<PdfPage[]> {
  const loading = getDocument({ data: atob(base64), isEvalSupported: false, useWasm: false });
  signal.addEventListener('abort', () => void loading.destroy());
  const pdf = await loading.promise;
  return Promise.all(
    Array.from({ length: pdf.numPages }, async (_, index) => pageOf(await pdf.getPage(index + 1))),
  );
}
