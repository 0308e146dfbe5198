import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font, type GlyphRun } from 'fontkit';
import { directionalRuns } from './right-to-left';

export type Weight = 'regular' | 'bold';
export type Fonts = Record<Weight, Font>;

/** Ligatures would spoil searching and copying in some readers. */
const FEATURES = { liga: false, clig: false };

function loadFont(name: string): Font {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
  const font = create(readFileSync(path));
  if (!('layout' in font)) throw new Error(`${path} is not a single font.`);
  const layout = font.layout.bind(font);
  // Body text and the text in charts both reach the page through this method.
  font.layout = (text: string): GlyphRun => {
    const runs = directionalRuns(text).map((run) =>
      layout(run.text, { ...FEATURES }, null, null, run.direction),
    );
    const [whole = layout(''), ...rest] = runs;
    whole.glyphs.push(...rest.flatMap((run) => run.glyphs));
    whole.positions.push(...rest.flatMap((run) => run.positions));
    return whole;
  };
  return font;
}

export function loadFonts(): Fonts {
  return { regular: loadFont('DejaVuSans'), bold: loadFont('DejaVuSans-Bold') };
}
