import { describeChanges } from '../../../shared/presentation/amendments';
import type { Table } from '../../../shared/presentation/blocks';
import { serialColumn, tableOf, textColumn } from '../../../shared/presentation/tables';
import type { Mapping, Settings } from '../../../shared/settings';
import type { TrailEvent } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';
import { describeAnswer, describeAnswerSource, describeEvent, ORIGINS } from './describe-event';
import { readEvent } from './read-event';

export interface DescribedRecord extends Omit<TrailRecord, 'event'> {
  event: TrailEvent;
  description: string;
  /** As it stood at this entry. */
  mapping: Mapping | null;
}

/** Leaves out what cannot be read: the history's fault names it. */
export function describeRecords(records: readonly TrailRecord[]): DescribedRecord[] {
  let settings: Settings | null = null;
  return records.flatMap((record) => {
    const event = readEvent(record, false);
    if (!event) return [];
    let changes: string[] | null = null;
    if (event.kind === 'settings') {
      changes = settings && describeChanges(settings, event.settings, event.meaning);
      settings = event.settings;
    }
    const mapping = settings?.mapping ?? null;
    return [{ ...record, event, mapping, description: describeEvent(event, changes, mapping) }];
  });
}

export function recordsOfCase(records: readonly DescribedRecord[], caseId: string): DescribedRecord[] {
  const found = new Map<number, DescribedRecord>();
  for (const record of records) {
    const { event } = record;
    const cases = event.kind === 'picked' ? event.cases : event.kind === 'answered' ? event.answers : [];
    if (cases.some(({ id }) => id === caseId) || (event.kind === 'undone' && found.has(event.entry)))
      found.set(record.entry, record);
  }
  return [...found.values()];
}

/** One row for each case of an entry, so that a spreadsheet can follow a case from its pick to its label. */
export function trailTable(records: readonly DescribedRecord[]): Table {
  const requested = new Map<number, keyof typeof ORIGINS>();
  const detailsOf = ({ event, description, mapping }: DescribedRecord): [string, string, string][] => {
    if (event.kind === 'picked') {
      for (const { row, origin } of event.cases) requested.set(row, origin);
      return event.cases.map(({ id, origin }) => [id, origin, `Asked for, ${ORIGINS[origin]}`]);
    }
    if (event.kind !== 'answered') return [['', '', description]];
    return event.answers.map((answer) => [
      answer.id,
      requested.get(answer.row) ?? 'supplied',
      `Case ${describeAnswer(answer, mapping)}, ${describeAnswerSource(event.from)}`,
    ]);
  };
  const rows = records.flatMap((record) => detailsOf(record).map((details) => ({ ...record, details })));
  return tableOf('Trail', rows, [
    serialColumn('Entry', (row) => row.entry),
    textColumn('Time (UTC)', (row) => row.at),
    textColumn('Who', (row) => row.actor),
    textColumn('Kind', (row) => row.event.kind),
    ['Case', 'How obtained', 'What happened'].map((label, index) =>
      textColumn(label, (row) => row.details[index]),
    ),
    textColumn('Hash', (row) => row.hash),
  ]);
}
