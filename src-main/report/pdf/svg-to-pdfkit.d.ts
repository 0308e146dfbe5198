declare module 'svg-to-pdfkit' {
  interface Options {
    width: number;
    height: number;
    /** Takes one SVG unit as one point. */
    assumePt: boolean;
    warningCallback: (message: string) => void;
  }

  export default function addSvg(
    doc: PDFKit.PDFDocument,
    svg: string,
    x: number,
    y: number,
    options: Options,
  ): void;
}
