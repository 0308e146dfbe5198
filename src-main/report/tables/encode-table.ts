import type { Table } from '../../../shared/presentation/blocks';
import { encodeCsv } from './csv';

/** Text stays text, whatever it looks like, and numbers are written unrounded. */
export async function encodeTable(table: Table, format: 'csv' | 'xlsx'): Promise<Uint8Array> {
  if (format === 'csv') return encodeCsv(table);
  const { encodeXlsx } = await import('./xlsx');
  return encodeXlsx(table);
}
