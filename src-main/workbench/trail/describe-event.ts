import { formatCount } from '../../../shared/format';
import { outcomeText } from '../../../shared/presentation/terms';
import type { Mapping } from '../../../shared/settings';
import { BINARY_OUTCOMES, type Answer, type TrailEvent, type TrailHead } from '../../../shared/trail';
import type { TrailRecord } from '../../store/trail';

const SKIPS = { 'not-found': 'file not found', unclear: 'outcome unclear', other: 'other reason' };

const ENTRY_NOUNS: Record<TrailEvent['kind'], string> = {
  imported: 'the record of the imported file',
  settings: 'a change of settings',
  'plan-fixed': 'the fixing of the plan',
  picked: 'a pick of cases',
  answered: 'a label or skip',
  undone: 'an undo',
  reported: 'the record of a report',
};

export const ORIGINS = { random: 'drawn at random', chosen: 'chosen by the strategy' };

/** "Positive" is easily read as "good", so the auditor's own words follow it. */
export function describeAnswer(answer: Answer, mapping: Mapping | null): string {
  if ('outcome' in answer) {
    const side = BINARY_OUTCOMES.find((name) => name === answer.outcome);
    return `labelled "${answer.outcome}"${side && mapping?.kind === 'binary' ? ` (${outcomeText(side, mapping)})` : ''}`;
  }
  return `skipped: ${SKIPS[answer.skipped]}${answer.note && ` (${answer.note})`}`;
}

export function describeAnswerSource(from: Extract<TrailEvent, { kind: 'answered' }>['from']): string {
  if (from === 'keyboard') return 'at the keyboard';
  return from === 'answer-key' ? "from the sample's answer key" : `from "${from.fileName}"`;
}

/** `changes` are those of a settings entry, and null for the first. */
export function describeEvent(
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

export function describeFault(link: 'gap' | 'altered', head: TrailHead, record: TrailRecord): string {
  if (link === 'gap') {
    const [first, last] = [head.entry + 1, record.entry - 1];
    return `${first === last ? `Entry ${first} was` : `Entries ${first} to ${last} were`} removed from the trail.`;
  }
  const kind = /"kind":\s*"([a-z-]+)"/.exec(record.event)?.[1] ?? '';
  const noun = Object.hasOwn(ENTRY_NOUNS, kind) ? `, ${ENTRY_NOUNS[kind as TrailEvent['kind']]},` : '';
  return `Entry ${record.entry} of the trail${noun} was edited after it was recorded.`;
}
