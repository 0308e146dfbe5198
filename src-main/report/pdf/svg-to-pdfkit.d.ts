declare module 'svg-to-pdfkit' {
  interface Options {
    width: number;
    height: number;
    /** Takes one SVG unit as one point. */
    assumePt: boolean;
    /** Gives the name of a registered font. Without it, letters outside Latin-1 vanish. */
    fontCallback: (family: string, bold: boolean) => string;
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
