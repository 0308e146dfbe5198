import { storedSettingsSchema, type Settings } from '../../../shared/settings';
import type { Amendment, Answer, PlanRecord, TrailEvent, TrailHead } from '../../../shared/trail';
import { EMPTY_HEAD, followsFrom, type TrailRecord } from '../../store/trail';
import { describeChanges } from '../trail/describe-changes';
import { describeFault } from '../trail/describe-event';

export type Imported = Extract<TrailEvent, { kind: 'imported' }>;

export interface StandingAnswer {
  entry: number;
  answer: Answer;
  /** The returned file that gave it, if any. */
  fileName: string | null;
  /** The skip that this label replaced, when a missing file turned up after all. */
  replaced: StandingAnswer | undefined;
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
  readonly changes: (Omit<Amendment, 'changes'> & Record<'before' | 'after', Settings>)[] = [];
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

  /** Asked for and not yet answered, in the order in which to present them. */
  openRows(): number[] {
    return [...this.open];
  }

  apply(record: TrailRecord): void {
    const link = followsFrom(this.head, record);
    if (link !== 'intact') this.fault ??= describeFault(link, this.head, record);
    this.head = { entry: record.entry, hash: record.hash };
    try {
      this.applyEvent(JSON.parse(record.event) as TrailEvent, record);
    } catch {
      this.fault ??= `Entry ${record.entry} of the trail cannot be read.`;
    }
  }

  private applyEvent(event: TrailEvent, record: TrailRecord): void {
    if (event.kind !== 'picked' && event.kind !== 'reported') this.revision = record.entry;
    switch (event.kind) {
      case 'imported':
        this.imported ??= event;
        break;
      case 'settings':
        // Parsing fills in the defaults of settings that are newer than the entry.
        this.changeSettings(storedSettingsSchema.parse(event.settings), event.reason, record);
        break;
      case 'plan-fixed':
        this.fixPlan(record);
        break;
      case 'picked':
        for (const { row, id, origin } of event.cases) {
          this.issuedIds.set(id, row);
          this.requests.set(row, origin);
          this.open.add(row);
        }
        break;
      case 'answered':
        this.answer(event.answers, record.entry, typeof event.from === 'string' ? null : event.from.fileName);
        break;
      case 'undone':
        this.undo(event.entry);
        break;
      case 'reported':
        break;
    }
  }

  private changeSettings(value: Settings, reason: string, { entry, at, actor }: TrailRecord): void {
    if (this.plan.fixed && this.settings) {
      const labels = [...this.answers.values()].filter(({ answer }) => 'outcome' in answer).length;
      const changes = describeChanges(this.settings.value, value);
      this.changes.push({ entry, at, actor, reason, labels, before: this.settings.value, after: value });
      if (changes.length > 0) this.plan.amendments.push({ entry, at, actor, reason, labels, changes });
    }
    this.settings = { value, entry };
  }

  private fixPlan({ entry, at, actor }: TrailRecord): void {
    if (this.settings) this.plan.fixed ??= { entry, at, actor, settings: this.settings.value };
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
