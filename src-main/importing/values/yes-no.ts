import { fold } from './spelling';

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
