import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import { EVIDENCE_FILE } from '../../../shared/report';
import { hasRightToLeft } from './right-to-left';

export type Weight = 'regular' | 'bold';
export type Fonts = Record<Weight, Font>;

function loadFont(name: string): Font {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
  const font = create(readFileSync(path));
  if (!('layout' in font)) throw new Error(`${path} is not a single font.`);
  return font;
}

export function loadFonts(): Fonts {
  return { regular: loadFont('DejaVuSansCondensed'), bold: loadFont('DejaVuSansCondensed-Bold') };
}

/** Marks that print as nothing but can hide or reorder text. The two joiners are part of Persian spelling. */
const INVISIBLE = /(?![\u200C\u200D])[\p{Cc}\p{Cf}]/u;
const BEYOND_ASCII = /[^\n -~]+/gu;

function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

/**
 * A copy of plain data in which every character that the fonts lack is spelt as its code point, with notes that tell
 * the reader so. It is done before layout, so that tables and charts make room for what is really printed.
 */
export function printable<Data>(data: Data, fonts: Fonts): { data: Data; notes: string[] } {
  const missing = new Set<string>();
  let rightToLeft = false;
  const canPrint = (character: string): boolean =>
    !INVISIBLE.test(character) &&
    Object.values(fonts).every((font) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
  const spell = (character: string): string => {
    if (canPrint(character)) return character;
    missing.add(codePointOf(character));
    return `[${codePointOf(character)}]`;
  };
  const copy = mapStrings(data, (text) =>
    text
      .normalize('NFC')
      .replace(/\r\n?|[\u2028\u2029]/g, '\n')
      .replaceAll('\t', ' ')
      .replace(BEYOND_ASCII, (stretch) => {
        const spelt = Array.from(stretch, spell).join('').replaceAll('][', ' ');
        rightToLeft ||= hasRightToLeft(spelt);
        return spelt;
      }),
  ) as Data;

  const exactText = `The exact text is in the attached file ${EVIDENCE_FILE}.`;
  const notes: string[] = [];
  if (missing.size > 0) {
    const [example] = missing;
    notes.push(
      'Characters that the report’s font cannot show are printed as their Unicode code points in square brackets, ' +
        `such as [${example}]. ${exactText}`,
    );
  }
  if (rightToLeft) {
    notes.push(
      'Names in right-to-left scripts read from the right. Where a name mixes both directions, its parts may ' +
        `stand in another order than elsewhere. ${exactText}`,
    );
  }
  return { data: copy, notes };
}
