import type { Answer, SkipReason } from '../../../shared/trail';

export interface StandingAnswer {
  entry: number;
  answer: Answer;
  /** Who gave it. */
  reader: string;
  /** The returned file that gave it, if any. */
  fileName: string | null;
  /** It was given, with a reason, in the place of an earlier answer. */
  corrects: boolean;
  /** The label that this one corrected, or the skip that it replaced when a missing file turned up after all. */
  replaced: StandingAnswer | undefined;
}

export function labelOf(standing: StandingAnswer | undefined): string | null {
  return standing && 'outcome' in standing.answer ? standing.answer.outcome : null;
}

export function skipOf(standing: StandingAnswer | undefined): SkipReason | null {
  return standing && 'skipped' in standing.answer ? standing.answer.skipped : null;
}

export function isLost(standing: StandingAnswer | undefined): boolean {
  return skipOf(standing) === 'not-found';
}

function opposite(outcome: string): string {
  return outcome === 'positive' ? 'negative' : 'positive';
}

function without(standing: StandingAnswer | undefined, entry: number): StandingAnswer | undefined {
  if (!standing || standing.entry === entry) return standing?.replaced;
  return { ...standing, replaced: without(standing.replaced, entry) };
}

/** All that has been answered about one outcome, by row. */
export class Ledger {
  readonly answers = new Map<number, StandingAnswer>();
  /** The label that each case had when it was drawn for the second reader, in the order drawn. */
  readonly firstReadings = new Map<number, string>();
  readonly secondReadings = new Map<number, StandingAnswer>();
  /** By entry: the rows whose answers in it have not been taken back. */
  readonly entries = new Map<number, Set<number>>();

  labelCount(): number {
    return [...this.answers.values()].filter((standing) => labelOf(standing) !== null).length;
  }

  add(given: Omit<StandingAnswer, 'replaced'>, isSecond: boolean): void {
    const [{ row }, readings] = [given.answer, isSecond ? this.secondReadings : this.answers];
    readings.set(row, { ...given, replaced: readings.get(row) });
    this.entries.set(given.entry, (this.entries.get(given.entry) ?? new Set<number>()).add(row));
  }

  drawForSecondReader(row: number): void {
    const label = labelOf(this.answers.get(row));
    if (label !== null && !this.firstReadings.has(row)) this.firstReadings.set(row, label);
  }

  /** Takes back an entry, or one row of it, and returns the rows whose standing answer that was. */
  undo(entry: number, only?: number): number[] {
    const rows = this.entries.get(entry) ?? new Set<number>();
    const changed: number[] = [];
    for (const row of only === undefined ? rows : [only]) {
      if (!rows.delete(row)) continue;
      for (const readings of [this.answers, this.secondReadings]) {
        if (readings.get(row)?.entry === entry) changed.push(row);
        const left = without(readings.get(row), entry);
        if (left) readings.set(row, left);
        else readings.delete(row);
      }
    }
    if (rows.size === 0) this.entries.delete(entry);
    return changed;
  }

  /** Takes in the answers that were set aside for the same question. */
  adopt(earlier: Ledger): void {
    for (const [row, standing] of earlier.answers) this.answers.set(row, standing);
    for (const [row, label] of earlier.firstReadings) this.firstReadings.set(row, label);
    for (const [row, standing] of earlier.secondReadings) this.secondReadings.set(row, standing);
    for (const [entry, rows] of earlier.entries) this.entries.set(entry, rows);
  }

  /** For an outcome that has been reworded as its opposite. */
  turnRound(): void {
    for (const [row, label] of this.firstReadings) this.firstReadings.set(row, opposite(label));
    for (const latest of [...this.answers.values(), ...this.secondReadings.values()])
      for (let standing: StandingAnswer | undefined = latest; standing; standing = standing.replaced)
        if ('outcome' in standing.answer)
          standing.answer = { ...standing.answer, outcome: opposite(standing.answer.outcome) };
  }
}
