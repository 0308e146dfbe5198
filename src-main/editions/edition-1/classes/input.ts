import type { Analysis, AssessmentOptions, ClassQuestion } from '../../../../shared/settings';
import type { LabelCount } from '../../../engines/cases';
import type { ClassPool } from './pool';

export interface ClassInput {
  pool: ClassPool;
  /** Each outcome is the true class. */
  labels: readonly LabelCount[];
  options: AssessmentOptions;
  analysis: Analysis;
  question: ClassQuestion | null;
}

/** By cell. */
export interface Tally {
  labelled: Float64Array;
  correct: Float64Array;
}

export function tallyLabels({ pool, labels }: Pick<ClassInput, 'pool' | 'labels'>): Tally {
  const labelled = new Float64Array(pool.cells.length);
  const correct = new Float64Array(pool.cells.length);
  for (const { cell, outcome, count } of labels) {
    labelled[cell] += count;
    if (outcome === pool.cells[cell].predicted) correct[cell] += count;
  }
  return { labelled, correct };
}

export function unlabelledByCell({ pool, labels }: ClassInput): Int32Array {
  const left = Int32Array.from(pool.cells, ({ rows }) => rows);
  for (const { cell, count } of labels) left[cell] -= count;
  return left;
}
