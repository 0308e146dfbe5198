import type { ControlsReading } from '../../../shared/controls';
import { countOf } from '../../../shared/format';
import type { Amount, BinaryMapping, Control as ControlSetting } from '../../../shared/settings';
import {
  strikeLacking,
  type Control,
  type ControlColumns,
  type Factor,
} from '../../engines/controls/columns';
import {
  cellError,
  columnError,
  firstBlock,
  forEachCell,
  matchColumn,
  useColumn,
  type ColumnUse,
} from '../columns';
import { isNumber } from '../values/numbers';
import { missingTest } from '../values/spelling';
import { readNumbers } from './number-column';
import { FEWEST_IDENTIFIERS, likeAnIdentifier, readLevels, readStrata } from './strata';
import { checkNumbers } from './suspect-codes';
import type { Pass } from './waterfall';

type BinaryPass = Pass<BinaryMapping>;

/** Beside text, this many different numbers are a measurement with stray words in it, and not levels. */
const MOST_NUMBERED_LEVELS = 50;
/** A fit's time grows as the cube of its coefficients. */
const MOST_COEFFICIENTS = 1000;

/** Enough rows to tell an identifier by, and the ties that a measurement with the same range would be expected to have. */
const NUMBERING = { rows: 100_000, ties: 9 };

/** Whole numbers that lie close together and yet never repeat are no measurement, in whatever order they stand. */
function numbersRows(values: Float64Array): boolean {
  const seen = new Set<number>();
  let [lowest, highest] = [Infinity, -Infinity];
  for (const value of values.subarray(0, NUMBERING.rows)) {
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || seen.has(value)) return false;
    seen.add(value);
    [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
  }
  const pairs = (seen.size * (seen.size - 1)) / 2;
  return seen.size >= FEWEST_IDENTIFIERS && pairs / (highest - lowest + 1) >= NUMBERING.ties;
}

function notANumber(use: ColumnUse, row: number): Error {
  return cellError(use, row, ', which is not a number. Correct it, or declare it as a missing value.');
}

/** `stray` is the first analysed row with anything else than a number or a missing value, or -1. */
function readMeasurement(
  use: ColumnUse,
  { mapping, waterfall }: BinaryPass,
): { values: Float64Array; stray: number } {
  const { values, unreadable } = readNumbers(use, mapping);
  return { values, stray: waterfall.find((row) => unreadable[row] === 1) };
}

function readControl(pass: BinaryPass, { column: name, levels }: ControlSetting): Control {
  const use = useColumn(pass.source, name, 'controls');
  const { column } = use;
  // Trying every word of a long column as a number is slow, so one that starts with words is read as levels first.
  const isMissing = missingTest([...pass.mapping.missing, 'none']);
  const isWord = (cell: string): boolean => !isNumber(cell) && !isMissing(cell);
  const start = firstBlock(pass.source, column).slice(0, 100);
  const asLevels =
    (levels ?? false) || (start.some(isWord) && !start.some(isNumber)) ? readLevels(use, pass) : null;
  if (asLevels && (levels || !asLevels.levels.some(isNumber))) return { column, ...asLevels };

  const { values, stray } = readMeasurement(use, pass);
  if (numbersRows(values)) throw likeAnIdentifier(use);
  if (stray < 0) {
    pass.warnings.push(...checkNumbers(use, values, pass.waterfall.analysed));
    return { column, values };
  }
  const numbers = new Set<number>();
  const isMeasured = (row: number): boolean =>
    !Number.isNaN(values[row]) && numbers.add(values[row]).size > MOST_NUMBERED_LEVELS;
  if (pass.waterfall.find(isMeasured) >= 0) throw notANumber(use, stray);
  return { column, ...(asLevels ?? readLevels(use, pass)) };
}

function readAmount(
  pass: BinaryPass,
  { column, worse, tolerance = 0 }: Amount,
): ControlColumns['amounts'][number] {
  const use = useColumn(pass.source, column, 'amounts');
  const { values, stray } = readMeasurement(use, pass);
  if (stray >= 0) throw notANumber(use, stray);
  pass.warnings.push(...checkNumbers(use, values, pass.waterfall.analysed));
  // A rate written as 7.5% is 7.5 in its own unit, which is the unit of its tolerance.
  forEachCell(use.source, use.column, (cell, row) => {
    if (cell.includes('%')) values[row] = Number((values[row] * 100).toPrecision(15));
  });
  return { column: use.column, worse, tolerance, values };
}

/** The column from which the decision follows. Holding it equal would explain any gap away. */
function decidingColumn({ decision, score }: BinaryMapping): string | undefined {
  return (decision ?? score)?.column;
}

function checkChoices({ source, mapping }: BinaryPass): void {
  const deciding = matchColumn(source.columns, decidingColumn(mapping) ?? '');
  for (const setting of ['within', 'controls', 'amounts'] as const) {
    const uses = (mapping[setting] ?? []).map(({ column }) => useColumn(source, column, setting));
    uses.forEach((use, place) => {
      if (uses.findIndex(({ column }) => column === use.column) < place)
        throw columnError(use, 'is given twice. Remove one.');
      if (use.column === matchColumn(source.columns, mapping.id ?? ''))
        throw columnError(
          use,
          'is the identifier, which has a value for each row and says nothing about a case. Choose another column.',
        );
      // A score that decides may still be a control for a price.
      const isAllowed =
        setting === 'amounts' || (setting === 'controls' && !mapping.decision && mapping.amounts?.length);
      if (use.column === deciding && !isAllowed)
        throw columnError(
          use,
          'is what the decision is read from, so holding it equal would explain any gap away. Choose another column.',
        );
    });
  }
}

/** Null where the plan has no strata, controls or amounts. No row is taken out for lacking one. */
export function readControls(pass: BinaryPass): { columns: ControlColumns; reading: ControlsReading } | null {
  const { source, mapping, waterfall } = pass;
  const { within = [], controls: chosen = [], amounts: priced = [] } = mapping;
  if (within.length + chosen.length + priced.length === 0) return null;
  checkChoices(pass);
  const strata = within.length > 0 ? readStrata(pass, within) : null;
  const controls = chosen.map((control) => readControl(pass, control));
  const amounts = priced.map((amount) => readAmount(pass, amount));

  const lacking = (control: Control | Factor): number => {
    const kept = strikeLacking(control, waterfall.analysed.slice());
    return waterfall.count((row) => kept[row] === 0);
  };
  let coefficients = 0;
  const reading: ControlsReading = {
    strata: strata && { count: strata.levels.length, lacking: lacking(strata) },
    controls: controls.map((control) => {
      const [{ column }, levels] = [control, 'levels' in control ? control.levels.length : null];
      if ((coefficients += levels ?? 1) > MOST_COEFFICIENTS)
        throw columnError(
          { source, column, setting: 'controls' },
          `takes the controls past ${countOf(MOST_COEFFICIENTS, 'level')} in all. Compare within it instead, or merge its values first.`,
          'limit-exceeded',
        );
      return { column, levels, lacking: lacking(control) };
    }),
    amounts: amounts.map(({ column, values }) => {
      const found = { column, rows: 0, lowest: Infinity, highest: -Infinity };
      values.forEach((value, row) => {
        if (!waterfall.analysed[row] || Number.isNaN(value)) return;
        found.rows += waterfall.frequency?.[row] ?? 1;
        found.lowest = Math.min(found.lowest, value);
        found.highest = Math.max(found.highest, value);
      });
      if (found.rows > 0) return found;
      throw columnError(
        { source, column, setting: 'amounts' },
        'has no number in any analysed row. Choose another column.',
      );
    }),
  };
  const decidedBy = matchColumn(source.columns, decidingColumn(mapping) ?? '');
  return { columns: { strata, controls, amounts, decidedBy }, reading };
}
