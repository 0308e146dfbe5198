import { addSquare, CrossProducts, dot } from '../../stats/cross-products';
import { square } from '../../stats/elementary';
import type { BinaryCases } from '../cases';
import { sharesOf, worthOf } from '../weights';
import { calibrate, type Calibration } from './calibration';

/** Each group's favourable rate, with their covariance by rows. */
export interface Rates {
  rates: number[];
  covariance: number[];
}

/** Favourable, then unfavourable. */
type Sides = [number, number];

/** All that is kept of the rows for one proxied partition's favourable rates. */
export interface ProxySummary {
  /** By group: the expected number of people. */
  people: number[];
  /** By group: what a unit of its mass is worth as evidence. */
  worth: number[];
  weighted: Rates;
  /** Null where the chances do not tell the groups apart. */
  linear: Rates | null;
  /** By group, of the rows that are nearly sure to be in it. */
  thresholded: { people: number; mass: Sides; squares: Sides }[];
  calibrated: Calibration | null;
}

/** A covariance for every pair of groups is kept, so a wider intersection has only its cells. */
const MOST_GROUPS = 200;

/** By partition; null for one whose groups are certain. */
export function summariseProxies(cases: BinaryCases): (ProxySummary | null)[] {
  return cases.population.partitions.map(({ groups }, partition) => {
    const chancesOf = sharesOf(cases, partition);
    return chancesOf && groups.length <= MOST_GROUPS ? summarise(cases, partition, chancesOf) : null;
  });
}

function summarise(
  cases: BinaryCases,
  partition: number,
  chancesOf: (row: number) => Float64Array,
): ProxySummary {
  const { profileOfRow, predicted, frequency, weight } = cases;
  const { groups, parts, groupOfProfile } = cases.population.partitions[partition];
  const size = groups.length;
  const favoured = Number(cases.favourable === 'positive');
  const proxies = (cases.proxy?.attributes ?? []).filter(({ name, proxy }) => proxy && parts.includes(name));
  const forEachRow = (
    visit: (row: number, favourable: number, people: number, weight: number) => void,
  ): void => {
    for (let row = 0; row < profileOfRow.length; row++)
      if (profileOfRow[row] >= 0)
        visit(row, Number(predicted[row] === favoured), frequency?.[row] ?? 1, weight?.[row] ?? 1);
  };

  const [people, mass, squares, hits] = [0, 0, 0, 0].map(() => new Float64Array(size));
  const products = new Float64Array(size * size);
  const thresholded = groups.map(() => ({ people: 0, mass: [0, 0] as Sides, squares: [0, 0] as Sides }));
  forEachRow((row, favourable, count, weight) => {
    const chances = chancesOf(row);
    addSquare(products, chances, count * weight);
    for (let group = 0; group < size; group++) {
      people[group] += count * chances[group];
      mass[group] += count * weight * chances[group];
      squares[group] += count * square(weight) * chances[group];
      hits[group] += count * weight * chances[group] * favourable;
    }
    if (!proxies.every(({ proxy }) => proxy?.sure[row])) return;
    const sure = thresholded[groupOfProfile[profileOfRow[row]]];
    sure.people += count;
    sure.mass[1 - favourable] += count * weight;
    sure.squares[1 - favourable] += count * square(weight);
  });
  const weighted = hits.map((sum, group) => sum / mass[group]);
  const bread = new CrossProducts(products, size);
  const linear = bread.solve(hits);

  // Both are sandwich estimates. A row counts towards several groups, so their rates are far from independent.
  const [ofWeighted, ofLinear] = [0, 0].map(() => new Float64Array(size * size));
  const influence = new Float64Array(size);
  forEachRow((row, favourable, count, weight) => {
    const chances = chancesOf(row);
    addSquare(ofLinear, chances, count * square(weight * (favourable - dot(chances, linear))));
    for (let group = 0; group < size; group++)
      influence[group] = (chances[group] * (favourable - weighted[group])) / mass[group];
    addSquare(ofWeighted, influence, count * square(weight));
  });
  const solveRows = (matrix: readonly number[]): number[] =>
    transposed(
      groups.flatMap((_, row) => [...bread.solve(matrix.slice(row * size, (row + 1) * size))]),
      size,
    );
  return {
    people: [...people],
    worth: groups.map((_, group) => worthOf(mass[group], squares[group])),
    weighted: { rates: [...weighted], covariance: [...ofWeighted] },
    linear:
      bread.dropped.length > 0
        ? null
        : { rates: [...linear], covariance: solveRows(solveRows([...ofLinear])) },
    thresholded,
    calibrated: parts.length === 1 ? calibrate(cases, proxies[0], groups) : null,
  };
}

function transposed(matrix: readonly number[], size: number): number[] {
  return matrix.map((_, at) => matrix[(at % size) * size + Math.floor(at / size)]);
}
