import type { MissingCodes } from '../../shared/codes';
import { quotedList } from '../../shared/presentation/file-text';
import type { ScoreColumn } from '../../shared/settings';
import { cellError, columnError, useColumn, type ColumnSource, type ColumnUse } from './columns';
import { codeColumn } from './mapping/coded-column';
import { withoutCodes } from './mapping/missing-codes';
import { readNumbers, type CellReading, type NumberColumn } from './mapping/number-column';
import type { Pass, Waterfall } from './mapping/waterfall';
import { orderBands } from './values/bands';
import { fold, missingTest } from './values/spelling';

/** Softmax in single precision, or rounding on export, can leave a probability just outside 0 to 1. */
const ROUNDING = 1e-3;

export function isProbability(value: number): boolean {
  return value >= -ROUNDING && value <= 1 + ROUNDING;
}

/** From every row: a probability if all the scores lie within 0 to 1. */
export function describeScore(
  source: ColumnSource,
  column: string,
  reading: CellReading & MissingCodes,
): Pick<ScoreColumn, 'scale' | 'bands'> {
  const use = useColumn(withoutCodes(source, reading), column, 'score');
  const { values } = readNumbers(use, reading);
  for (const { row } of source.faults()) values[row] = NaN;
  if (values.every(Number.isNaN)) return { scale: 'points', bands: recogniseBands(use, reading) };
  for (let row = 0; row < values.length; row++)
    if (!isProbability(values[row]) && !Number.isNaN(values[row])) return { scale: 'points', bands: [] };
  return { scale: 'probability', bands: [] };
}

/** Empty where the order is not known, in which case the auditor lists the bands. */
function recogniseBands(use: ColumnUse, reading: CellReading): string[] {
  const isMissing = missingTest([...reading.missing, 'unknown']);
  const names = codeColumn(use)?.values.map(({ name }) => name) ?? [];
  return orderBands(names.filter((name) => !isMissing(name)));
}

export function readScoreColumn(pass: Pass, use: ColumnUse, { bands }: ScoreColumn): NumberColumn {
  return bands.length > 0 ? readBands(pass, use, bands) : readNumbers(use, pass.mapping);
}

/** The scores of all rows. Rows without one are taken out of the analysis. */
export function readScores(pass: Pass, score: ScoreColumn): Float64Array {
  const { source, waterfall } = pass;
  const use = useColumn(source, score.column, 'score');
  const { values, unreadable } = readScoreColumn(pass, use, score);
  const firstText = waterfall.find((row) => unreadable[row] === 1);
  if (firstText >= 0 && waterfall.find((row) => !Number.isNaN(values[row])) < 0) {
    throw cellError(
      use,
      firstText,
      ', and no row has a number there. Choose another column as the score; or list its bands from lowest to highest; or use it as the recorded decision.',
    );
  }
  waterfall.remove('unusable', 'Score is not a number', (row) => unreadable[row] === 1);
  waterfall.remove('unusable', 'No score', (row) => Number.isNaN(values[row]));
  if (score.scale === 'probability') {
    const remedy = 'Set the scale to points, or declare it as a missing value if it is a code.';
    confineProbabilities({ ...use, setting: 'scale' }, values, waterfall, remedy);
  }
  return values;
}

/** Stops at a value that is no probability, and rounds those that only just miss. */
export function confineProbabilities(
  use: ColumnUse,
  values: Float64Array,
  waterfall: Waterfall,
  remedy: string,
): void {
  const outside = waterfall.find((row) => !Number.isNaN(values[row]) && !isProbability(values[row]));
  if (outside >= 0) throw cellError(use, outside, `, which is not a probability from 0 to 1. ${remedy}`);
  for (let row = 0; row < values.length; row++) values[row] = Math.min(1, Math.max(0, values[row]));
}

function readBands({ mapping, waterfall }: Pass, use: ColumnUse, bands: readonly string[]): NumberColumn {
  const banded = { ...use, setting: 'bands' };
  const keys = bands.map(fold);
  if (new Set(keys).size < keys.length)
    throw columnError(banded, 'has a band that is listed twice. List each band once.');
  const coded = codeColumn(use);
  if (!coded) throw columnError(banded, 'has too many different values to be bands. Read it as a number.');
  const isMissing = missingTest([...mapping.missing, 'unknown', 'none']);
  const scores = coded.values.map(({ key }) => keys.indexOf(key) + 1 || NaN);
  const unlisted = coded.values.map(({ name }, value) => Number.isNaN(scores[value]) && !isMissing(name));
  const stray = waterfall.find((row) => unlisted[coded.valueOfRow[row]]);
  if (stray >= 0) {
    throw cellError(
      banded,
      stray,
      `, which is not among the bands ${quotedList(bands, 20)}. Add it to the bands, or declare it as a missing value.`,
    );
  }
  const values = new Float64Array(use.source.rows).map((_, row) => scores[coded.valueOfRow[row]]);
  return { values, unreadable: new Uint8Array(values.length) };
}
