import type { CaseSettings } from '../../../shared/settings';
import type { ColumnSource } from '../column-source';
import { useColumn } from '../columns';
import { checkIdentifiers } from '../identifiers';
import { exclusionTest } from './exclusions';
import { Sieve } from './sieve';

/** The steps that come before any prediction is read: faulty rows, the auditor's exclusions, and identifiers. */
export function firstSieve(source: ColumnSource, { mapping, exclusions }: CaseSettings): Sieve {
  const sieve = new Sieve(source.rows);
  const faulty = new Map<string, Uint8Array>();
  for (const { row, cause } of source.faults()) {
    const marks = faulty.get(cause) ?? new Uint8Array(source.rows);
    marks[row] = 1;
    faulty.set(cause, marks);
  }
  for (const [cause, marks] of faulty) sieve.remove('unusable', cause, (row) => marks[row] === 1);
  for (const exclusion of exclusions)
    sieve.remove('excluded', exclusion.reason, exclusionTest(source, exclusion, mapping));
  if (mapping.id !== null) checkIdentifiers(useColumn(source, mapping.id, 'id'), sieve);
  return sieve;
}
