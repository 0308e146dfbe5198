import type { BinaryCases } from '../../src-main/engines/cases';
import { binaryCases, type BinaryRows } from './binary-cases';
import { readSharedCsv } from './shared-data';

export interface ScoredFile extends Pick<BinaryRows, 'scale' | 'threshold' | 'intersections'> {
  /** In data/fairness. */
  file: string;
  score: string;
  outcome?: string;
  /** Each attribute's column and its reference group. */
  references: Record<string, string>;
  /** Merges all groups but the reference, as the published study does. */
  againstRest?: boolean;
  /** Only this many of the first rows keep their outcome. */
  labelled?: number;
}

export function casesOfFile(scored: ScoredFile): BinaryCases {
  const { file, score, outcome = 'outcome', references, againstRest, labelled = Infinity, ...rest } = scored;
  const rows = readSharedCsv(`data/fairness/${file}`);
  return binaryCases({
    scores: rows.map((row) => Number(row[score])),
    outcomes: rows.map((row, index) => (index < labelled ? Number(row[outcome]) : -1)),
    attributes: Object.entries(references).map(([name, reference]) => ({
      name,
      reference,
      values: rows.map((row) => (againstRest && row[name] !== reference ? 'the rest' : row[name])),
    })),
    ...rest,
  });
}
