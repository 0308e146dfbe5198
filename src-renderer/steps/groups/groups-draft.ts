import type { AttributeSummary } from '../../../shared/population';
import { capitalised } from '../../../shared/presentation/terms';
import type { Attribute, Exclusion, Settings } from '../../../shared/settings';
import type { ColumnProfile } from '../../../shared/source';

export interface GroupsDraft {
  attributes: Attribute[];
  /** By place among the attributes, since their names change as they are typed. */
  intersections: number[][];
  exclusions: Exclusion[];
}

type GroupSettings = Pick<Settings, keyof GroupsDraft>;

/** A number with more values than this is banded when it is added. */
const MOST_UNBANDED_VALUES = 12;
/** The age that United States lending law singles out. */
const PROTECTED_AGE = 62;

export function toDraft({ attributes, intersections, exclusions }: GroupSettings): GroupsDraft {
  const placeOf = (name: string): number => attributes.findIndex((attribute) => attribute.name === name);
  return { attributes, intersections: intersections.map((names) => names.map(placeOf)), exclusions };
}

export function toSettings({ attributes, intersections, exclusions }: GroupsDraft): GroupSettings {
  const named = attributes.map((attribute) => ({ ...attribute, name: attribute.name.trim() }));
  return {
    attributes: named,
    intersections: intersections.map((places) => places.map((place) => named[place].name)),
    exclusions,
  };
}

const lacksValue = ({ test, value }: Exclusion): boolean => test !== 'missing' && value.trim() === '';

function problemWithNames(attributes: readonly Attribute[]): string | null {
  const names = attributes.map(({ name }) => name.trim());
  if (names.includes('')) return 'Give every attribute a name.';
  if (attributes.some(({ proxy }) => proxy?.columns.some(({ group }) => group.trim() === '')))
    return 'Give each of a proxy’s groups a name.';
  return new Set(names).size < names.length ? 'Give each attribute a different name.' : null;
}

export function problemWithGroups({ attributes, exclusions }: GroupsDraft): string | null {
  if (exclusions.some(lacksValue)) return 'Give every exclusion a value to test.';
  if (exclusions.some(({ reason }) => reason.trim() === '')) return 'Give every exclusion a reason.';
  return problemWithNames(attributes);
}

/** As much of an unfinished draft as can be counted, so that an exclusion's effect shows before its reason is typed. */
export function countableSettings(draft: GroupsDraft): GroupSettings | null {
  if (problemWithNames(draft.attributes)) return null;
  const exclusions = draft.exclusions
    .filter((exclusion) => !lacksValue(exclusion))
    .map((exclusion) => ({ ...exclusion, reason: exclusion.reason.trim() || 'No reason given yet' }));
  return toSettings({ ...draft, exclusions });
}

export function newAttribute({ name, numeric, distinct, least, greatest }: ColumnProfile): Attribute {
  const attribute = { name, column: name, reference: null, renames: [], cuts: [] };
  if (!numeric || distinct <= MOST_UNBANDED_VALUES || least === null || greatest === null) return attribute;
  const isAge = /(^|[^a-z])age([^a-z]|$)/i.test(name) && greatest >= PROTECTED_AGE;
  return { ...attribute, cuts: [isAge ? PROTECTED_AGE : Number(((least + greatest) / 2).toPrecision(2))] };
}

/** Columns such as `pr_white` and `pr_black` name their groups by the words in which they differ. */
export function proxiedAttribute(name: string, columns: readonly string[]): Attribute {
  const words = columns.map((column) => column.split(/[\s_.-]+/));
  const groups = words.map((own) =>
    own.filter((word) => !words.every((other) => other.includes(word))).join(' '),
  );
  const proxied = columns.map((column, place) => ({ group: capitalised(groups[place] || column), column }));
  return {
    name,
    column: name,
    reference: null,
    renames: [],
    cuts: [],
    proxy: { columns: proxied, known: 'none' },
  };
}

export function withoutAttribute(
  { attributes, intersections }: GroupsDraft,
  removed: number,
): Omit<GroupsDraft, 'exclusions'> {
  return {
    attributes: attributes.filter((_, place) => place !== removed),
    intersections: intersections
      .filter((places) => !places.includes(removed))
      .map((places) => places.map((place) => (place > removed ? place - 1 : place))),
  };
}

export type Banding = Pick<Attribute, 'reference' | 'renames'> & Pick<AttributeSummary, 'values'>;

/** Where each band starts and ends. Its name starts with its lowest value, unless it has none. */
function spansOf(values: Banding['values']): (Banding['values'][number] & Record<'from' | 'to', number>)[] {
  const bands = values
    .map((band) => ({ ...band, from: band.value.startsWith('Under ') ? -Infinity : parseFloat(band.value) }))
    .filter(({ from }) => !Number.isNaN(from))
    .sort((a, b) => a.from - b.from);
  return bands.map((band, place) => ({ ...band, to: bands[place + 1]?.from ?? Infinity }));
}

/** A band that is still there keeps its name. A reference that is not gives way to the largest band that overlaps it. */
export function carriedOver(
  before: Banding,
  values: Banding['values'],
): Pick<Attribute, 'reference' | 'renames'> {
  const renames = before.renames.filter(({ from }) => values.some(({ value }) => value === from));
  const old = spansOf(before.values).filter(({ group }) => group === before.reference);
  const heir =
    values.find(({ value }) =>
      before.values.some((was) => was.value === value && was.group === before.reference),
    ) ??
    spansOf(values)
      .filter((band) => old.some(({ from, to }) => from < band.to && band.from < to))
      .sort((a, b) => b.rows - a.rows)
      .at(0);
  return {
    renames,
    reference: heir ? (renames.find(({ from }) => from === heir.value)?.to ?? heir.value) : null,
  };
}

/** Sends a value to a group; no name sends it back to its own. A reference group follows its last value. */
export function renamed(
  attribute: Attribute,
  values: readonly string[],
  from: string,
  name: string,
): Attribute {
  const groupOf = (value: string): string =>
    attribute.renames.find((rename) => rename.from === value)?.to ?? value;
  const to = name.trim() || from;
  const others = attribute.renames.filter((rename) => rename.from !== from);
  const left = groupOf(from);
  const emptied = !values.some((value) => value !== from && groupOf(value) === left);
  return {
    ...attribute,
    renames: to === from ? others : [...others, { from, to }],
    reference: emptied && attribute.reference === left ? to : attribute.reference,
  };
}
