import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font, type GlyphRun } from 'fontkit';
import { directionalRuns } from './right-to-left';

export type Weight = 'regular' | 'bold';
export type Fonts = Record<Weight, Font>;

/** Ligatures would spoil searching and copying in some readers. */
const FEATURES = { liga: false, clig: false };

/** Latin letters, figures and punctuation: one glyph each, with no marks to place and no forms to choose. */
const NEEDS_NO_SHAPING = /^[ -~\u00A0-\u00AC\u00AE-\u017F\u2013-\u2026\u2212]*$/;

/** The font's old-style kerning table, which fontkit reads but does not declare. */
interface Kerned {
  kern: { tables: { subtable: { pairs: { left: number; right: number; value: number }[] } }[] };
}

/** Full shaping took a seventh of a report's time, and for plain text all that it does is kern. */
function plainLayout(font: Font): (text: string) => GlyphRun {
  const keyOf = (left: number, right: number): number => left * font.numGlyphs + right;
  const [{ subtable }] = (font as Font & Kerned).kern.tables;
  const kerning = new Map(subtable.pairs.map(({ left, right, value }) => [keyOf(left, right), value]));
  return (text) => {
    const glyphs = font.glyphsForString(text);
    const positions = glyphs.map(({ id, advanceWidth }, index) => {
      const kern = index + 1 < glyphs.length ? kerning.get(keyOf(id, glyphs[index + 1].id)) : 0;
      return { xAdvance: advanceWidth + (kern ?? 0), yAdvance: 0, xOffset: 0, yOffset: 0 };
    });
    return {
      glyphs,
      positions,
      // Asked after pdfkit has scaled the positions.
      get advanceWidth() {
        return positions.reduce((sum, { xAdvance }) => sum + xAdvance, 0);
      },
    } as GlyphRun;
  };
}

function shapedLayout(font: Font): (text: string) => GlyphRun {
  const layout = font.layout.bind(font);
  return (text) => {
    const [whole, ...rest] = directionalRuns(text).map((run) =>
      layout(run.text, { ...FEATURES }, null, null, run.direction),
    );
    whole.glyphs.push(...rest.flatMap((run) => run.glyphs));
    whole.positions.push(...rest.flatMap((run) => run.positions));
    return whole;
  };
}

function loadFont(name: string): Font {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
  const font = create(readFileSync(path));
  if (!('layout' in font)) throw new Error(`${path} is not a single font.`);
  const [plain, shaped] = [plainLayout(font), shapedLayout(font)];
  // Body text and the text in charts both reach the page through this method.
  font.layout = (text: string): GlyphRun => (NEEDS_NO_SHAPING.test(text) ? plain(text) : shaped(text));
  return font;
}

export function loadFonts(): Fonts {
  return { regular: loadFont('DejaVuSansCondensed'), bold: loadFont('DejaVuSansCondensed-Bold') };
}
