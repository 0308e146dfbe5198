import type { Warning } from '../../../shared/estimates';
import { formatCount } from '../../../shared/format';
import type { PopulationSummary } from '../../../shared/population';
import { quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import type { ClassMapping } from '../../../shared/settings';
import type { ClassCases } from '../../engines/cases';
import type { PlacedRows } from '../../engines/population';
import type { ColumnSource } from '../column-source';
import { columnError, useColumn, type ColumnUse } from '../columns';
import { LIMITS, pastLimit } from '../limits';
import { classFinder, missingTest, naturalOrder, tidy } from '../values/spelling';
import {
  codeClasses,
  readProbabilities,
  readTopClass,
  tooManyClasses,
  type Predictions,
} from './class-predictions';
import { countCodes } from './coded-column';
import { readNumbers } from './number-column';
import type { Waterfall } from './waterfall';

export interface ClassReading {
  cases: Omit<ClassCases, keyof PlacedRows>;
  counts: Pick<PopulationSummary, 'binary' | 'classes'>;
}

export function readPredictions(
  source: ColumnSource,
  mapping: ClassMapping,
  waterfall: Waterfall,
  warnings: Warning[],
): Predictions {
  const { prediction } = mapping;
  return prediction.form === 'top-class'
    ? readTopClass(source, prediction, mapping, waterfall, warnings)
    : readProbabilities(source, prediction.prefix, mapping, waterfall, warnings);
}

export function readClassCases(
  source: ColumnSource,
  mapping: ClassMapping,
  waterfall: Waterfall,
  warnings: Warning[],
): ClassReading {
  const predictions = readPredictions(source, mapping, waterfall, warnings);
  const { predicted, confidence } = predictions;
  const { classes: named, outcome } =
    mapping.truth === null
      ? { classes: predictions.classes, outcome: new Int16Array(source.rows).fill(-1) }
      : readTruth(
          useColumn(source, mapping.truth, 'truth'),
          predictions.classes,
          mapping,
          waterfall,
          warnings,
        );
  const classes = withExtraClasses(named, mapping.extraClasses ?? []);
  const sizes = countCodes(predicted, classes.length, waterfall.analysed);
  const meanProbabilities = meansByPrediction(predictions, sizes, mapping, waterfall);
  return {
    cases: { kind: 'classes', classes, predicted, confidence, meanProbabilities, outcome },
    counts: { binary: null, classes: classes.map((name, index) => ({ name, rows: sizes[index] })) },
  };
}

function withExtraClasses(named: readonly string[], extras: readonly string[]): string[] {
  const findClass = classFinder(named);
  const classes = [...named, ...new Set(extras.map(tidy).filter((name) => findClass(name) < 0))];
  if (classes.length <= LIMITS.classes) return classes;
  throw pastLimit(
    `The added classes bring the number past the limit of ${formatCount(LIMITS.classes)}. Remove some.`,
    { setting: 'extraClasses' },
  );
}

function readTruth(
  use: ColumnUse,
  modelClasses: readonly string[],
  mapping: ClassMapping,
  waterfall: Waterfall,
  warnings: Warning[],
): { classes: string[]; outcome: Int16Array } {
  const { values, valueOfRow } = codeClasses(use, modelClasses, warnings);
  const rows = countCodes(valueOfRow, values.length, waterfall.analysed);
  const isMissing = missingTest([...mapping.missing, 'unknown', 'none']);
  const inModel = classFinder(modelClasses);
  const given = values.filter(
    ({ name }, value) => rows[value] > 0 && (inModel(name) >= 0 || !isMissing(name)),
  );
  const unpredicted = given
    .map(({ name }) => name)
    .filter((name) => inModel(name) < 0)
    .sort(naturalOrder);
  const classes = [...modelClasses, ...unpredicted];
  if (classes.length > LIMITS.classes) throw tooManyClasses(use);
  if (unpredicted.length === given.length && given.length > 1) {
    throw columnError(
      use,
      `has ${quotedList(unpredicted, 4)}, and none of the model's classes, which are ${quotedList(modelClasses, 4)}. Choose a column that names the true classes as the model does.`,
    );
  }
  if (unpredicted.length > 0)
    warnings.push(warn('unpredictedClasses', { column: use.column, classes: unpredicted }));
  const findClass = classFinder(classes);
  const classOfValue = values.map(({ name }) => findClass(name));
  const outcome = new Int16Array(valueOfRow.length);
  for (let row = 0; row < outcome.length; row++)
    outcome[row] = waterfall.analysed[row] ? classOfValue[valueOfRow[row]] : -1;
  return { classes, outcome };
}

/** The columns are read a second time, since keeping a thousand of them would take 8 KB a row. */
function meansByPrediction(
  { predicted, probabilityColumns }: Predictions,
  sizes: Int32Array,
  mapping: ClassMapping,
  { analysed }: Waterfall,
): Float64Array | null {
  if (probabilityColumns.length === 0) return null;
  const means = new Float64Array(sizes.length ** 2);
  probabilityColumns.forEach((use, truth) => {
    const { values } = readNumbers(use, mapping);
    for (let row = 0; row < values.length; row++) {
      if (analysed[row])
        means[predicted[row] * sizes.length + truth] += Math.max(0, values[row]) / sizes[predicted[row]];
    }
  });
  return means;
}
