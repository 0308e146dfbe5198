import { EvenhandError } from '../../shared/errors';

/** One attribute's group for every row of the file. */
export interface GroupColumn {
  name: string;
  groups: string[];
  reference: number;
  groupOfRow: Uint16Array;
}

/** A split of the analysed rows into reported groups: an attribute, or an intersection of several. */
export interface Partition {
  name: string;
  /** The attributes that it crosses; a plain attribute names only itself. */
  parts: string[];
  /** Only groups that have analysed rows. */
  groups: string[];
  reference: number;
  groupOfProfile: number[];
}

/** A profile is one combination of groups, one from each attribute. With no attribute there is one profile. */
export interface Population {
  profiles: number;
  /** The attributes in order, then the intersections. */
  partitions: Partition[];
}

export interface PlacedRows {
  population: Population;
  /** -1 for a row that is not analysed. */
  profileOfRow: Int32Array;
}

const MAX_PROFILES = 20_000;
const CROSS = ' × ';

export function placeRows(
  analysed: Uint8Array,
  attributes: readonly GroupColumn[],
  intersections: readonly (readonly string[])[],
): PlacedRows {
  const profileOfRow = new Int32Array(analysed.length);
  for (let row = 0; row < analysed.length; row++) profileOfRow[row] = analysed[row] ? 0 : -1;
  let profiles: number[][] = [[]];
  for (const attribute of attributes) profiles = splitProfiles(profiles, attribute, profileOfRow);

  const names = attributes.map(({ name }) => name);
  const partitions = [...names.map((name) => [name]), ...intersections].map((parts) =>
    partitionBy(
      parts.map((part) => names.indexOf(part)),
      attributes,
      profiles,
      profileOfRow,
    ),
  );
  return { population: { profiles: profiles.length, partitions }, profileOfRow };
}

/** Numbers the profiles in the order of their groups, so that the order of the rows changes no result. */
function splitProfiles(profiles: number[][], attribute: GroupColumn, profileOfRow: Int32Array): number[][] {
  const width = attribute.groups.length;
  const renumbered = new Int32Array(profiles.length * width);
  for (let row = 0; row < profileOfRow.length; row++) {
    if (profileOfRow[row] < 0) continue;
    profileOfRow[row] = profileOfRow[row] * width + attribute.groupOfRow[row];
    renumbered[profileOfRow[row]] = 1;
  }
  const split: number[][] = [];
  renumbered.forEach((present, key) => {
    if (present) renumbered[key] = split.push([...profiles[Math.floor(key / width)], key % width]) - 1;
  });
  if (split.length > MAX_PROFILES) {
    throw new EvenhandError(
      'limit-exceeded',
      `With "${attribute.name}" the attributes form more than ${MAX_PROFILES.toLocaleString('en')} combinations of groups. Merge some groups, or audit fewer attributes at once.`,
      { setting: 'attributes' },
    );
  }
  for (let row = 0; row < profileOfRow.length; row++) {
    if (profileOfRow[row] >= 0) profileOfRow[row] = renumbered[profileOfRow[row]];
  }
  return split;
}

function partitionBy(
  parts: readonly number[],
  attributes: readonly GroupColumn[],
  profiles: readonly number[][],
  profileOfRow: Int32Array,
): Partition {
  const keyOf = (profile: readonly number[]): number =>
    parts.reduce((key, part) => key * attributes[part].groups.length + profile[part], 0);
  const members = new Map(profiles.map((profile) => [keyOf(profile), profile]));
  const ordered = [...members].sort(([a], [b]) => a - b);
  const groupOfKey = new Map(ordered.map(([key], group) => [key, group]));
  const groupOfProfile = profiles.map((profile) => groupOfKey.get(keyOf(profile)) ?? 0);
  const names = parts.map((part) => attributes[part].name);
  return {
    name: names.join(CROSS),
    parts: names,
    groups: ordered.map(([, profile]) =>
      parts.map((part) => attributes[part].groups[profile[part]]).join(CROSS),
    ),
    // Nobody may belong to all the reference groups at once.
    reference:
      groupOfKey.get(keyOf(attributes.map(({ reference }) => reference))) ??
      largestGroup(ordered.length, groupOfProfile, profileOfRow),
    groupOfProfile,
  };
}

function largestGroup(groups: number, groupOfProfile: readonly number[], profileOfRow: Int32Array): number {
  const sizes = new Array<number>(groups).fill(0);
  for (const profile of profileOfRow) if (profile >= 0) sizes[groupOfProfile[profile]]++;
  return sizes.indexOf(Math.max(...sizes));
}
