import { InvalidArgumentError, Option } from 'commander';
import { EvenhandError } from '../../../../shared/errors';
import { matchColumn } from '../../../importing/columns';

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number, such as 0.5.');
  return Number(text);
}

export function numberFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser(toNumber);
}

export function choiceFlag(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function repeatedFlag(flags: string, description: string): Option {
  return new Option(flags, `${description}; repeatable`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

/** Names from a fixed set, given with commas between them or by repeating the flag. */
export function listFlag(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, `${description}, from: ${choices.join(', ')}`).argParser(
    (value, earlier: string[] = []) => {
      const names = value.split(',').map((name) => name.trim());
      if (names.some((name) => !choices.includes(name)))
        throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
      return [...new Set([...earlier, ...names])];
    },
  );
}

export function usageError(message: string): EvenhandError {
  return new EvenhandError('bad-request', message);
}

/** The longest column name that starts the argument and is followed by `mark`, since names may hold any character. */
export function leadingColumn(
  argument: string,
  columns: readonly string[],
  mark: RegExp,
): string | undefined {
  return columns
    .filter((column) => argument.startsWith(column) && mark.test(argument.slice(column.length)))
    .sort((a, b) => b.length - a.length)
    .at(0);
}

/** COL or COL=VALUE. An unknown column is passed on, for the mapping to refuse with the names that are near. */
export function splitColumn(
  argument: string,
  columns: readonly string[],
): { column: string; value: string | null } {
  const column = leadingColumn(argument, columns, /^(=|$)/) ?? argument.split('=')[0];
  return {
    column: matchColumn(columns, column) ?? column,
    value: argument === column ? null : argument.slice(column.length + 1),
  };
}

type Given<Values> = { [Key in keyof Values]?: NonNullable<Values[Key]> };

/** Leaves out the flags that were not given, so that spreading the rest overrides nothing else. */
export function given<Values extends object>(values: Values): Given<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== undefined),
  ) as Given<Values>;
}
