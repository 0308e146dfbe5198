import type { Warning } from '../../../shared/estimates';
import { formatCount } from '../../../shared/format';
import type { PopulationSummary } from '../../../shared/population';
import { warn } from '../../../shared/presentation/warnings';
import type { Mapping } from '../../../shared/settings';
import { sum } from '../../stats/sums';
import {
  cellError,
  columnError,
  firstBlock,
  forEachCell,
  useColumn,
  type ColumnSource,
  type ColumnUse,
} from '../columns';
import { idOf } from '../identifiers';
import { LIMITS } from '../limits';
import { missingTest, wordsOf } from '../values/spelling';
import { readNumbers } from './number-column';
import type { Pass, Waterfall } from './waterfall';

/** Rows with no key cannot be told to be the same person, so each of them stays. */
export function keepOneRowEach(
  source: ColumnSource,
  mapping: Mapping,
  waterfall: Waterfall,
): PopulationSummary['repeats'] {
  const { person, keep = 'first' } = mapping;
  if (person === undefined) return undefined;
  const use = useColumn(source, person, 'person');
  const isMissing = missingTest(mapping.missing);
  const keptRows = new Map<string, number>();
  const isRepeat = new Uint8Array(source.rows);
  forEachCell(source, use.column, (cell, row) => {
    if (!waterfall.analysed[row] || isMissing(cell)) return;
    const key = idOf(cell);
    const earlier = keptRows.get(key);
    if (earlier !== undefined) isRepeat[keep === 'first' ? row : earlier] = 1;
    if (earlier === undefined || keep === 'last') keptRows.set(key, row);
    if (keptRows.size > LIMITS.persons)
      throw columnError(
        use,
        `names more than ${formatCount(LIMITS.persons)} people. Remove the repeats before importing the file.`,
        'limit-exceeded',
      );
  });
  const removed = waterfall.count((row) => isRepeat[row] === 1);
  const label = `${keep === 'first' ? 'Later' : 'Earlier'} rows of the same person`;
  waterfall.remove('excluded', label, (row) => isRepeat[row] === 1);
  return { removed, unnamed: waterfall.count(() => true) - keptRows.size };
}

const NUMBERS = {
  frequency: {
    isValid: (value: number): boolean => Number.isInteger(value) && value >= 0,
    rule: 'A frequency must be a whole number, 0 or more. Correct it or exclude such rows; if these are sampling weights, choose the column as those.',
  },
  weight: {
    isValid: (value: number): boolean => Number.isFinite(value) && value >= 0,
    rule: 'A sampling weight must be a number, 0 or more. Correct it, or exclude such rows.',
  },
};

/** Only rows that are still analysed are checked. Any other that has no valid number counts once. */
export function readMultiples(
  { source, mapping, waterfall }: Omit<Pass, 'warnings'>,
  setting: keyof typeof NUMBERS,
): Float64Array | undefined {
  const column = mapping[setting];
  if (column === undefined) return undefined;
  const use = useColumn(source, column, setting);
  const { isValid, rule } = NUMBERS[setting];
  const { values } = readNumbers(use, mapping);
  const stray = waterfall.find((row) => !isValid(values[row]));
  if (stray >= 0) throw cellError(use, stray, `, which is ${faultOf(values[stray])}. ${rule}`);
  for (let row = 0; row < values.length; row++) if (!isValid(values[row])) values[row] = 1;
  if (setting === 'frequency' && sum(values) > LIMITS.people)
    throw columnError(
      use,
      `adds up to more than ${formatCount(LIMITS.people)} people. If these are sampling weights, choose the column as those.`,
      'limit-exceeded',
    );
  waterfall.remove('unusable', `A ${setting} of 0`, (row) => values[row] === 0);
  return values;
}

function faultOf(value: number): string {
  return value < 0 ? 'negative' : Number.isFinite(value) ? 'a fraction' : 'missing or not a number';
}

/** Scales the weights to a mean of 1 over the people analysed, so that their unit changes nothing. */
export function normaliseWeights(
  weight: Float64Array,
  { analysed, frequency }: Waterfall,
): NonNullable<PopulationSummary['weights']> {
  const sumOver = (term: (value: number) => number): number =>
    weight.reduce(
      (sum, value, row) => (analysed[row] ? sum + (frequency?.[row] ?? 1) * term(value) : sum),
      0,
    );
  const largest = weight.reduce((most, value, row) => (analysed[row] ? Math.max(most, value) : most), 0);
  const [people, total] = [sumOver(() => 1), sumOver((value) => value / largest)];
  for (let row = 0; row < weight.length; row++) weight[row] = (weight[row] / largest) * (people / total);
  return { effective: Math.round((people * people) / sumOver((value) => value * value)) };
}

const COUNT_NAME =
  /^(count|counts|cnt|freq|frequency|fweight|n|(n|num|no|number|count) (of )?(people|persons|applicants|applications|cases|records|rows|obs)|(row|record|case|head|person|applicant) ?count|people|persons|applicants)$/;

/** A table of counts, read as a row for each person, gives figures that look sound and mean nothing. */
export function countColumnWarnings(
  source: ColumnSource,
  mapping: Mapping,
  uses: readonly ColumnUse[],
): Warning[] {
  if (mapping.frequency !== undefined) return [];
  const column = source.columns.find((name) => {
    if (uses.some(({ column }) => column === name) || !COUNT_NAME.test(wordsOf(name).join(' '))) return false;
    const cells = firstBlock(source, name).map((cell) => cell.trim().replace(/\.0+$|[, ]/g, ''));
    const isRowNumber =
      cells.length > 2 && cells.every((cell, row) => Number(cell) === Number(cells[0]) + row);
    return (
      !isRowNumber && cells.every((cell) => /^\d*$/.test(cell)) && cells.some((cell) => Number(cell) > 1)
    );
  });
  return column === undefined ? [] : [warn('countColumn', { column })];
}
