import PDFDocument from 'pdfkit';
import type { Narrative } from '../../../shared/settings';
import type { Face, Fonts } from './fonts';
import type { TextStyle } from './styles';

/** A node of the structure that screen readers follow. */
export type Tag = PDFKit.PDFStructureElement;

/** pdfkit takes a scope, though its published types do not say so. */
type TagOptions = PDFKit.Mixins.StructureElementOptions & { scope?: 'Column' };

/** In ems, from the middle of a line down to its baseline, which all the fonts share. */
const BASELINE_DROP = 0.346;
const MARGINS = { side: 56, top: 60, bottom: 54 };
const PAPER = { A4: [595.28, 841.89], Letter: [612, 792] };

const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** Absorbs rounding, so that text fits a column that was measured from it. */
const SLACK = 0.01;

/**
 * Each with the spaces that follow it. A sum such as "(1 / 2) = 0.5" is one word, as is “Group A”. A line may also end after a hyphen
 * or a slash before a capital, as in a double name, but not within "four-fifths" or the name of a file.
 */
export function wordsOf(text: string): string[] {
  return text.split(/(?<= )(?<!“[^”]{0,8})(?<![/÷=] )(?![ /÷=] | )|(?<=\p{L}{2}[-/])(?=\p{Lu}\p{L})/u);
}

/**
 * Greedy wrapping that keeps the writer's own line breaks, and breaks a word only when it is wider than a line.
 * `measure` is told where each part starts, since the type may change along the text.
 */
export function wrapText(
  text: string,
  width: number,
  measure: (part: string, start: number) => number,
): string[] {
  let next = 0;
  return text.split('\n').flatMap((paragraph) => {
    let start = next;
    next += paragraph.length + 1;
    const fits = (part: string, used: number): boolean =>
      used + measure(part.trimEnd(), start) <= width + SLACK;
    if (fits(paragraph, 0)) return [paragraph.trimEnd()];
    const lines: string[] = [];
    let line = '';
    let used = 0;
    for (const word of wordsOf(paragraph)) {
      for (const part of fits(word, 0)
        ? [word]
        : Array.from(GRAPHEMES.segment(word), ({ segment }) => segment)) {
        if (line !== '' && part !== ' ' && !fits(part, used)) {
          lines.push(line.trimEnd());
          [line, used] = ['', 0];
        }
        line += part;
        used += measure(part, start);
        start += part.length;
      }
    }
    return [...lines, line.trimEnd()];
  });
}

class Document extends PDFDocument {
  /** Of a script that reorders and splits letters, whose glyphs alone would not give the text back. */
  actualText: string | null = null;

  /** It is marked inside the text object, since readers place it by the state that holds where the mark ends. */
  override addContent(operator: string): this {
    if (operator === 'ET' && this.actualText) this.endMarkedContent();
    super.addContent(operator);
    if (operator === 'BT' && this.actualText) this.markContent('Span', { actual: this.actualText });
    return this;
  }
}

/** A PDF being drawn, with its measures. Nothing here wraps or adds a page unasked. */
export class Sheet {
  readonly doc: Document;
  readonly root: Tag;
  readonly #fonts: Fonts;
  readonly #registered = new Set<Face>();
  /** How many of each have been laid out. */
  readonly numbered = { table: 0, chart: 0 };
  readonly left = MARGINS.side;
  readonly top = MARGINS.top;
  readonly right: number;
  readonly width: number;
  readonly height: number;

  constructor(paper: Narrative['paper'], fonts: Fonts, info: PDFKit.DocumentInfo) {
    const [pageWidth, pageHeight] = PAPER[paper];
    this.#fonts = fonts;
    this.width = pageWidth - 2 * MARGINS.side;
    this.right = this.left + this.width;
    this.height = pageHeight - MARGINS.top - MARGINS.bottom;
    this.doc = new Document({
      size: [pageWidth, pageHeight],
      autoFirstPage: false,
      pdfVersion: '1.7',
      // Packed afterwards, in a way that is the same on every machine.
      compress: false,
      tagged: true,
      lang: 'en-GB',
      displayTitle: true,
      // No default font, whose metrics would be loaded and never used.
      font: '',
      info,
    });
    this.root = this.doc.struct('Document');
    this.doc.addStructure(this.root);
  }

  /** The name by which the document knows a font. */
  #fontName(face: Face): string {
    // pdfkit takes a fontkit font as it is, though its published types do not say so.
    if (!this.#registered.has(face)) this.doc.registerFont(face, this.#fonts.get(face) as unknown as Buffer);
    this.#registered.add(face);
    return face;
  }

  measure(line: string, { weight, size }: TextStyle): number {
    return this.#fonts
      .runsOf(line, weight)
      .reduce(
        (width, { text, face }) => width + this.doc.font(this.#fontName(face), size).widthOfString(text),
        0,
      );
  }

  wrap(text: string, style: TextStyle, width: number): string[] {
    return wrapText(text, width, (part) => this.measure(part, style));
  }

  /** At most so many lines, with an ellipsis where more was left out. */
  clamp(text: string, style: TextStyle, width: number, most: number): string[] {
    const lines = this.wrap(text.replace(/\s+/g, ' '), style, width - this.measure('…', style));
    return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
  }

  /** `x` is the edge that the lines are aligned to. */
  write(lines: readonly string[], style: TextStyle, x: number, top: number, align?: 'right'): void {
    const { doc } = this;
    doc.fillColor(style.colour);
    lines.forEach((line, index) => {
      let left = align === 'right' ? x - this.measure(line, style) : x;
      const baseline = top + (index + 0.5) * style.leading + BASELINE_DROP * style.size;
      for (const { text, face } of this.#fonts.runsOf(line, style.weight)) {
        doc.actualText = face === 'devanagari' || face === 'thai' ? text : null;
        doc.font(this.#fontName(face), style.size);
        doc.text(text, left, baseline, { lineBreak: false, baseline: 'alphabetic', oblique: style.slanted });
        left += doc.widthOfString(text);
      }
    });
  }

  rule(y: number, colour: string, thickness = 0.5): void {
    this.within(null, () =>
      this.doc.moveTo(this.left, y).lineTo(this.right, y).lineWidth(thickness).stroke(colour),
    );
  }

  tag(type: string, parent: Tag = this.root, options: TagOptions = {}): Tag {
    const tag = this.doc.struct(type, options);
    parent.add(tag);
    return tag;
  }

  /** What is drawn becomes part of the tag's content. With no tag, screen readers pass over it. */
  within(tag: Tag | null, draw: () => void): void {
    if (tag) tag.add(this.doc.markStructureContent('Span'));
    else this.doc.markContent('Artifact');
    draw();
    this.doc.endMarkedContent();
  }
}
