import { EvenhandError } from '../../../shared/errors';
import { formatExact } from '../../../shared/format';
import type { AttributeSummary } from '../../../shared/population';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { SURE } from '../../../shared/proxies';
import { UNKNOWN_GROUP, type Attribute, type Proxy } from '../../../shared/settings';
import { roundShares, type GroupColumn } from '../../engines/population';
import { cellError, columnError, settingError, useColumn, type ColumnUse } from '../columns';
import { fold, naturalOrder, tidy } from '../values/spelling';
import { readAttribute } from './groups';
import { readNumbers } from './number-column';
import type { Pass } from './waterfall';

/** Each probability may have been rounded to two decimals. */
const ROUNDING = 0.00501;

/** A proxied attribute's groups: a known one where the row has it, otherwise the proxy's chances, otherwise Unknown. */
export function readProxied(
  pass: Pass,
  attribute: Attribute,
  proxy: Proxy,
): { column: GroupColumn; summary: AttributeSummary } {
  const { source, mapping, waterfall } = pass;
  const { analysed, frequency } = waterfall;
  const named = proxy.columns.toSorted((a, b) => naturalOrder(a.group, b.group));
  const uses = named.map(({ column }) => useColumn(source, column, 'attributes'));
  checkGroups(attribute, [...named.map(({ group }) => tidy(group)), UNKNOWN_GROUP], uses);
  const targets = named.map(({ group }) => renamed(attribute, group));
  const groups = [...new Map(targets.map((name) => [fold(name), name])).values()]
    .filter((name) => fold(name) !== fold(UNKNOWN_GROUP))
    .sort(naturalOrder)
    .concat(UNKNOWN_GROUP);
  const unknown = groups.length - 1;
  const { known, values } = readKnown(pass, attribute, proxy, groups);

  const width = groups.length;
  const stated = new Float32Array(source.rows * width);
  const hasChances = new Uint8Array(source.rows);
  uses.forEach((use, place) => {
    const group = groups.map(fold).indexOf(fold(targets[place]));
    const { values: chances, unreadable } = readNumbers(use, mapping);
    const stray = waterfall.find((row) => unreadable[row] === 1 || chances[row] < 0 || chances[row] > 100);
    if (stray >= 0)
      throw cellError(
        use,
        stray,
        ', which is not a probability. Correct it, or declare it as a missing value.',
      );
    for (let row = 0; row < chances.length; row++) {
      if (Number.isNaN(chances[row])) continue;
      stated[row * width + group] += chances[row];
      hasChances[row] = 1;
    }
  });

  const shares = new Float32Array(stated.length);
  const groupOfRow = new Uint16Array(source.rows);
  const sure = new Uint8Array(source.rows);
  const sizes = groups.map(() => 0);
  const chances = new Float64Array(width);
  for (let row = 0; row < source.rows; row++) {
    const own = stated.subarray(row * width, (row + 1) * width);
    if (!hasChances[row]) own[unknown] = 1;
    let [total, largest] = [0, 0];
    for (let group = 0; group < width; group++) {
      total += own[group];
      largest = Math.max(largest, own[group]);
    }
    const unit = total > 50 ? 100 : 1;
    if (analysed[row] && Math.abs(total / unit - 1) > ROUNDING * uses.length)
      throw unbalanced(uses, row, total);
    for (let group = 0; group < width; group++) {
      own[group] = total > 0 ? own[group] / total : Number(group === unknown);
      chances[group] = known[row] < 0 ? own[group] : Number(group === known[row]);
    }
    groupOfRow[row] = roundShares(chances, shares, row * width);
    sure[row] = Number(known[row] >= 0 || largest / unit >= SURE);
    for (let group = 0; analysed[row] && group < width; group++)
      sizes[group] += shares[row * width + group] * (frequency?.[row] ?? 1);
  }

  const counts = {
    known: waterfall.count((row) => known[row] >= 0),
    sure: waterfall.count((row) => known[row] < 0 && sure[row] === 1 && groupOfRow[row] < unknown),
  };
  const reference = referenceOf(attribute, groups, sizes);
  const isSample = proxy.known === 'random';
  if (isSample && counts.known === 0)
    throw settingError(
      'attributes',
      `The known groups of ${quoted(attribute.name)} are said to be a random sample, but no analysed row has one. Fill in the column ${quoted(attribute.column)}, or use the proxy alone.`,
    );
  return {
    column: {
      name: attribute.name,
      groups,
      reference,
      groupOfRow,
      proxy: { shares, sure, ...(isSample && { sample: { known, stated } }) },
    },
    summary: {
      name: attribute.name,
      reference: groups[reference],
      groups: groups.flatMap((name, group) =>
        sizes[group] > 0 ? { name, rows: Math.round(sizes[group]) } : [],
      ),
      values,
      merges: [],
      proxy: counts,
    },
  };
}

/** Groups that are given one name have their chances added. */
function renamed({ renames }: Attribute, group: string): string {
  return tidy(renames.find(({ from }) => fold(from) === fold(group))?.to ?? group);
}

function checkGroups({ name }: Attribute, groups: readonly string[], uses: readonly ColumnUse[]): void {
  if (uses.length < 2)
    throw settingError(
      'attributes',
      `The proxy for ${quoted(name)} needs a column of probabilities for each of two or more groups.`,
    );
  for (const names of [groups.map(fold), uses.map(({ column }) => column)]) {
    const twice = names.find((each, index) => names.indexOf(each) < index);
    if (twice !== undefined)
      throw settingError(
        'attributes',
        `The proxy for ${quoted(name)} uses ${quoted(twice)} twice. Give each group one column and a name of its own; ${quoted(UNKNOWN_GROUP)} is kept for rows with no probabilities.`,
      );
  }
}

function unbalanced(uses: readonly ColumnUse[], row: number, total: number): EvenhandError {
  const [{ source }] = uses;
  const line = source.lineOf(row);
  return new EvenhandError(
    'bad-mapping',
    `On line ${line} of ${source.fileName}, the probabilities in ${quotedList(uses.map(({ column }) => column))} add up to ${formatExact(Number(total.toFixed(3)))}, and must add up to 1. Name a column for every group, correct the row, or exclude it.`,
    { file: source.fileName, line, setting: 'attributes' },
  );
}

/** By row: the known group's place among `groups`, or -1. */
function readKnown(
  { source, mapping, waterfall }: Pass,
  attribute: Attribute,
  proxy: Proxy,
  groups: readonly string[],
): Pick<AttributeSummary, 'values'> & { known: Int16Array } {
  const known = new Int16Array(source.rows).fill(-1);
  if (proxy.known === 'none') return { known, values: [] };
  const read = readAttribute(source, attribute, mapping);
  const keys = groups.slice(0, -1).map(fold);
  const places = read.groupOfValue.map((group) => keys.indexOf(fold(read.groups[group] ?? UNKNOWN_GROUP)));
  const rows = places.map(() => 0);
  for (let row = 0; row < known.length; row++) {
    known[row] = places[read.valueOfRow[row]];
    rows[read.valueOfRow[row]] += waterfall.analysed[row] * (waterfall.frequency?.[row] ?? 1);
  }
  const values = read.values
    .map(({ name }, value) => ({
      value: name,
      group: groups[places[value]] ?? read.groups[read.groupOfValue[value]],
      rows: rows[value],
    }))
    .filter(({ rows, group }) => rows > 0 && group !== UNKNOWN_GROUP);
  const strays = values.filter(({ group }) => !groups.includes(group)).map(({ group }) => group);
  if (strays.length > 0)
    throw columnError(
      read.use,
      `has ${quotedList(strays)}, for which the proxy has no probabilities. Name a column for every group, rename each to one of ${quotedList(groups.slice(0, -1))}, or declare it as a missing value.`,
    );
  return { known, values };
}

function referenceOf(attribute: Attribute, groups: readonly string[], sizes: readonly number[]): number {
  const { name, reference } = attribute;
  const standing = sizes.map((size, group) =>
    groups[group] === UNKNOWN_GROUP ? Math.min(size, 1e-9) : size,
  );
  if (reference === null) return standing.indexOf(Math.max(...standing));
  const group = [reference, renamed(attribute, reference)]
    .map((each) => groups.map(fold).indexOf(fold(each)))
    .find((each) => sizes[each] > 0);
  if (group !== undefined) return group;
  throw settingError(
    'attributes',
    `The proxy for ${quoted(name)} puts nobody in the group ${quoted(reference)}. Choose the reference group from ${quotedList(groups.filter((_, each) => sizes[each] > 0))}.`,
  );
}
