const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g;

/** Text as it is shown: composed, with single spaces and no padding. */
export function tidy(text: string): string {
  return text.normalize('NFC').replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
}

/** Equal for spellings that differ only in case, spacing, Unicode form, the style of a dash or apostrophe, or as 1.0 or 1e+00 from 1. */
export function fold(text: string): string {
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
