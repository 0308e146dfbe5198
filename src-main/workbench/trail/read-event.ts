import { EvenhandError } from '../../../shared/errors';
import { valueAt } from '../../../shared/setting-table';
import { trailEventSchema, type TrailEvent } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';
import { findUnknownKey } from '../checked';

const LONGEST_VALUE = 80;

function newerProject(entry: number, unknown: string): EvenhandError {
  return new EvenhandError(
    'newer-project',
    `This project was saved by a newer Evenhand: entry ${entry} of its trail has ${unknown}, which this version does not know. It was left as it is. Install the newer version to open it.`,
  );
}

/**
 * Null if the text is no event. What a sealed entry holds beyond the schema was written by a newer version, and is
 * refused, since passing over it could change a figure. In an entry whose seal is broken, it is only more damage.
 */
export function readEvent({ entry, event }: TrailRecord, sealed: boolean): TrailEvent | null {
  let stored: unknown;
  try {
    stored = JSON.parse(event);
  } catch {
    return null;
  }
  const { data = null, error } = trailEventSchema.safeParse(stored);
  if (!sealed) return data;
  if (data) {
    const key = findUnknownKey(stored, data);
    if (key === null) return data;
    throw newerProject(
      entry,
      key.startsWith('settings.') ? `the setting "${key.replace('settings.', '')}"` : `the field "${key}"`,
    );
  }
  const path = error?.issues.find(
    (issue) => issue.path.length > 0 && valueAt(stored, issue.path) !== undefined,
  )?.path;
  if (!path) return null;
  const name = path.join('.').replace(/^settings\./, '');
  throw newerProject(entry, `the ${name} ${JSON.stringify(valueAt(stored, path)).slice(0, LONGEST_VALUE)}`);
}
