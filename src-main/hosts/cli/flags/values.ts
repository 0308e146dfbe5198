import { InvalidArgumentError, Option } from 'commander';
import { EvenhandError } from '../../../../shared/errors';
import { matchColumn } from '../../../importing/columns';

/** NaN for a blank, which `Number` reads as 0. */
function numberIn(text: string): number {
  return text.trim() === '' ? NaN : Number(text);
}

export function toNumber(text: string): number {
  const number = numberIn(text);
  if (!Number.isFinite(number)) throw new InvalidArgumentError('It must be a number, such as 0.5.');
  return number;
}

export function splitList(text: string): string[] {
  return text.split(',').map((part) => part.trim());
}

export function splitNumbers(text: string): number[] {
  return splitList(text).map(numberIn);
}

/** The cuts that band a number. `flag` opens the error. */
export function cutsFrom(text: string, flag: string): number[] {
  const cuts = splitNumbers(text);
  if (cuts.every(Number.isFinite)) return cuts;
  throw usageError(`${flag} needs numbers with commas between them, and "${text}" is not that.`);
}

/** The place of a name in any case of letters, or -1. */
export function placeAmong(names: readonly string[], text: string): number {
  return names.findIndex((name) => name.toLowerCase() === text.trim().toLowerCase());
}

/** A score given as a number, or as one of `bands`, which are scored from 1. Null if it is neither. */
export function scoreIn(text: string, bands: readonly string[]): number | null {
  const score = placeAmong(bands, text) + 1 || numberIn(text);
  return Number.isFinite(score) ? score : null;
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
      const names = splitList(value);
      if (names.some((name) => !choices.includes(name)))
        throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
      return [...new Set([...earlier, ...names])];
    },
  );
}

/** From commander's key to what the user typed: `asLevels` is `--as-levels`. */
export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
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
