import { EvenhandError } from '../../../shared/errors';
import { fitAudit } from '../estimators/estimators';
import { figuresInFile } from '../findings/answer';
import { countByCell, type AuditInput } from '../input';
import type { Goal } from '../selection/classes/goal';

export function requireEveryLabel(input: AuditInput): void {
  const { labelled } = countByCell(input);
  const missing = input.pool.cells.reduce((sum, { rows }, cell) => sum + rows - labelled[cell], 0);
  if (missing > 0) {
    throw new EvenhandError(
      'bad-labels',
      `A replay needs the true class of every row, and ${missing.toLocaleString('en')} ${missing === 1 ? 'has' : 'have'} none. Label them, exclude them, or use a fully labelled file.`,
      { setting: 'truth' },
    );
  }
}

/** By slice: the goal's figure in the fully labelled file. */
export function trueFigures(input: AuditInput, goal: Goal): Float64Array {
  return Float64Array.from(figuresInFile(fitAudit(input, 'quick'), goal), ({ counted }) => counted ?? NaN);
}

/** Hands out the hidden outcomes of each cell in random order, without replacement. */
export function hideOutcomes({ pool, labels }: AuditInput): () => (cell: number, uniform: number) => number {
  const first = new Int32Array(pool.cells.length + 1);
  pool.cells.forEach(({ rows }, cell) => (first[cell + 1] = first[cell] + rows));
  const outcomes = new Int16Array(first[pool.cells.length]);
  const filled = first.slice();
  // Sorted, so that the order of the labels changes no run.
  for (const { cell, outcome, count } of [...labels].sort((a, b) => a.outcome - b.outcome)) {
    outcomes.fill(outcome, filled[cell], (filled[cell] += count));
  }
  return () => {
    const hidden = outcomes.slice();
    const next = first.slice();
    return (cell, uniform) => {
      const index = next[cell] + Math.floor(uniform * (first[cell + 1] - next[cell]));
      const outcome = hidden[index];
      hidden[index] = hidden[next[cell]++];
      return outcome;
    };
  };
}
