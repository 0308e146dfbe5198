import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import { EVIDENCE_FILE } from '../../../shared/report';
import { hasRightToLeft, visualRuns } from './right-to-left';

export type Weight = 'regular' | 'bold';

const noto = (name: string): string =>
  `@expo-google-fonts/noto-sans-${name.toLowerCase()}/400Regular/NotoSans${name}_400Regular.ttf`;

const FILES = {
  regular: 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf',
  bold: 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf',
  devanagari: noto('Devanagari'),
  thai: noto('Thai'),
  han: noto('SC'),
  hangul: noto('KR'),
};

export type Face = keyof typeof FILES;

/** For what the main font lacks, in one weight. Chinese and Japanese share a font, and Korean has a few more ideographs. */
const OTHER_SCRIPTS: [Face, RegExp][] = [
  ['devanagari', /[\u0900-\u097F]/],
  ['thai', /[\u0E00-\u0E7F]/],
  ['han', /[\u2E80-\u312F\u3190-\u9FFF\uF900-\uFAFF\uFE30-\uFE4F\uFF00-\uFFEF\u{20000}-\u{3FFFF}]/u],
  ['hangul', /[\u1100-\u11FF\u3130-\uD7FF\uF900-\uFAFF]/],
];
const MAY_BE_OTHER = /[\u0900-\u11FF\u2E80-\uFFFF]/;
const JOINER = /[\u200C\u200D]/;

/** Each font is read when it is first needed. A set serves one document, since fontkit remembers what a glyph stood for. */
export class Fonts {
  readonly #loaded = new Map<Face, Font>();

  get(face: Face): Font {
    const font =
      this.#loaded.get(face) ?? create(readFileSync(createRequire(import.meta.url).resolve(FILES[face])));
    if (!('layout' in font)) throw new Error(`${FILES[face]} is not a single font.`);
    this.#loaded.set(face, font);
    return font;
  }

  /** Null where no font has the character. */
  faceOf(character: string, weight: Weight): Face | null {
    const has = (face: Face): boolean => this.get(face).hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
    if (has('regular') && has('bold')) return weight;
    return OTHER_SCRIPTS.find(([face, script]) => script.test(character) && has(face))?.[0] ?? null;
  }

  /** One line as runs to be drawn singly, from left to right, each in the font that has its letters. */
  runsOf(line: string, weight: Weight): { text: string; face: Face }[] {
    return visualRuns(line).flatMap((run) => {
      if (!MAY_BE_OTHER.test(run)) return { text: run, face: weight };
      const runs: { text: string; face: Face }[] = [];
      for (const character of run) {
        const [last, face] = [runs.at(-1), this.faceOf(character, weight) ?? weight];
        if (last && (last.face === face || (last.face === 'devanagari' && JOINER.test(character))))
          last.text += character;
        else runs.push({ text: character, face });
      }
      return runs;
    });
  }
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
    !INVISIBLE.test(character) && fonts.faceOf(character, 'regular') !== null;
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
      'Characters that the report’s fonts cannot show are printed as their Unicode code points in square brackets, ' +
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
