import type { Warning } from '../../../shared/estimates';
import type { PopulationSummary } from '../../../shared/population';
import type { BinaryMapping } from '../../../shared/settings';
import type { BinaryCases } from '../../engines/cases';
import type { PlacedRows } from '../../engines/population';
import type { ColumnSource } from '../column-source';
import { useColumn } from '../columns';
import { readScores } from '../score-column';
import { readBinaryColumn } from './binary-column';
import type { Waterfall } from './waterfall';

export interface BinaryReading {
  cases: Omit<BinaryCases, keyof PlacedRows>;
  counts: Pick<PopulationSummary, 'binary' | 'classes'>;
}

export function readBinaryCases(
  source: ColumnSource,
  mapping: BinaryMapping,
  waterfall: Waterfall,
  warnings: Warning[],
): BinaryReading {
  const readAnswers = (setting: 'decision' | 'outcome'): Int16Array | null => {
    const chosen = mapping[setting];
    return (
      chosen &&
      readBinaryColumn(
        useColumn(source, chosen.column, setting),
        chosen.positive,
        mapping.missing,
        waterfall,
        warnings,
      )
    );
  };
  const score = mapping.score && {
    values: readScores(source, mapping.score, mapping, waterfall),
    scale: mapping.score.scale,
    threshold: mapping.score.threshold,
    reversed: mapping.score.reversed,
  };
  const decisions = readAnswers('decision');
  if (decisions) waterfall.remove('unusable', 'No decision', (row) => decisions[row] < 0);
  const outcome = readAnswers('outcome') ?? new Int16Array(source.rows).fill(-1);

  const byScore = (row: number): boolean =>
    score !== null && score.values[row] >= score.threshold !== score.reversed;
  const predicted = new Uint8Array(source.rows);
  for (let row = 0; row < predicted.length; row++) {
    if (waterfall.analysed[row]) predicted[row] = decisions ? decisions[row] : Number(byScore(row));
    else outcome[row] = -1;
  }
  const unfavourable = mapping.favourable === 'positive' ? 'negative' : 'positive';
  const unobservable = { all: null, favourable: unfavourable, unfavourable: mapping.favourable } as const;
  return {
    cases: {
      kind: 'binary',
      score,
      predicted,
      recordedDecisions: decisions !== null,
      favourable: mapping.favourable,
      unobservable: unobservable[mapping.observable],
      outcome,
    },
    counts: {
      classes: [],
      binary: {
        predictedPositive: waterfall.count((row) => predicted[row] === 1),
        onThreshold: score ? waterfall.count((row) => score.values[row] === score.threshold) : 0,
        suppliedPositive: waterfall.count((row) => outcome[row] === 1),
        overridden:
          score && decisions ? waterfall.count((row) => byScore(row) !== (predicted[row] === 1)) : null,
      },
    },
  };
}
