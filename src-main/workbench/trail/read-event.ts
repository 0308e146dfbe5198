import { EvenhandError } from '../../../shared/errors';
import { valueAt } from '../../../shared/setting-table';
import { trailEventSchema, type TrailEvent, type TrailHead } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';
import { findUnknownKey } from '../checked';

const LONGEST_VALUE = 80;

const ENTRY_NOUNS: Record<TrailEvent['kind'], string> = {
  imported: 'the record of the imported file',
  settings: 'a change of settings',
  followed: 'the record of the earlier audit',
  'plan-fixed': 'the fixing of the plan',
  picked: 'a pick of cases',
  answered: 'a label or skip',
  undone: 'an undo',
  reported: 'the record of a report',
};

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

export function describeFault(link: 'gap' | 'altered', head: TrailHead, record: TrailRecord): string {
  if (link === 'gap') {
    const [first, last] = [head.entry + 1, record.entry - 1];
    return `${first === last ? `Entry ${first} was` : `Entries ${first} to ${last} were`} removed from the trail.`;
  }
  const kind = /"kind":\s*"([a-z-]+)"/.exec(record.event)?.[1] ?? '';
  const noun = Object.hasOwn(ENTRY_NOUNS, kind) ? `, ${ENTRY_NOUNS[kind as TrailEvent['kind']]},` : '';
  return `Entry ${record.entry} of the trail${noun} was edited after it was recorded.`;
}
