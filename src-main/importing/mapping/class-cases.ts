import type { Warning } from '../../../shared/estimates';
import { formatCount } from '../../../shared/format';
import { quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import type { ClassMapping } from '../../../shared/settings';
import type { ClassCases } from '../../engines/cases';
import { columnError, useColumn, type ColumnUse, type NamedColumn } from '../columns';
import { LIMITS, pastLimit } from '../limits';
import { confineProbabilities } from '../score-column';
import { classFinder, fold, missingTest, naturalOrder, tidy } from '../values/spelling';
import { codeColumn, countCodes, recode, type CodedColumn } from './coded-column';
import { readNumbers } from './number-column';
import { findProbabilityColumns, type ChosenColumns } from './probability-columns';
import type { Pass, Reading } from './waterfall';

const OUT_OF_RANGE = 'Choose a column of probabilities, or declare it as a missing value if it is a code.';
const SUM_TOLERANCE = 0.05;

type ClassPass = Pass<ClassMapping>;

interface Predictions {
  classes: string[];
  predicted: Uint16Array;
  confidence: Float64Array | null;
  /** One for each class; none when only the top class's probability is known. */
  probabilityColumns: ColumnUse[];
}

/** Spellings are merged, but never those of two `known` classes, such as the grades AA and Aa. */
function codeClasses(use: ColumnUse, known: readonly string[], warnings: Warning[]): CodedColumn {
  const findClass = classFinder(known);
  const coded = codeColumn(use, (spelling) => known[findClass(spelling)] ?? fold(spelling));
  if (!coded) throw tooManyClasses(use);
  const merged = coded.values.filter(({ key, spellings }) => key !== '' && spellings.length > 1);
  if (merged.length > 0)
    warnings.push(warn('mergedClasses', { column: use.column, classes: merged.map(({ name }) => name) }));
  return coded;
}

export function tooManyClasses(use: NamedColumn): Error {
  return columnError(
    use,
    `brings the number of classes past the limit of ${formatCount(LIMITS.classes)}, so it may be an identifier or a measurement. Choose another column.`,
    'limit-exceeded',
  );
}

function readTopClass(pass: ClassPass, columns: { predicted: string; confidence: string }): Predictions {
  const { source, mapping, waterfall, warnings } = pass;
  const use = useColumn(source, columns.predicted, 'predicted');
  const { values, valueOfRow } = codeClasses(use, [], warnings);
  const isMissing = missingTest(mapping.missing);
  const classes = values
    .map(({ name }) => name)
    .filter((name) => !isMissing(name))
    .sort(naturalOrder);
  if (classes.length > LIMITS.classes) throw tooManyClasses(use);
  const classOfValue = values.map(({ name }) => classes.indexOf(name));
  waterfall.remove('unusable', 'No predicted class', (row) => classOfValue[valueOfRow[row]] < 0);
  recode(
    valueOfRow,
    classOfValue.map((index) => Math.max(index, 0)),
  );

  if (columns.confidence === '')
    return { classes, predicted: valueOfRow, confidence: null, probabilityColumns: [] };
  const confidenceUse = useColumn(source, columns.confidence, 'confidence');
  const { values: confidence, unreadable } = readNumbers(confidenceUse, mapping);
  waterfall.remove('unusable', 'Confidence is not a number', (row) => unreadable[row] === 1);
  waterfall.remove('unusable', 'No confidence', (row) => Number.isNaN(confidence[row]));
  confineProbabilities(confidenceUse, confidence, waterfall, OUT_OF_RANGE);
  return { classes, predicted: valueOfRow, confidence, probabilityColumns: [] };
}

/** The class with the highest probability is the predicted one; of equals, the first. */
function readProbabilities(pass: ClassPass, chosen: ChosenColumns): Predictions {
  const { source, mapping, waterfall, warnings } = pass;
  const { probabilityColumns, classes } = findProbabilityColumns(pass, chosen);
  const predicted = new Uint16Array(source.rows);
  const confidence = new Float64Array(source.rows);
  const total = new Float64Array(source.rows);
  probabilityColumns.forEach((use, index) => {
    const { values } = readNumbers(use, mapping);
    if (values.every(Number.isNaN))
      throw columnError(
        use,
        'has no numbers. List the probability columns, or give a prefix that only they have.',
      );
    confineProbabilities(use, values, waterfall, OUT_OF_RANGE);
    for (let row = 0; row < values.length; row++) {
      total[row] += values[row];
      if (!(values[row] > confidence[row])) continue;
      confidence[row] = values[row];
      predicted[row] = index;
    }
  });
  waterfall.remove('unusable', 'A probability is missing or is not a number', (row) =>
    Number.isNaN(total[row]),
  );
  waterfall.remove('unusable', 'Every probability is 0', (row) => total[row] === 0);
  const unbalanced = waterfall.count((row) => Math.abs(total[row] - 1) > SUM_TOLERANCE);
  if (unbalanced > 0)
    warnings.push(warn('unbalancedProbabilities', { rows: unbalanced, prefix: chosen.prefix }));
  return { classes, predicted, confidence, probabilityColumns };
}

export function readPredictions(pass: ClassPass): Predictions {
  const { prediction } = pass.mapping;
  return prediction.form === 'top-class'
    ? readTopClass(pass, prediction)
    : readProbabilities(pass, prediction);
}

export function readClassCases(pass: ClassPass): Reading<ClassCases> {
  const { mapping, waterfall } = pass;
  const predictions = readPredictions(pass);
  const { predicted, confidence } = predictions;
  const { classes: named, outcome } = readTruth(pass, predictions.classes);
  const classes = withExtraClasses(named, mapping.extraClasses ?? []);
  const sizes = countCodes(predicted, classes.length, waterfall.analysed, waterfall.frequency);
  const meanProbabilities = meansByPrediction(pass, predictions, sizes);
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
  { source, mapping, waterfall, warnings }: ClassPass,
  modelClasses: string[],
): { classes: string[]; outcome: Int16Array } {
  const outcome = new Int16Array(source.rows).fill(-1);
  if (mapping.truth === null) return { classes: modelClasses, outcome };
  const use = useColumn(source, mapping.truth, 'truth');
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
  for (let row = 0; row < outcome.length; row++)
    if (waterfall.analysed[row]) outcome[row] = classOfValue[valueOfRow[row]];
  return { classes, outcome };
}

/** The columns are read a second time, since keeping a thousand of them would take 8 KB a row. */
function meansByPrediction(
  { mapping, waterfall: { analysed, frequency } }: ClassPass,
  { predicted, probabilityColumns }: Predictions,
  sizes: Int32Array,
): Float64Array | null {
  if (probabilityColumns.length === 0) return null;
  const means = new Float64Array(sizes.length ** 2);
  probabilityColumns.forEach((use, truth) => {
    const { values } = readNumbers(use, mapping);
    for (let row = 0; row < values.length; row++) {
      if (analysed[row])
        means[predicted[row] * sizes.length + truth] +=
          ((frequency?.[row] ?? 1) * Math.max(0, values[row])) / sizes[predicted[row]];
    }
  });
  return means;
}
