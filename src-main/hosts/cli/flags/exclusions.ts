import type { Exclusion } from '../../../../shared/settings';
import { leadingColumn, usageError } from './values';

const TESTS: Record<string, Exclusion['test']> = {
  '!=': 'is-not',
  '<=': 'at-most',
  '>=': 'at-least',
  '=': 'is',
  '<': 'below',
  '>': 'above',
  '~': 'contains',
};

const RULE = /^\s*(!=|<=|>=|[=<>~])(.*?):\s+(\S.*)$/;

/** COLUMN, a test, a value, a colon and a space, and the reason. `=` with no value means "is missing". */
export function exclusionFrom(argument: string, columns: readonly string[]): Exclusion {
  const column = leadingColumn(argument, columns, RULE) ?? argument.split(/[!=<>~]/)[0].trim();
  const match = RULE.exec(argument.slice(column.length));
  if (!match)
    throw usageError(
      `--exclude "${argument}" must be a column, a test, a value and a reason, as in --exclude "age<18: Minors".`,
    );
  const [, test, value, reason] = match.map((part) => part.trim());
  return { column, test: test === '=' && value === '' ? 'missing' : TESTS[test], value, reason };
}
