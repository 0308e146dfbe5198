import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'csv-parse/sync';

/** Other people's data carries no licence to redistribute, so it is read in place from beside the checkout. */
const DATA_ROOT = process.env.EVENHAND_DATA ?? resolve(import.meta.dirname, '../../../shared');

export const hasSharedData = existsSync(resolve(DATA_ROOT, 'data'));

/** For example `sharedPath('data/fairness/adult.csv')`. */
export function sharedPath(relative: string): string {
  return resolve(DATA_ROOT, relative);
}

export function readSharedCsv(relative: string): Record<string, string>[] {
  return parse(readFileSync(sharedPath(relative)), { columns: true });
}
