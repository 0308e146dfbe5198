import { EvenhandError } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import type { ClassMapping } from '../../../shared/settings';
import { firstBlock, matchColumn, resolveColumn, type ColumnUse } from '../columns';
import { kindOf } from '../header';
import { LIMITS, pastLimit } from '../limits';
import { isNumber } from '../values/numbers';
import { classFinder } from '../values/spelling';
import { readNumbers } from './number-column';
import type { Pass } from './waterfall';

export type ChosenColumns = Extract<ClassMapping['prediction'], { form: 'probabilities' }>;

const setting = 'probabilities';

/** One column for each class, and the classes' names. */
export function findProbabilityColumns(
  pass: Pass<ClassMapping>,
  { prefix, columns: listed }: ChosenColumns,
): { probabilityColumns: ColumnUse[]; classes: string[] } {
  const { source } = pass;
  const columns = listed
    ? [...new Set(listed.map((name) => resolveColumn(source, name, setting)))]
    : columnsWithPrefix(pass, prefix);
  const found = `${source.fileName} has ${countOf(columns.length, 'column')} ${listed ? 'listed as probabilities' : `starting with ${quoted(prefix)}`}`;
  const details = { file: source.fileName, setting };
  if (columns.length < 2) {
    throw new EvenhandError(
      'bad-mapping',
      `${found}, and needs one for each class. Its columns are ${quotedList(source.columns, 20)}. Give the prefix that the probability columns share, or list them.`,
      details,
    );
  }
  if (columns.length > LIMITS.classes) {
    throw pastLimit(
      `${found}, and the limit is ${countOf(LIMITS.classes, 'class', 'classes')}. Give a prefix that only the probability columns have.`,
      details,
    );
  }
  const skipped = listed ? sharedStart(pass, columns) : prefix.length;
  return {
    probabilityColumns: columns.map((column) => ({ source, column, setting })),
    classes: columns.map((column) => column.slice(skipped).trim()),
  };
}

function columnsWithPrefix({ source, mapping, warnings }: Pass<ClassMapping>, prefix: string): string[] {
  const taken = [mapping.id, mapping.truth].map((name) => name && matchColumn(source.columns, name));
  const free = source.columns.filter((column) => column.length > prefix.length && !taken.includes(column));
  const exact = free.filter((column) => column.startsWith(prefix));
  const columns =
    exact.length > 0 ? exact : free.filter((column) => column.toLowerCase().startsWith(prefix.toLowerCase()));
  // tidymodels puts the predicted class in .pred_class, beside .pred_Low and .pred_High.
  const texts = columns.filter((column) => {
    const cells = firstBlock(source, column);
    if (cells.some(isNumber) || cells.every((cell) => kindOf(cell) === 'missing')) return false;
    return readNumbers({ source, column, setting }, mapping).values.every(Number.isNaN);
  });
  if (texts.length > 0) warnings.push(warn('textUnderPrefix', { columns: texts }));
  return columns.filter((column) => !texts.includes(column));
}

/** How much of each listed name, such as p_ or .pred_, is no part of its class. None where the true classes have it too. */
function sharedStart({ source, mapping }: Pass<ClassMapping>, columns: readonly string[]): number {
  const findClass = classFinder(columns);
  const truths = mapping.truth === null ? [] : source.blocks(resolveColumn(source, mapping.truth, 'truth'));
  for (const block of truths) if ([...new Set(block)].some((cell) => findClass(cell) >= 0)) return 0;
  const starts = Array.from(columns[0].matchAll(/[_.: -]+/g), (mark) =>
    columns[0].slice(0, mark.index + mark[0].length),
  );
  return (
    starts.findLast((start) => columns.every((name) => name.startsWith(start) && name !== start))?.length ?? 0
  );
}
