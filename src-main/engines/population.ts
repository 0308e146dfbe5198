import { EvenhandError } from '../../shared/errors';

/** One attribute's group for every row of the file. */
export interface GroupColumn {
  name: string;
  groups: string[];
  reference: number;
  /** With a proxy, the likeliest. */
  groupOfRow: Uint16Array;
  proxy?: {
    /** At `row * groups.length + group`: the chance of that group, which is 1 where it is known. */
    shares: Float32Array;
    /** 1 for a row whose group is known, or nearly certain. */
    sure: Uint8Array;
    /** Where the known groups are a random sample: each row's, or -1, and the proxy's own chances, laid out as `shares`. */
    sample?: { known: Int16Array; stated: Float32Array };
  };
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
  /** Rows belong to its groups only by chances. */
  proxied?: true;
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
  /** An option is one group of each proxied attribute. `profileOfRow` then holds each row's likeliest. */
  proxy?: {
    options: number;
    /** At `row * options + option`: its chance. */
    shares: Float32Array;
    /** At `profile * options + option`: the profile that has that option and the same certain groups, or -1. */
    siblings: Int32Array;
    /** All the attributes, proxied or not. */
    attributes: readonly GroupColumn[];
  };
}

const MAX_PROFILES = 20_000;
const MAX_OPTIONS = 64;
const CROSS = ' × ';

export function placeRows(
  analysed: Uint8Array,
  attributes: readonly GroupColumn[],
  intersections: readonly (readonly string[])[],
  frequency?: Float64Array,
): PlacedRows {
  const profileOfRow = new Int32Array(analysed.length);
  for (let row = 0; row < analysed.length; row++) profileOfRow[row] = analysed[row] ? 0 : -1;
  let profiles: number[][] = [[]];
  for (const attribute of attributes) profiles = splitProfiles(profiles, attribute, profileOfRow);
  const spread = attributes.some(({ proxy }) => proxy)
    ? spreadProfiles(profiles, attributes, profileOfRow)
    : null;
  profiles = spread?.profiles ?? profiles;
  const sizes = profiles.map(() => 0);
  for (let row = 0; intersections.length > 0 && row < analysed.length; row++)
    if (analysed[row]) sizes[profileOfRow[row]] += frequency ? frequency[row] : 1;

  const names = attributes.map(({ name }) => name);
  const partitions = [...names.map((name) => [name]), ...intersections].map((parts) =>
    partitionBy(
      parts.map((part) => names.indexOf(part)),
      attributes,
      profiles,
      sizes,
    ),
  );
  return { population: { profiles: profiles.length, partitions }, profileOfRow, proxy: spread?.proxy };
}

/** Sums of multiples of this are exact, and a 32-bit float holds each. */
const SHARE_GRAIN = 1 << 20;

/** Writes chances that add up to exactly 1, so that a proxy changes no count of any other attribute. Returns the largest's place. */
export function roundShares(chances: Float64Array, shares: Float32Array, start: number): number {
  let [likeliest, total] = [0, 0];
  for (let at = 0; at < chances.length; at++) {
    total += shares[start + at] = Math.round(chances[at] * SHARE_GRAIN) / SHARE_GRAIN;
    if (chances[at] > chances[likeliest]) likeliest = at;
  }
  shares[start + likeliest] += 1 - total;
  return likeliest;
}

/** Adds the profiles that rows may have besides their likeliest. Several proxies are taken to be independent. */
function spreadProfiles(
  likeliest: readonly number[][],
  attributes: readonly GroupColumn[],
  profileOfRow: Int32Array,
): { profiles: number[][]; proxy: PlacedRows['proxy'] } {
  const proxied = attributes.flatMap(({ proxy, groups }, place) =>
    proxy ? { place, width: groups.length, shares: proxy.shares } : [],
  );
  const options = proxied.reduce((product, { width }) => product * width, 1);
  if (options > MAX_OPTIONS) throw tooManyCombinations('The proxies', MAX_OPTIONS);
  const choices = proxied.reduce<number[][]>(
    (all, { width }) => all.flatMap((some) => Array.from({ length: width }, (_, group) => [...some, group])),
    [[]],
  );
  const shares = proxied.length === 1 ? proxied[0].shares : new Float32Array(profileOfRow.length * options);
  const chances = new Float64Array(options);
  const isPossible = new Uint8Array(likeliest.length * options);
  for (let row = 0; row < profileOfRow.length; row++) {
    if (profileOfRow[row] < 0) continue;
    if (proxied.length > 1) {
      choices.forEach((groups, option) => {
        chances[option] = proxied.reduce(
          (all, each, at) => all * each.shares[row * each.width + groups[at]],
          1,
        );
      });
      roundShares(chances, shares, row * options);
    }
    for (let option = 0; option < options; option++)
      if (shares[row * options + option] > 0) isPossible[profileOfRow[row] * options + option] = 1;
  }

  const siblingsOf = (profile: readonly number[]): number[][] =>
    choices.map((groups) =>
      profile.map((group, at) => groups[proxied.findIndex(({ place }) => place === at)] ?? group),
    );
  const possible = likeliest.flatMap(siblingsOf).filter((_, at) => isPossible[at]);
  const profiles = [...new Map(possible.map((profile) => [String(profile), profile])).values()].sort((a, b) =>
    a.reduce((order, group, at) => order || group - b[at], 0),
  );
  if (profiles.length > MAX_PROFILES)
    throw tooManyCombinations('With their proxies the attributes', MAX_PROFILES);
  const numbers = new Map(profiles.map((profile, number) => [String(profile), number]));
  const numberOf = (profile: readonly number[]): number => numbers.get(String(profile)) ?? -1;
  const moved = likeliest.map(numberOf);
  for (let row = 0; row < profileOfRow.length; row++)
    if (profileOfRow[row] >= 0) profileOfRow[row] = moved[profileOfRow[row]];
  const siblings = Int32Array.from(profiles.flatMap(siblingsOf), numberOf);
  return { profiles, proxy: { options, shares, siblings, attributes } };
}

function tooManyCombinations(subject: string, limit: number): EvenhandError {
  return new EvenhandError(
    'limit-exceeded',
    `${subject} form more than ${limit.toLocaleString('en')} combinations of groups. Merge some groups, or audit fewer attributes at once.`,
    { setting: 'attributes' },
  );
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
  if (split.length > MAX_PROFILES)
    throw tooManyCombinations(`With "${attribute.name}" the attributes`, MAX_PROFILES);
  for (let row = 0; row < profileOfRow.length; row++) {
    if (profileOfRow[row] >= 0) profileOfRow[row] = renumbered[profileOfRow[row]];
  }
  return split;
}

function partitionBy(
  parts: readonly number[],
  attributes: readonly GroupColumn[],
  profiles: readonly number[][],
  sizes: readonly number[],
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
      largestGroup(ordered.length, groupOfProfile, sizes),
    groupOfProfile,
    ...(parts.some((part) => attributes[part].proxy) && { proxied: true }),
  };
}

function largestGroup(
  groups: number,
  groupOfProfile: readonly number[],
  ofProfiles: readonly number[],
): number {
  const sizes = new Array<number>(groups).fill(0);
  ofProfiles.forEach((size, profile) => (sizes[groupOfProfile[profile]] += size));
  return sizes.indexOf(Math.max(...sizes));
}
