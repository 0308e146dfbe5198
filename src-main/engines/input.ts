import { EvenhandError } from '../../shared/errors';
import type { Agreement } from '../../shared/outcomes';
import type { WaterfallStep } from '../../shared/population';
import type { Analysis, AssessmentOptions, AuditKind, ClassQuestion, Plan } from '../../shared/settings';
import type { LabelCount } from './cases';
import type { ControlSummary } from './controls/summary';
import type { DayCount } from './outcomes/calendar';
import type { BinaryPool, Cell, Pool } from './pool';
import type { Leads } from './ranking/score-order';
import type { Rules } from './rules';

export interface Sample<Own = Pool> {
  pool: Own;
  labels: readonly LabelCount[];
  /** How the labels are ordered inside each band. Left out, they count as ties. */
  leads?: Leads;
}

export interface Choices {
  kind?: AuditKind;
  analysis: Analysis;
  plan: Plan;
  assessment: AssessmentOptions;
  /** Null where labelling serves the gaps between groups. */
  question: ClassQuestion | null;
}

/** What is known of one outcome, beyond its labels. */
export interface OutcomeRecord {
  /** The cell of each case that was asked for and has no label: still open, skipped or not found. */
  unanswered: readonly number[];
  /** By start date, under a follow-up window. */
  days?: readonly DayCount[];
  agreement?: Agreement;
}

export interface OtherOutcome extends OutcomeRecord, Omit<Sample, 'pool'> {
  name: string;
}

/** All that the figures, the queue and the planner depend on. */
export interface AuditInput<Own extends Pool = Pool> extends Sample<Own>, Choices, OutcomeRecord {
  otherOutcomes?: readonly OtherOutcome[];
  controlled?: ControlSummary;
  /** The rows that were left out before the pool was made. */
  waterfall?: readonly WaterfallStep[];
  rules: Rules;
}

export type BinaryInput = AuditInput<BinaryPool>;

export function isBinary<Own extends Sample>(sample: Own): sample is Own & Sample<BinaryPool> {
  return sample.pool.kind === 'binary';
}

export function requireBinary<Own extends Sample>(sample: Own): Own & Sample<BinaryPool> {
  if (isBinary(sample)) return sample;
  throw new EvenhandError(
    'bad-request',
    'Gaps in error rates need a model with two outcomes, and this one has classes. Use its assessment.',
  );
}

export interface CellCounts {
  labelled: Float64Array;
  correct: Float64Array;
}

export function countByCell({ pool, labels }: Sample): CellCounts {
  const labelled = new Float64Array(pool.cells.length);
  const correct = new Float64Array(pool.cells.length);
  for (const { cell, outcome, count } of labels) {
    labelled[cell] += count;
    if (outcome === pool.cells[cell].predicted) correct[cell] += count;
  }
  return { labelled, correct };
}

/** For the queue's cells, whose rows are whole. */
export function unlabelledByCell({ pool, labels }: Sample): Int32Array {
  const left = Int32Array.from(pool.cells, ({ rows }) => rows);
  for (const { cell, count } of labels) left[cell] -= count;
  return left;
}

/** In the cells that pass the test, or in all. */
export function isFullyLabelled(sample: Sample, counts = (_: Cell): boolean => true): boolean {
  const { labelled } = countByCell(sample);
  return sample.pool.cells.every((cell, index) => labelled[index] === cell.rows || !counts(cell));
}
