import { countOf } from '../../../shared/format';
import type { AttributeSummary } from '../../../shared/population';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { UNKNOWN_GROUP, type Attribute, type Mapping } from '../../../shared/settings';
import { bandNames } from '../../../shared/tiers';
import type { GroupColumn } from '../../engines/population';
import {
  cellError,
  columnError,
  useColumn,
  type ColumnSource,
  type ColumnUse,
  type NamedColumn,
} from '../columns';
import { LIMITS } from '../limits';
import { fold, missingTest, naturalOrder, tidy } from '../values/spelling';
import { codeColumn, countCodes, recode, type CodedColumn } from './coded-column';
import { readNumbers, type CellReading } from './number-column';
import type { Waterfall } from './waterfall';

const UNKNOWN_KEY = fold(UNKNOWN_GROUP);
/** With fewer groups than this, one row in each may simply be a tiny file. */
const FEWEST_IDENTIFIERS = 20;

/** An attribute's values for every row, before it is known which rows are analysed. */
export interface AttributeValues extends CodedColumn {
  use: ColumnUse;
  attribute: Attribute;
  groups: string[];
  groupOfValue: number[];
}

export function readAttribute(
  source: ColumnSource,
  attribute: Attribute,
  reading: CellReading & Pick<Mapping, 'frequency'>,
): AttributeValues {
  const use = useColumn(source, attribute.column, 'attributes');
  const banded = attribute.cuts.length > 0;
  const renames = new Map(attribute.renames.map(({ from, to }) => [fold(from), tidy(to)]));
  const coded = banded ? bandNumbers(use, attribute.cuts, reading) : namedValues(use, reading, renames);
  const rows = countCodes(coded.valueOfRow, coded.values.length);
  const targets = coded.values.map(({ key, name }) => renames.get(key) ?? name);
  // The auditor's spelling of a group wins over the file's.
  const nameOfKey = new Map(
    [...targets, ...renames.values(), UNKNOWN_GROUP].map((name) => [fold(name), name]),
  );
  const names = targets.map((target) => nameOfKey.get(fold(target)) ?? target);
  const present = new Set(names.filter((_, value) => rows[value] > 0));
  const known = [...present].filter((name) => name !== UNKNOWN_GROUP);
  if (!banded) known.sort(naturalOrder);
  const knownRows = rows.reduce((sum, count, value) => sum + (value > 0 ? count : 0), 0);
  if (
    known.length > LIMITS.groups ||
    (!reading.frequency && known.length >= FEWEST_IDENTIFIERS && known.length > 0.9 * knownRows)
  ) {
    throw tooManyGroups(use, countOf(known.length, 'different value'));
  }
  const groups = present.has(UNKNOWN_GROUP) ? [...known, UNKNOWN_GROUP] : known;
  return { ...coded, use, attribute, groups, groupOfValue: names.map((name) => groups.indexOf(name)) };
}

/** Every spelling of "missing" becomes the first value, Unknown, unless it is renamed: NA may be Native American. */
function namedValues(
  use: ColumnUse,
  reading: CellReading,
  renames: ReadonlyMap<string, string>,
): CodedColumn {
  const coded = codeColumn(use);
  if (!coded) throw tooManyGroups(use, `more than ${countOf(LIMITS.spellings, 'different value')}`);
  const isMissing = missingTest([...reading.missing, UNKNOWN_GROUP]);
  const unknown = { key: UNKNOWN_KEY, name: UNKNOWN_GROUP, spellings: [] as string[] };
  const values = [unknown];
  const replacement = coded.values.map((value) => {
    const isRenamed = value.key !== UNKNOWN_KEY && renames.has(value.key);
    if (isRenamed || !isMissing(value.name)) return values.push(value) - 1;
    unknown.spellings.push(...value.spellings);
    return 0;
  });
  recode(coded.valueOfRow, replacement);
  return { values, valueOfRow: coded.valueOfRow };
}

export function bandNumbers(
  use: ColumnUse,
  chosenCuts: readonly number[],
  reading: CellReading,
): CodedColumn {
  const cuts = [...new Set(chosenCuts)].sort((a, b) => a - b);
  if (cuts.length >= LIMITS.groups) throw tooManyGroups(use, countOf(cuts.length + 1, 'band'));
  const { values, unreadable } = readNumbers(use, {
    ...reading,
    missing: [...reading.missing, UNKNOWN_GROUP],
  });
  for (const { row } of use.source.faults()) [values[row], unreadable[row]] = [NaN, 0];
  // A value such as ">74" or "85+" belongs in a band, so calling it Unknown would misplace the oldest people.
  const stray = unreadable.indexOf(1);
  if (stray >= 0) {
    throw cellError(
      use,
      stray,
      ', which is not a number and cannot be put in a band. Declare it as a missing value, or merge the values into groups instead of banding them.',
    );
  }
  const valueOfRow = new Uint16Array(values.length);
  let whole = cuts.every(Number.isInteger);
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    let band = 0;
    while (band < cuts.length && values[row] >= cuts[band]) band++;
    valueOfRow[row] = band + 1;
    whole &&= Number.isInteger(values[row]);
  }
  const names = [UNKNOWN_GROUP, ...bandNames(cuts, whole)];
  return { values: names.map((name) => ({ key: fold(name), name, spellings: [] })), valueOfRow };
}

export function tooManyGroups(use: NamedColumn, found: string): Error {
  return columnError(
    use,
    `has ${found}, so it looks like an identifier or a measurement and not like groups of people (the limit is ${LIMITS.groups} groups). Choose another column, or cut a number into bands.`,
    'limit-exceeded',
  );
}

/** Uses up `valueOfRow`, which becomes `groupOfRow`. */
export function settleGroups(
  read: AttributeValues,
  { analysed, frequency }: Waterfall,
): { column: GroupColumn; summary: AttributeSummary } {
  const { attribute, values, valueOfRow, groups, groupOfValue } = read;
  const valueRows = countCodes(valueOfRow, values.length, analysed, frequency);
  const sizes = groups.map(() => 0);
  groupOfValue.forEach((group, value) => {
    if (group >= 0) sizes[group] += valueRows[value];
  });
  const reference = referenceOf(read, sizes);
  recode(valueOfRow, groupOfValue);
  const used = values
    .map((value, index) => ({ ...value, group: groupOfValue[index], rows: valueRows[index] }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => a.group - b.group || naturalOrder(a.name, b.name));
  return {
    column: { name: attribute.name, groups, reference, groupOfRow: valueOfRow },
    summary: {
      name: attribute.name,
      reference: groups[reference],
      groups: groups.map((name, group) => ({ name, rows: sizes[group] })).filter(({ rows }) => rows > 0),
      values: used.map(({ name, group, rows }) => ({ value: name, group: groups[group], rows })),
      merges: used
        .filter(({ key, spellings }) => key !== UNKNOWN_KEY && spellings.length > 1)
        .map(({ name, spellings }) => ({ value: name, spellings })),
    },
  };
}

function referenceOf(
  { use, attribute, values, groups, groupOfValue }: AttributeValues,
  sizes: readonly number[],
): number {
  if (attribute.reference === null) {
    const standing = sizes.map((size, group) =>
      groups[group] === UNKNOWN_GROUP ? Math.min(size, 0.5) : size,
    );
    return standing.indexOf(Math.max(...standing));
  }
  const key = fold(attribute.reference);
  const named = groups.findIndex((group) => fold(group) === key);
  // A reference that has since been renamed or merged follows its rows.
  const group = named >= 0 ? named : groupOfValue[values.findIndex((value) => value.key === key)];
  if (sizes[group] > 0) return group;
  const choices = groups.filter((_, index) => sizes[index] > 0);
  throw columnError(
    use,
    `has no analysed row in the group ${quoted(attribute.reference)}. Choose the reference group from ${quotedList(choices, 20)}.`,
  );
}
