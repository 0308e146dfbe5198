import type { Sample } from '../input';
import { unweighted } from '../weights';
import { publishable } from './subtraction';

/** Each lets out more of a group than the one before, and needs it. A name goes with a size: it would tell of a least one. */
const LEVELS = ['size', 'decisions', 'outcomes', 'tiers'] as const;
export type Level = (typeof LEVELS)[number];

/** What may be published of each group. */
export interface Clearance {
  everyone(level: Level): boolean;
  /** `attribute` is null for a predicted class. */
  group(attribute: string | null, name: string, level: Level): boolean;
}

interface Group {
  key: string;
  cells: number[];
  isIntersection: boolean;
}

const keyOf = (attribute: string | null, name: string): string => JSON.stringify([attribute, name]);

/** Each tier's people and known outcomes. A threshold inside a tier splits it, since the decisions are published too. */
function tierTables(
  { pool, labels }: Sample,
  placeOfCell: readonly number[],
  places: number,
): Float64Array[] {
  if (pool.kind !== 'binary' || !pool.tiers) return [];
  const { cells, bands, tiers } = pool;
  const tables = new Map<string, Float64Array>();
  const add = (cell: number, kind: number | 'people', count: number): void => {
    const { band, predicted } = cells[cell];
    const key = `${tiers.cuts.filter((cut) => cut <= bands[band].low).length} ${predicted} ${kind}`;
    const table = tables.get(key) ?? new Float64Array(places);
    table[placeOfCell[cell]] += count;
    tables.set(key, table);
  };
  cells.forEach(({ rows }, cell) => add(cell, 'people', rows));
  for (const { cell, outcome, count } of labels) add(cell, outcome, count);
  return [...tables.values()];
}

/**
 * The finest table that any group is a sum of: by profile, and with classes by prediction too. It is split again by
 * the kinds of case that each level tells apart.
 */
function tabulate({ pool, labels }: Sample): {
  places: { profile: number; predicted: number }[];
  tables: Record<Level, Float64Array[]>;
} {
  const isBinary = pool.kind === 'binary';
  const places: { profile: number; predicted: number }[] = [];
  const known = new Map<string, number>();
  const placeOfCell = pool.cells.map(({ profile, predicted }) => {
    const key = isBinary ? `${profile}` : `${profile} ${predicted}`;
    const place = known.get(key) ?? places.push({ profile, predicted }) - 1;
    known.set(key, place);
    return place;
  });
  const [size, decisions, outcomes] = [1, 2, 4].map((length) =>
    Array.from({ length }, () => new Float64Array(places.length)),
  );
  const sideOf = (cell: number): number => (isBinary ? pool.cells[cell].predicted : 0);
  pool.cells.forEach(({ rows }, cell) => {
    size[0][placeOfCell[cell]] += rows;
    decisions[sideOf(cell)][placeOfCell[cell]] += rows;
  });
  for (const { cell, outcome, count } of labels)
    outcomes[2 * sideOf(cell) + Number(outcome === pool.cells[cell].predicted)][placeOfCell[cell]] += count;
  return {
    places,
    tables: { size, decisions, outcomes, tiers: tierTables({ pool, labels }, placeOfCell, places.length) },
  };
}

/**
 * Large groups go first and intersections late, so that the least telling figures are held back. Where groups are
 * compared the total goes last, or three people of unknown sex would cost the comparison of all women with all men.
 */
export function clearGroups(sample: Sample, minimum: number): Clearance {
  const { pool } = sample;
  const { places, tables } = tabulate(unweighted(sample));
  const [sizes] = tables.size;
  const groupsOf = (
    attribute: string | null,
    names: string[],
    groupOfPlace: number[],
    parts = 1,
  ): Group[] => {
    const groups = names.map((name): Group => ({
      key: keyOf(attribute, name),
      cells: [],
      isIntersection: parts > 1,
    }));
    groupOfPlace.forEach((group, place) => groups[group].cells.push(place));
    return groups;
  };
  const everyone: Group = { key: '', cells: [...places.keys()], isIntersection: false };
  const groups = [
    ...pool.population.partitions.flatMap(({ name, groups, groupOfProfile, parts }) =>
      groupsOf(
        name,
        groups,
        places.map(({ profile }) => groupOfProfile[profile]),
        parts.length,
      ),
    ),
    ...(pool.kind === 'classes'
      ? groupsOf(
          null,
          pool.classes,
          places.map(({ predicted }) => predicted),
        )
      : []),
  ];
  const ranked = groups
    .map((group) => ({ ...group, size: group.cells.reduce((total, cell) => total + sizes[cell], 0) }))
    .sort((a, b) => Number(a.isIntersection) - Number(b.isIntersection) || b.size - a.size);
  let cleared: Group[] = pool.kind === 'binary' ? [...ranked, everyone] : [everyone, ...ranked];
  const reached = new Map<string, number>();
  LEVELS.forEach((level, rank) => {
    cleared = publishable(cleared, tables[level], sizes, minimum);
    for (const { key } of cleared) reached.set(key, rank);
  });
  const reaches = (key: string, level: Level): boolean => (reached.get(key) ?? -1) >= LEVELS.indexOf(level);
  return {
    everyone: (level) => reaches(everyone.key, level),
    group: (attribute, name, level) => reaches(keyOf(attribute, name), level),
  };
}
