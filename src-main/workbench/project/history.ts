import { countOf } from '../../../shared/format';
import { describeChanges } from '../../../shared/presentation/amendments';
import { fingerprintOf } from '../../../shared/setting-table';
import type { Settings } from '../../../shared/settings';
import type {
  Answer,
  LabelMeaning,
  PlanRecord,
  SettingsChange,
  TrailEvent,
  TrailHead,
} from '../../../shared/trail';
import { EMPTY_HEAD, followsFrom, type TrailRecord } from '../../store/trail';
import { describeFault, readEvent } from '../trail/read-event';

export type Imported = Extract<TrailEvent, { kind: 'imported' }>;

export interface StandingAnswer {
  entry: number;
  answer: Answer;
  /** The returned file that gave it, if any. */
  fileName: string | null;
  /** The skip that this label replaced, when a missing file turned up after all. */
  replaced: StandingAnswer | undefined;
}

/** Equal for settings that describe the outcome alike. */
export function outcomeDescription(settings: Settings): string {
  return fingerprintOf(settings, ({ definesOutcome }) => definesOutcome);
}

/** What the trail's entries add up to. Replaying them to any head gives the project as it stood then. */
export class History {
  head: TrailHead = EMPTY_HEAD;
  /** The first break in the chain of hashes, in words. */
  fault: string | null = null;
  imported: Imported | null = null;
  settings: { value: Settings; entry: number } | null = null;
  readonly plan: PlanRecord = { fixed: null, amendments: [] };
  /** Every change of settings since the plan was fixed. */
  readonly changes: SettingsChange[] = [];
  /** By row: how each case that was ever asked for was picked. */
  readonly requests = new Map<number, 'random' | 'chosen'>();
  /** By identifier: the row that was asked for under it, whichever column named the cases then. */
  readonly issuedIds = new Map<string, number>();
  /** By row. */
  readonly answers = new Map<number, StandingAnswer>();
  /** By entry, oldest first: the rows answered in entries that have not been undone. */
  readonly undoable = new Map<number, number[]>();
  undone = 0;
  /** The latest entry that could have changed a figure. */
  revision = 0;
  private open = new Set<number>();
  /** By `outcomeDescription`: the answers to a question that is no longer asked. */
  private readonly setAside = new Map<string, Pick<History, 'answers' | 'undoable'>>();

  labelCount(): number {
    return [...this.answers.values()].filter(({ answer }) => 'outcome' in answer).length;
  }

  /** Asked for and not yet answered, in the order in which to present them. */
  openRows(): number[] {
    return [...this.open];
  }

  apply(record: TrailRecord): void {
    const link = followsFrom(this.head, record);
    const event = readEvent(record, link === 'intact');
    if (link !== 'intact') this.fault ??= describeFault(link, this.head, record);
    this.head = { entry: record.entry, hash: record.hash };
    if (event) this.applyEvent(event, record);
    else this.fault ??= `Entry ${record.entry} of the trail cannot be read.`;
  }

  private applyEvent(event: TrailEvent, record: TrailRecord): void {
    const { entry, at, actor } = record;
    if (event.kind !== 'picked' && event.kind !== 'reported') this.revision = entry;
    switch (event.kind) {
      case 'imported':
        this.imported ??= event;
        break;
      case 'settings':
        this.changeSettings(event, record);
        break;
      case 'followed':
        this.plan.precedent = event.precedent;
        break;
      case 'plan-fixed':
        if (this.settings) this.plan.fixed ??= { entry, at, actor, settings: this.settings.value };
        break;
      case 'picked':
        for (const { row, id, origin } of event.cases) {
          this.issuedIds.set(id, row);
          this.requests.set(row, origin);
          this.open.add(row);
        }
        break;
      case 'answered':
        this.answer(event.answers, entry, typeof event.from === 'string' ? null : event.from.fileName);
        break;
      case 'undone':
        this.undo(event.entry);
        break;
    }
  }

  private changeSettings(
    { settings: after, reason, meaning }: Extract<TrailEvent, { kind: 'settings' }>,
    { entry, at, actor }: TrailRecord,
  ): void {
    const before = this.settings?.value;
    this.settings = { value: after, entry };
    if (!before || !this.plan.fixed) return;
    const facts = { entry, at, actor, reason, labels: this.labelCount() };
    this.changes.push({ ...facts, before, after, ...(meaning && { meaning }) });
    const changes = describeChanges(before, after, facts.labels > 0 ? meaning : undefined);
    this.reinterpretLabels(outcomeDescription(before), meaning);
    if (this.restoreLabels(outcomeDescription(after)))
      changes.push(`Labels set aside for this question: ${countOf(this.labelCount(), 'label')} back in use`);
    if (changes.length > 0) this.plan.amendments.push({ ...facts, changes });
  }

  private reinterpretLabels(question: string, meaning: LabelMeaning | undefined): void {
    if (meaning === 'opposite') {
      for (const standing of this.answers.values()) {
        const { answer } = standing;
        if ('outcome' in answer)
          standing.answer = { ...answer, outcome: answer.outcome === 'positive' ? 'negative' : 'positive' };
      }
    } else if (meaning === 'new-question' && this.answers.size > 0) {
      this.setAside.set(question, { answers: new Map(this.answers), undoable: new Map(this.undoable) });
      this.answers.clear();
      this.undoable.clear();
      this.open = new Set(this.requests.keys());
    }
  }

  /** Going back to an earlier question brings back its labels, unless others have been carried over to it. */
  private restoreLabels(question: string): boolean {
    const earlier = this.setAside.get(question);
    if (!earlier || this.labelCount() > 0) return false;
    this.setAside.delete(question);
    for (const [entry, rows] of earlier.undoable) this.undoable.set(entry, rows);
    for (const [row, standing] of earlier.answers) {
      this.answers.set(row, standing);
      this.open.delete(row);
    }
    return true;
  }

  private answer(answers: readonly Answer[], entry: number, fileName: string | null): void {
    for (const answer of answers) {
      this.answers.set(answer.row, { entry, answer, fileName, replaced: this.answers.get(answer.row) });
      this.open.delete(answer.row);
    }
    this.undoable.set(
      entry,
      answers.map(({ row }) => row),
    );
  }

  private undo(entry: number): void {
    const reopened: number[] = [];
    for (const row of this.undoable.get(entry) ?? []) {
      const standing = this.answers.get(row);
      if (standing?.entry !== entry) continue;
      this.undone++;
      if (standing.replaced && this.undoable.has(standing.replaced.entry)) {
        this.answers.set(row, standing.replaced);
        continue;
      }
      this.answers.delete(row);
      if (this.requests.has(row)) reopened.push(row);
    }
    this.undoable.delete(entry);
    this.open = new Set([...reopened, ...this.open]);
  }
}
