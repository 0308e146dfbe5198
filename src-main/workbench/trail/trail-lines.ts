import { formatCount } from '../../../shared/format';
import { describeChanges } from '../../../shared/presentation/amendments';
import type { Table } from '../../../shared/presentation/blocks';
import { serialColumn, tableOf, textColumn } from '../../../shared/presentation/tables';
import { outcomeText } from '../../../shared/presentation/terms';
import type { Mapping, Settings } from '../../../shared/settings';
import { BINARY_OUTCOMES, type Answer, type TrailEvent } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';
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

const SKIPS = { 'not-found': 'file not found', unclear: 'outcome unclear', other: 'other reason' };

const ORIGINS = { random: 'drawn at random', chosen: 'chosen by the strategy' };

/** "Positive" is easily read as "good", so the auditor's own words follow it. */
function describeAnswer(answer: Answer, mapping: Mapping | null): string {
  if ('outcome' in answer) {
    const side = BINARY_OUTCOMES.find((name) => name === answer.outcome);
    return `labelled "${answer.outcome}"${side && mapping?.kind === 'binary' ? ` (${outcomeText(side, mapping)})` : ''}`;
  }
  return `skipped: ${SKIPS[answer.skipped]}${answer.note && ` (${answer.note})`}`;
}

function describeAnswerSource(from: Extract<TrailEvent, { kind: 'answered' }>['from']): string {
  if (from === 'keyboard') return 'at the keyboard';
  return from === 'answer-key' ? "from the sample's answer key" : `from "${from.fileName}"`;
}

/** `changes` are those of a settings entry, and null for the first. */
function describeEvent(
  event: TrailEvent,
  changes: readonly string[] | null,
  mapping: Mapping | null,
): string {
  switch (event.kind) {
    case 'imported':
      return `Imported ${formatCount(event.source.rows)} rows from "${event.source.fileName}" (SHA-256 ${event.source.sha256}).`;
    case 'settings':
      if (changes === null) return 'Mapped the columns.';
      return `${changes.join('; ') || "Edited the report's text"}.${event.reason && ` Reason: ${event.reason}`}`;
    case 'plan-fixed':
      return 'Fixed the plan.';
    case 'picked':
      return event.cases.length === 1
        ? `Asked for case ${event.cases[0].id}, ${ORIGINS[event.cases[0].origin]}.`
        : `Asked for ${event.cases.length} cases, ${event.cases.filter(({ origin }) => origin === 'random').length} of them ${ORIGINS.random}.`;
    case 'answered':
      return event.answers.length === 1
        ? `Case ${event.answers[0].id} ${describeAnswer(event.answers[0], mapping)}, ${describeAnswerSource(event.from)}.`
        : `Recorded ${event.answers.length} answers ${describeAnswerSource(event.from)}.`;
    case 'undone':
      return `Took back entry ${event.entry}.`;
    case 'reported':
      return `Wrote a report signed by ${event.signer} (SHA-256 ${event.sha256}).`;
  }
}
