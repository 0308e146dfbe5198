import type { Side } from '../../shared/figures';
import type { BinaryCases } from '../../src-main/engines/cases';
import { placeRows, type GroupColumn } from '../../src-main/engines/population';

export interface AttributeValues {
  name: string;
  values: readonly string[];
  reference: string;
}

export function groupColumn({ name, values, reference }: AttributeValues): GroupColumn {
  const groups = [...new Set(values)].sort();
  const groupOfRow = Uint16Array.from(values, (value) => groups.indexOf(value));
  return { name, groups, reference: groups.indexOf(reference), groupOfRow };
}

export interface BinaryRows {
  scores: readonly number[];
  /** -1 where not labelled. */
  outcomes: readonly number[];
  attributes: readonly AttributeValues[];
  intersections?: string[][];
  scale?: 'probability' | 'points';
  threshold?: number;
  favourable?: Side;
}

/** Engine input straight from arrays, for tests that are not about reading files. */
export function binaryCases(rows: BinaryRows): BinaryCases {
  const { scores, scale = 'probability', threshold = 0.5, favourable = 'negative' } = rows;
  const analysed = new Uint8Array(scores.length).fill(1);
  return {
    kind: 'binary',
    ...placeRows(analysed, rows.attributes.map(groupColumn), rows.intersections ?? []),
    score: { values: Float64Array.from(scores), scale, threshold, reversed: false },
    predicted: Uint8Array.from(scores, (score) => Number(score >= threshold)),
    recordedDecisions: false,
    favourable,
    unobservable: null,
    outcome: Int16Array.from(rows.outcomes),
  };
}

/** The challenger is on the scale of the cases' own score. */
export function withChallenger(cases: BinaryCases, values: Float64Array, threshold = 0.5): BinaryCases {
  const score = cases.score && { ...cases.score, values, threshold };
  const predicted = Uint8Array.from(values, (value) => Number(value >= threshold));
  return { ...cases, challenger: { score, predicted, sameScore: values === cases.score?.values } };
}
