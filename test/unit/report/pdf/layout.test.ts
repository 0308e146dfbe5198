import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Fonts, printable } from '../../../../src-main/report/pdf/fonts';
import { paginate } from '../../../../src-main/report/pdf/paginate';
import { visualRuns } from '../../../../src-main/report/pdf/right-to-left';
import { wrapText } from '../../../../src-main/report/pdf/sheet';
import { columnWidths } from '../../../../src-main/report/pdf/table-pieces';
import { sum } from '../../../../src-main/stats/sums';

const SEEDED = { seed: 6, numRuns: 300 };
const fonts = new Fonts();
const asian = fc
  .oneof(...[0x900, 0xe00, 0x3040, 0x4e00, 0xac00].map((min) => fc.integer({ min, max: min + 127 })))
  .map((code) => String.fromCodePoint(code));
const letters = (text: string) => text.length;

describe('wrapping', () => {
  it('loses no letter, and fits every line', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aaaaB  -/=\n'), maxLength: 120, size: 'max' });
    fc.assert(
      fc.property(text, fc.integer({ min: 1, max: 30 }), (given, width) => {
        const lines = wrapText(given, width, letters);
        expect(lines.join('').replace(/\s/g, '')).toBe(given.replace(/\s/g, ''));
        for (const line of lines) expect(line.length).toBeLessThanOrEqual(width);
      }),
      SEEDED,
    );
  });

  it('breaks a double name, but not a sum or a file’s name', () => {
    expect(wrapText('for African-American', 13, letters)).toEqual(['for African-', 'American']);
    expect(wrapText('it is (1 / 2) = 0.5', 14, letters)).toEqual(['it is', '(1 / 2) = 0.5']);
    expect(wrapText('in evenhand-evidence.json', 22, letters)).toEqual(['in', 'evenhand-evidence.json']);
  });
});

it('places every piece once, in order and on the page, and parts none that could stay together', () => {
  const piece = fc.record({
    height: fc.integer({ min: 1, max: 30 }),
    spaceAbove: fc.nat(5),
    keepWithNext: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (shapes) => {
      // Never more than two are kept with the next, so that every run fits a page of 110.
      const pieces = shapes.map((shape, index) => ({
        ...shape,
        keepWithNext: shape.keepWithNext && index % 3 > 0,
        draw: () => undefined,
      }));
      const pages = paginate(pieces, 110);
      expect(pages.flat().map((placed) => pieces.indexOf(placed.piece))).toEqual([...pieces.keys()]);
      for (const page of pages) {
        page.forEach(({ top, piece: { height } }, index) =>
          expect(top + height).toBeLessThanOrEqual(page[index + 1]?.top ?? 110),
        );
      }
      for (const page of pages.slice(0, -1)) expect(page.at(-1)?.piece.keepWithNext).toBe(false);
    }),
    SEEDED,
  );
});

it('fills the width with columns, and gives each its least where there is room', () => {
  const need = fc.record({ least: fc.nat(120), body: fc.nat(400), most: fc.nat(200) });
  fc.assert(
    fc.property(fc.array(need, { minLength: 1, maxLength: 9 }), (needs) => {
      const widths = columnWidths(needs, 480);
      expect(sum(widths)).toBeLessThanOrEqual(480 + 1e-9);
      expect(sum(widths)).toBeGreaterThan(479.5);
      const hasRoom = sum(needs.map(({ least }) => least)) <= 480;
      expect(widths.every((width, index) => width >= needs[index].least)).toBe(hasRoom);
    }),
    SEEDED,
  );
});

describe('the fonts', () => {
  it('are never asked for a glyph that they lack, whatever the text', () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), fc.string({ unit: asian })),
        (text) => {
          const printed = printable(text, fonts).data.replaceAll('\n', '');
          for (const weight of ['regular', 'bold'] as const)
            expect(
              fonts.runsOf(printed, weight).flatMap(({ text, face }) =>
                fonts
                  .get(face)
                  .layout(text)
                  .glyphs.map(({ id }) => id),
              ),
            ).not.toContain(0);
        },
      ),
      SEEDED,
    );
  });

  it('spell out what they lack and what would print as nothing, and say so', () => {
    expect(printable(['Łódź ≥ 62'], fonts)).toEqual({ data: ['Łódź ≥ 62'], notes: [] });
    const { data, notes } = printable({ name: 'ሰላ a\u202Eb' }, fonts);
    expect(data.name).toBe('[U+1230 U+120B] a[U+202E]b');
    expect(notes).toEqual([expect.stringContaining('[U+1230]')]);
  });
});

describe('right-to-left text', () => {
  it('runs from the right, and leaves the figures around it in place', () => {
    const shown = (line: string) => visualRuns(line).join('');
    expect(shown('21.4 in “מחוז תל 12” (18.2 to 24.6)')).toBe('21.4 in “12 תל מחוז” (18.2 to 24.6)');
    expect(shown('מחוז (מרכז)')).toBe('(מרכז) מחוז');
    expect(shown('For מחוז (מרכז): 21.4% of 80')).toBe('For (מרכז) מחוז: 21.4% of 80');
  });

  it.each([
    ['digits and brackets that touch a word', 'אב(12)', '(12)בא'],
    ['Latin letters that touch a word', 'Aאב-B', 'Aבא-B'],
    ['Arabic digits', 'حي ١٢', '١٢ يح'],
    ['a character beyond 16 bits', 'אב 😀', '😀 בא'],
  ])('reaches the page in order, with %s', (_, line, leftToRight) => {
    const glyphs = visualRuns(line).flatMap((run) => fonts.get('regular').layout(run).glyphs);
    expect(String.fromCodePoint(...glyphs.flatMap(({ codePoints }) => codePoints))).toBe(leftToRight);
  });
});
