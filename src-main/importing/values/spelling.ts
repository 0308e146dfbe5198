const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g;

/** Text as it is shown: composed, with single spaces and no padding. */
export function tidy(text: string): string {
  return text.normalize('NFC').replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
}

/** Equal for spellings that differ only in case, spacing, Unicode form, the style of a dash or apostrophe, or as 1.0 or 1e+00 from 1. */
export function fold(text: string): string {
  if (/^(?:\w*|\d+\.\d*[1-9])$/.test(text)) return text.toLowerCase();
  return tidy(text.normalize('NFKC'))
    .toUpperCase()
    .toLowerCase()
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/ ?([-/]) ?/g, '$1')
    .replace(/^-?\d(?:\.\d+)?e\+0\d$/, (number) => String(Number(number)))
    .replace(/^(-?\d+)[.,](?:00?|0{4,})$/, '$1');
}

/** The words of a name, so that "Case ID", "case_id" and "caseId" are alike. */
export function wordsOf(name: string): string[] {
  return fold(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Alphabetical, but with 2 before 10. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true })
  .compare;

/** What R, pandas, SQL, SAS, Stata and spreadsheets write for no value. */
const USUALLY_MISSING = [
  ...['', 'na', 'n/a', 'n.a.', 'nan', 'null', '(null)', '<null>', '[null]', '<na>', '\\n', '.', '?', '-'],
  ...['--', 'missing', '(blank)', '#n/a', '#null!', '#value!', '#div/0!', '#ref!', '#name?', '#num!'],
];

type MissingTest = (text: string) => boolean;

/** "None" is not among the usual spellings, since it is a real answer about religion or disability. */
export function missingTest(declared: readonly string[]): MissingTest {
  const spellings = new Set([...USUALLY_MISSING, ...declared.map(fold)]);
  return (text) => spellings.has(fold(text));
}

export const isUsuallyMissing: MissingTest = missingTest([]);

/** Spreadsheets write TRUE and FALSE in the language of whoever saved them. */
const YES = new Set(
  '1 +1 true t yes y positive pos oui vrai ja wahr waar sí si sì sim verdadero verdadeiro vero'.split(' '),
);
const NO = new Set('0 false f no n negative neg non faux nein nee falsch onwaar não falso'.split(' '));

/** Null for anything but the usual spellings of yes and no. */
export function yesOrNo(text: string): boolean | null {
  const key = fold(text).replace(/^([01])[.,]000$/, '$1');
  if (YES.has(key)) return true;
  return NO.has(key) ? false : null;
}

/** Yes, Y, 1 and TRUE are one value. */
export function sameAnswer(a: string, b: string): boolean {
  return fold(a) === fold(b) || (yesOrNo(a) !== null && yesOrNo(a) === yesOrNo(b));
}

/** Finds a class by its exact name, or else by a spelling that fits no other class. -1 if there is none. */
export function classFinder(classes: readonly string[]): (name: string) => number {
  const exact = new Map(classes.map((name, index) => [name, index]));
  const loose = new Map<string, number>();
  classes.forEach((name, index) => loose.set(fold(name), loose.has(fold(name)) ? -1 : index));
  return (name) => exact.get(tidy(name)) ?? loose.get(fold(name)) ?? -1;
}

const REMEMBERED_CELLS = 20_000;

/** Folding a spelling is slow, and most columns repeat a few. */
export function remembering<T>(compute: (cell: string) => T): (cell: string) => T {
  const known = new Map<string, T>();
  return (cell) => {
    let result = known.get(cell);
    if (result === undefined) {
      result = compute(cell);
      if (known.size < REMEMBERED_CELLS) known.set(cell, result);
    }
    return result;
  };
}
