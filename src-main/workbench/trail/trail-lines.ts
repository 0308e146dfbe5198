import { formatCount } from '../../../shared/format';
import { mappingFor } from '../../../shared/outcomes';
import { describeChanges } from '../../../shared/presentation/amendments';
import { sentences, type Cell } from '../../../shared/presentation/blocks';
import { precedentText } from '../../../shared/presentation/next-year';
import type { LongTable } from '../../../shared/presentation/spreadsheet';
import { outcomeText } from '../../../shared/presentation/terms';
import type { Mapping, Settings } from '../../../shared/settings';
import { BINARY_OUTCOMES, type Answer, type CaseRef, type TrailEvent } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';
import type { History } from '../project/history';
import { readEvent } from './read-event';

export interface DescribedRecord extends Omit<TrailRecord, 'event'> {
  event: TrailEvent;
  /** Those of a settings entry, and null for the first. */
  changes: string[] | null;
  /** As it stood at this entry. */
  mapping: Mapping | null;
  /** The identifiers of the cases that it is about. Those of an undo are the ones that it takes back. */
  cases: string[];
}

function casesOf(event: TrailEvent): readonly CaseRef[] {
  return 'cases' in event ? event.cases : 'answers' in event ? event.answers : [];
}

/** Leaves out what cannot be read: the history's fault names it. */
export function* describeRecords(
  recordsAfter: (entry: number) => Iterable<TrailRecord>,
): Generator<DescribedRecord> {
  const answeredIn = (entry: number): readonly CaseRef[] => {
    const [record] = recordsAfter(entry - 1);
    const event = record?.entry === entry && readEvent(record, false);
    return event ? casesOf(event) : [];
  };
  let settings: Settings | null = null;
  for (const record of recordsAfter(0)) {
    const event = readEvent(record, false);
    if (!event) continue;
    let changes: string[] | null = null;
    if (event.kind === 'settings') {
      changes = settings && describeChanges(settings, event.settings, event.meaning);
      settings = event.settings;
    }
    const cases = (
      event.kind !== 'undone' ? casesOf(event) : event.only ? [event.only] : answeredIn(event.entry)
    ).map(({ id }) => id);
    // Spreading a row of SQLite's leaves far more long-lived garbage than naming its fields.
    const { entry, at, actor, hash } = record;
    yield { entry, at, actor, hash, event, changes, mapping: settings?.mapping ?? null, cases };
  }
}

/** What the entry says of one of its cases alone. */
export function forCase(record: DescribedRecord, place: number): DescribedRecord {
  const { event, cases } = record;
  const one = <Item>(items: readonly Item[]): Item[] => items.slice(place, place + 1);
  const narrowed =
    'cases' in event
      ? { ...event, cases: one(event.cases) }
      : 'answers' in event
        ? { ...event, answers: one(event.answers) }
        : event;
  return { ...record, event: narrowed, cases: one(cases) };
}

/** One row for each case of an entry, so that a spreadsheet can follow a case from its pick to its label. */
export function trailTable(
  records: Iterable<DescribedRecord>,
  history: History,
  dataFault: string | null,
): LongTable {
  function* rows(): Generator<Cell[]> {
    for (const fault of [history.fault, dataFault])
      if (fault) yield ['', '', '', 'warning', '', '', fault, '', ''];
    for (const record of records) {
      const { entry, at, actor, hash, cases } = record;
      for (const own of cases.length === 0 ? [record] : cases.map((_, place) => forCase(record, place))) {
        const about = casesOf(own.event).at(0);
        const origin = about ? (history.requests.get(about.row) ?? 'supplied') : '';
        const standing = isWithdrawn(own, history) ? 'no longer stands' : '';
        const number = { text: String(entry), value: entry };
        yield [
          number,
          at,
          actor,
          own.event.kind,
          own.cases[0] ?? '',
          origin,
          describeEvent(own),
          hash,
          standing,
        ];
      }
    }
  }
  const labels = [
    'Entry',
    'Time (UTC)',
    'Who',
    'Kind',
    'Case',
    'How obtained',
    'What happened',
    'Hash',
    'Status',
  ];
  return { title: 'Trail', columns: labels.map((label) => ({ label, numeric: false })), rows: rows() };
}

/** Its answers have all been taken back, corrected or set aside. */
export function isWithdrawn({ entry, event }: DescribedRecord, history: History): boolean {
  return event.kind === 'answered' && event.answers.every((answer) => !history.stands(answer, entry));
}

const SKIPS = {
  'not-found': 'file not found',
  pending: 'outcome pending',
  unclear: 'outcome unclear',
  other: 'other reason',
};

const ORIGINS = { random: 'drawn at random', chosen: 'chosen by the strategy' };

/** "Positive" is easily read as "good", so the auditor's own words follow it. */
function describeAnswer(answer: Answer, mapping: Mapping | null): string {
  if ('outcome' in answer) {
    const side = BINARY_OUTCOMES.find((name) => name === answer.outcome);
    return `labelled "${answer.outcome}"${side && mapping?.kind === 'binary' ? ` (${outcomeText(side, mappingFor(mapping, answer.of))})` : ''}`;
  }
  return `skipped${answer.of === undefined ? '' : ` for "${answer.of}"`}: ${SKIPS[answer.skipped]}${answer.note && ` (${answer.note})`}`;
}

function describeAnswerSource(from: Extract<TrailEvent, { kind: 'answered' }>['from']): string {
  if (from === 'earlier-project') return 'from the earlier audit';
  if (from === 'keyboard') return 'at the keyboard';
  return from === 'answer-key' ? "from the sample's answer key" : `from "${from.fileName}"`;
}

export function describeEvent({ event, changes, mapping, cases }: DescribedRecord): string {
  switch (event.kind) {
    case 'imported':
      return `Imported ${formatCount(event.source.rows)} rows from "${event.source.fileName}" (SHA-256 ${event.source.sha256}).`;
    case 'settings':
      if (changes === null) return 'Mapped the columns.';
      return `${changes.join('; ') || "Edited the report's text"}.${event.reason && ` Reason: ${event.reason}`}`;
    case 'followed':
      return precedentText(event.precedent);
    case 'plan-fixed':
      return 'Fixed the plan.';
    case 'picked':
      if (event.second)
        return `Drew ${cases.length === 1 ? `case ${cases[0]}` : `${cases.length} cases`} at random for a second reader.`;
      return event.cases.length === 1
        ? `Asked for case ${event.cases[0].id}, ${ORIGINS[event.cases[0].origin]}.`
        : `Asked for ${event.cases.length} cases, ${event.cases.filter(({ origin }) => origin === 'random').length} of them ${ORIGINS.random}.`;
    case 'answered':
      return sentences(
        event.second === true && `Second reading${event.reader ? `, by ${event.reader}` : ''}:`,
        event.answers.length === 1
          ? `Case ${event.answers[0].id} ${describeAnswer(event.answers[0], mapping)}, ${describeAnswerSource(event.from)}.`
          : `Recorded ${event.answers.length} answers ${describeAnswerSource(event.from)}.`,
        event.reason !== undefined && `It replaces the earlier answer. Reason: ${event.reason}`,
      );
    case 'undone':
      return `Took back entry ${event.entry}${cases.length === 1 ? `, for case ${cases[0]}` : ''}.${event.reason ? ` Reason: ${event.reason}` : ''}`;
    case 'reported':
      return `Wrote a report signed by ${event.signer} (SHA-256 ${event.sha256}).`;
  }
}
