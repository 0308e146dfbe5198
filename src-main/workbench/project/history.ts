import { countOf, formatCount } from '../../../shared/format';
import { outcomeNames, settingsFor, type OutcomeName } from '../../../shared/outcomes';
import { describeChanges } from '../../../shared/presentation/amendments';
import { fingerprintOf } from '../../../shared/setting-table';
import type { Settings } from '../../../shared/settings';
import type { Answer, PlanRecord, SettingsChange, TrailEvent, TrailHead } from '../../../shared/trail';
import { EMPTY_HEAD, followsFrom, type TrailRecord } from '../../store/trail';
import { describeFault, readEvent } from '../trail/read-event';
import { Ledger } from './ledger';

export type Imported = Extract<TrailEvent, { kind: 'imported' }>;

/** Equal for settings that describe the outcome alike. */
function descriptionOf(settings: Settings, of: OutcomeName): string {
  return fingerprintOf(settingsFor(settings, of), ({ definesOutcome }) => definesOutcome);
}

/** The outcomes that both settings have, and describe differently. */
export function redescribedOutcomes(before: Settings, after: Settings): OutcomeName[] {
  return outcomeNames(before.mapping).filter(
    (of) =>
      outcomeNames(after.mapping).includes(of) && descriptionOf(before, of) !== descriptionOf(after, of),
  );
}

export function challengerColumn(settings?: Settings): string | undefined {
  return settings?.mapping.kind === 'binary' ? settings.mapping.challenger?.column : undefined;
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
  /** Some cases were picked for what a challenger said of them. */
  pickedForChallenger = false;
  undone = 0;
  /** Cases last went out, or answers came in, by the batch and not at the keyboard. */
  worksInBatches = false;
  /** The latest entry that could have changed a finding. A pick can, since open cases bear on what is firm. */
  revision = 0;
  /** Every row that was asked for, in the order in which to present those that are open. */
  private order = new Set<number>();
  private readonly ledgers = new Map<OutcomeName, Ledger>();
  /** By description: the answers to a question that is no longer asked. */
  private readonly setAside = new Map<string, Ledger>();

  ledgerOf(of: OutcomeName): Ledger {
    let ledger = this.ledgers.get(of);
    if (!ledger) this.ledgers.set(of, (ledger = new Ledger()));
    return ledger;
  }

  /** Of the main outcome. */
  get answers(): Ledger['answers'] {
    return this.ledgerOf(undefined).answers;
  }

  /** The entries of answers that have not been taken back, oldest first. */
  undoable(): number[] {
    return [...this.ledgers.values()].flatMap(({ entries }) => [...entries.keys()]).sort((a, b) => a - b);
  }

  /** Whether an answer has been neither taken back, corrected nor set aside. */
  stands({ row, of }: Answer, entry: number): boolean {
    const { answers, secondReadings } = this.ledgerOf(of);
    return [answers, secondReadings].some((readings) => readings.get(row)?.entry === entry);
  }

  isDrawnForSecondReader(row: number): boolean {
    return [...this.ledgers.values()].some(({ firstReadings }) => firstReadings.has(row));
  }

  labelCount(outcomes: readonly OutcomeName[] = [...this.ledgers.keys()]): number {
    return outcomes.reduce((sum, of) => sum + this.ledgerOf(of).labelCount(), 0);
  }

  /** As if only the first few cases had been asked for and answered. */
  shortened(answers: number): History {
    const early = new History();
    for (const [row, standing] of [...this.answers].slice(0, answers)) {
      const origin = this.requests.get(row);
      if (origin) early.requests.set(row, origin);
      early.answers.set(row, standing);
    }
    return early;
  }

  requestOrder(): number[] {
    return [...this.order];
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
    if (event.kind !== 'reported') this.revision = entry;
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
        this.worksInBatches ||= !event.second && event.cases.length > 1;
        for (const { row, id, origin } of event.cases) {
          if (event.second) {
            for (const ledger of this.ledgers.values()) ledger.drawForSecondReader(row);
            continue;
          }
          this.issuedIds.set(id, row);
          this.requests.set(row, origin);
          this.order.add(row);
          this.pickedForChallenger ||=
            origin === 'chosen' && challengerColumn(this.settings?.value) !== undefined;
        }
        break;
      case 'answered': {
        const { from, reader = actor, reason, second = false } = event;
        const given = {
          entry,
          reader,
          fileName: typeof from === 'string' ? null : from.fileName,
          corrects: reason !== undefined,
        };
        if (!second && !given.corrects) this.worksInBatches = given.fileName !== null;
        for (const answer of event.answers) this.ledgerOf(answer.of).add({ ...given, answer }, second);
        break;
      }
      case 'undone':
        this.undo(event);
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
    const redescribed = redescribedOutcomes(before, after);
    const changes = describeChanges(before, after, this.labelCount(redescribed) > 0 ? meaning : undefined);
    const [was, is] = [before, after].map(({ mapping }) => outcomeNames(mapping));
    for (const of of was) {
      const isDropped = !is.includes(of);
      if (isDropped && this.labelCount([of]) > 0)
        changes.push(`Labels for “${of}”: ${formatCount(this.labelCount([of]))} set aside`);
      if (isDropped || (redescribed.includes(of) && meaning === 'new-question')) this.putAside(of, before);
      else if (redescribed.includes(of) && meaning === 'opposite') this.ledgerOf(of).turnRound();
    }
    for (const of of is)
      if (this.restore(of, after))
        changes.push(
          `Labels set aside for this question: ${countOf(this.labelCount([of]), 'label')} back in use`,
        );
    if (changes.length > 0) this.plan.amendments.push({ ...facts, changes });
  }

  private putAside(of: OutcomeName, settings: Settings): void {
    const ledger = this.ledgerOf(of);
    if (ledger.answers.size === 0) return;
    this.setAside.set(descriptionOf(settings, of), ledger);
    this.ledgers.delete(of);
    this.order = new Set(this.requests.keys());
  }

  /** Going back to an earlier question brings back its labels, unless others have been carried over to it. */
  private restore(of: OutcomeName, settings: Settings): boolean {
    const question = descriptionOf(settings, of);
    const earlier = this.setAside.get(question);
    if (!earlier || this.labelCount([of]) > 0) return false;
    this.setAside.delete(question);
    this.ledgerOf(of).adopt(earlier);
    return true;
  }

  private undo({ entry, only }: Extract<TrailEvent, { kind: 'undone' }>): void {
    const ledgers = only ? [this.ledgerOf(only.of)] : [...this.ledgers.values()];
    const reopened = ledgers.flatMap((ledger) => {
      const rows = ledger.undo(entry, only?.row);
      this.undone += rows.length;
      return rows.filter((row) => this.requests.has(row) && !ledger.answers.has(row));
    });
    this.order = new Set([...reopened, ...this.order]);
  }
}
