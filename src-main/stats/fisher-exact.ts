/** Tables that tie with the observed one must count as "at least as extreme" in spite of rounding. */
const TIE = 1 + 1e-11;
const NEGLIGIBLE = 1e-300;

/**
 * Two-sided p-value for `hits` of `size` against `otherHits` of `otherSize`: the chance, with all margins fixed, of a
 * table no likelier than this one. Masses are built outwards from the mode by their ratios, so no factorial is formed
 * and the work grows with the square root of the rows. A value below about 1e-300 is returned as 0.
 */
export function fisherExact(hits: number, size: number, otherHits: number, otherSize: number): number {
  const counts = [hits, size, otherHits, otherSize];
  // Shares of people, as in proxied groups, are taken to the nearest person.
  if (!counts.every(Number.isInteger)) [hits, size, otherHits, otherSize] = counts.map(Math.round);
  const allHits = hits + otherHits;
  const mode = Math.floor(((allHits + 1) * (size + 1)) / (size + otherSize + 2));
  // P(k + 1) / P(k) of the hypergeometric distribution: 0 at the top of its range, infinite just below the bottom.
  const rise = (k: number): number =>
    ((allHits - k) * (size - k)) / ((k + 1) * (otherSize - allHits + k + 1));
  const next = (mass: number, k: number, step: number): number =>
    step > 0 ? mass * rise(k) : mass / rise(k - 1);

  let observed = 1;
  for (let k = mode, step = Math.sign(hits - mode); k !== hits; k += step) {
    observed = next(observed, k, step);
    if (observed < NEGLIGIBLE) return 0;
  }

  let total = 1;
  let extreme = observed * TIE >= 1 ? 1 : 0;
  for (const step of [-1, 1]) {
    for (let k = mode, mass = 1; mass > observed * Number.EPSILON; k += step) {
      mass = next(mass, k, step);
      total += mass;
      if (mass <= observed * TIE) extreme += mass;
    }
  }
  return Math.min(1, extreme / total);
}
