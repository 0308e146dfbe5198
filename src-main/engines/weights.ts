import type { Cases, LabelCount, Sampled } from './cases';
import type { Sample } from './input';
import type { Cell } from './pool';

// Cells and labels count mass: people, times their sampling weight, times their chance of being in the cell's group. So
// any rate of them is the weighted one, and only an interval needs to know how many people lie behind it.

/** Visits each analysed row once for every profile that it may have. Its mass there is `people` times its weight. */
export function forEachShare(
  { profileOfRow, frequency, proxy }: Pick<Cases, 'profileOfRow' | 'frequency' | 'proxy'>,
  visit: (row: number, profile: number, people: number) => void,
): void {
  for (let row = 0; row < profileOfRow.length; row++) {
    const home = profileOfRow[row];
    if (home < 0) continue;
    const people = frequency ? frequency[row] : 1;
    if (!proxy) {
      visit(row, home, people);
      continue;
    }
    const { options, shares, siblings } = proxy;
    for (let option = 0; option < options; option++) {
      const share = shares[row * options + option];
      if (share > 0) visit(row, siblings[home * options + option], people * share);
    }
  }
}

/** An analysed row's chance of each of a partition's groups, overwritten by the next call. Null where groups are certain. */
export function sharesOf(
  { population, profileOfRow, proxy }: Pick<Cases, 'population' | 'profileOfRow' | 'proxy'>,
  partition: number,
): ((row: number) => Float64Array) | null {
  const { groups, groupOfProfile, proxied } = population.partitions[partition];
  if (!proxy || !proxied) return null;
  const { options, shares, siblings } = proxy;
  const chances = new Float64Array(groups.length);
  return (row) => {
    chances.fill(0);
    for (let option = 0; option < options; option++) {
      const share = shares[row * options + option];
      if (share > 0) chances[groupOfProfile[siblings[profileOfRow[row] * options + option]]] += share;
    }
    return chances;
  };
}

export function isWeighted({ pool }: Pick<Sample, 'pool'>): boolean {
  return pool.cells[0]?.sampled !== undefined;
}

function recounted<Own extends Sample>(sample: Own, by: keyof Sampled): Own {
  if (!isWeighted(sample)) return sample;
  const cells = sample.pool.cells.map(({ sampled, ...cell }): Cell => ({
    ...cell,
    rows: sampled?.[by] ?? 0,
  }));
  const labels = sample.labels.map(({ sampled, ...label }): LabelCount => ({
    ...label,
    count: sampled?.[by] ?? label.count,
  }));
  return { ...sample, pool: { ...sample.pool, cells }, labels };
}

/** The head counts, for what is reported as a number of people or of labels. */
export function unweighted<Own extends Sample>(sample: Own): Own {
  return recounted(sample, 'people');
}

/** The same cells and labels, counting squared weights. Any tally of it gives the squares of that tally. */
export function squared<Own extends Sample>(sample: Own): Own {
  return recounted(sample, 'squares');
}

export function squaresOf({ rows, sampled }: Cell): number {
  return sampled?.squares ?? rows;
}

/** What a unit of mass is worth as evidence. Mass times this is Kish's effective sample size. */
export function worthOf(mass: number, squares: number): number {
  return squares > 0 ? mass / squares : 1;
}

export function effectiveSize(cells: readonly Cell[]): number {
  const mass = cells.reduce((sum, { rows }) => sum + rows, 0);
  return Math.round(
    mass *
      worthOf(
        mass,
        cells.reduce((sum, cell) => sum + squaresOf(cell), 0),
      ),
  );
}

/**
 * `worthOf` for a rate whose hits and misses are known, each as its mass and its squares. Kish's size is too large where
 * the heavy weights lie on the rarer outcome, so the size that the rate's own variance implies (Korn and Graubard) caps it.
 */
export function worthOfRate(
  [hits, misses]: readonly number[],
  [ofHits, ofMisses]: readonly number[],
): number {
  const kish = worthOf(hits + misses, ofHits + ofMisses);
  if (hits === ofHits && misses === ofMisses) return kish;
  const spread = misses * misses * ofHits + hits * hits * ofMisses;
  return spread > 0 ? Math.min(kish, (hits * misses * (hits + misses)) / spread) : kish;
}

/** For a likelihood: on each side of each profile, the labels keep their relative weights and add up to their effective number. */
export function asEvidence(sample: Sample): Sample {
  if (!isWeighted(sample)) return sample;
  const { pool, labels } = sample;
  const armOf = ({ cell }: LabelCount): number => 2 * pool.cells[cell].profile + pool.cells[cell].predicted;
  const [mass, squares] = [0, 0].map(() => new Float64Array(2 * pool.population.profiles));
  for (const label of labels) {
    mass[armOf(label)] += label.count;
    squares[armOf(label)] += label.sampled?.squares ?? label.count;
  }
  const scaled = labels.map((label) => ({
    ...label,
    count: label.count * worthOf(mass[armOf(label)], squares[armOf(label)]),
  }));
  return { pool, labels: scaled };
}
