import { naturalOrder, tidy, wordsOf } from './spelling';

/** Each runs from lowest to highest; words joined by | share a place. */
const SCALES = [
  'minimal|minimum|lowest, very low, low|l, low medium|medium low|low moderate|moderate low|below average, medium|med|mid|middle|moderate|average|m, medium high|moderate high|high medium|high moderate|above average|elevated, high|h, very high, highest|maximum|extreme|severe|critical',
  'very poor, poor, fair, good, very good, excellent, exceptional',
  'deep subprime, subprime, near prime, prime, prime plus, super prime|superprime',
  'faible|bas, moyen|modéré, élevé|haut',
  'niedrig|gering, mittel, hoch',
  'bajo|baixo, medio|médio|moderado, alto',
].map((scale) => scale.split(', ').map((place) => place.split('|')));

/** Lenders' grades, from the least risk to the most. */
const LETTERS = Array.from('ABCDEFG');
const GRADES = [LETTERS, LETTERS.flatMap((letter) => Array.from('12345', (step) => letter + step))];

/** The values from lowest to highest, if they are recognised as ordered bands. */
export function orderBands(values: readonly string[]): string[] {
  if (values.length < 2) return [];
  for (const grades of GRADES) {
    const places = values.map((value) => grades.indexOf(tidy(value).toUpperCase()));
    // A grade that nobody has may still be the threshold.
    if (!places.includes(-1)) return grades.slice(Math.min(...places), Math.max(...places) + 1);
  }
  const names = values.map((value) =>
    wordsOf(value)
      .filter((word) => word !== 'risk')
      .join(' '),
  );
  const placings = SCALES.map((scale) =>
    names.map((name) => scale.findIndex((place) => place.includes(name))),
  );
  const places = placings.find((found) => !found.includes(-1) && new Set(found).size === found.length);
  if (places) {
    return values
      .map((value, index) => ({ value: tidy(value), place: places[index] }))
      .sort((a, b) => a.place - b.place)
      .map(({ value }) => value);
  }
  return isNumbered(values) ? values.map(tidy).sort(naturalOrder) : [];
}

/** "Tier 1", "Tier 2"; "1 - Low", "2 - High"; "300-579", "580-669". */
function isNumbered(values: readonly string[]): boolean {
  const parts = values.map((value) =>
    /^([\p{L} ]*?) ?(\d+)(?:$|\+$| ?[-–:.)] ?\p{L}| \p{L}| ?[-–] ?\d+$)/u.exec(tidy(value)),
  );
  const distinct = (index: number): number => new Set(parts.map((part) => part?.[index].toLowerCase())).size;
  return !parts.includes(null) && distinct(1) === 1 && distinct(2) === values.length;
}
