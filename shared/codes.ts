import type { Warning } from './estimates';
import type { SuspectCodes } from './presentation/warnings/file';
import type { BinaryColumn, ClassMapping, Mapping } from './settings';

export type MissingCodes = Pick<Mapping, 'missing' | 'missingIn'>;
export type ColumnCode = NonNullable<Mapping['missingIn']>[number];

/** Empty where the usual spellings of yes are meant. */
export function positivesOf({ positive, alsoPositive = [] }: BinaryColumn): string[] {
  return positive === null ? [] : [positive, ...alsoPositive];
}

export function binaryColumnOf(
  column: string,
  [positive, ...alsoPositive]: readonly string[],
  negatives: string[] = [],
): BinaryColumn {
  return {
    column,
    positive: positive ?? null,
    ...(alsoPositive.length > 0 && { alsoPositive }),
    ...(negatives.length > 0 && { negatives }),
  };
}

/** As they are typed: `-1` for every column, `score=0` for one. */
export function typedCodes({ missing, missingIn = [] }: MissingCodes): string[] {
  return [...missing, ...missingIn.map(({ column, value }) => `${column}=${value}`)];
}

/** A name that is no column's is kept as one, for the mapping to refuse. `<=5` names none. */
export function readTypedCodes(typed: readonly string[], columns: readonly string[]): MissingCodes {
  const missing: string[] = [];
  const missingIn: ColumnCode[] = [];
  for (const text of typed) {
    const named = columns.filter((name) => text.startsWith(`${name}=`)).sort((a, b) => b.length - a.length);
    const column = named.at(0) ?? /^\p{L}[^=]*(?==.)/u.exec(text)?.[0];
    if (column === undefined) missing.push(text);
    else missingIn.push({ column, value: text.slice(column.length + 1) });
  }
  return { missing, missingIn: missingIn.length > 0 ? missingIn : undefined };
}

export function withColumnCodes<Own extends MissingCodes>(own: Own, added: readonly ColumnCode[]): Own {
  return { ...own, missingIn: [...(own.missingIn ?? []), ...added] };
}

/** The codes that a `suspect-codes` warning found. None for any other warning. */
export function suspectedCodes({ code, parameters }: Warning): ColumnCode[] {
  if (code !== 'suspect-codes') return [];
  const { column, codes } = parameters as SuspectCodes;
  return codes.map((value) => ({ column, value }));
}

export function isProbabilityColumn({ prediction }: ClassMapping, column: string): boolean {
  if (prediction.form === 'top-class') return false;
  return prediction.columns?.includes(column) ?? column.startsWith(prediction.prefix);
}
