import type { Side } from '../../shared/figures';
import type { Tiers } from '../../shared/tiers';
import type { Sampled } from './cases';
import type { Population } from './population';
import type { ProxySummary } from './proxies/readings';

/** A narrow range of scores that never crosses the threshold, on the file's own scale. */
export interface ScoreBand {
  low: number;
  high: number;
}

/** The rows that are alike in all that a fit or a figure needs. Only cells that have rows are kept. */
export interface Cell {
  profile: number;
  /** The class. In a binary audit it is 1 where the event is predicted. */
  predicted: number;
  band: number;
  /** The bin of the reliability diagram. */
  bin: number;
  /** Its mass: the people that it stands for. Sampling weights and proxied groups make it a fraction. */
  rows: number;
  sampled?: Sampled;
  /** The model's own chance of the event, on average; for points, the mapped mid-rank; with no score, 0.5. */
  probability: number;
  /** Its own chance of being right; 0.5 where it states none. */
  confidence: number;
  /** On the file's own scale, the squares taken about the mean. Both 0 with no score. */
  scoreMean: number;
  scoreSumOfSquares: number;
}

/** What the file holds. The score of a model with classes is its confidence, and its event is being right. */
interface Design {
  classes: string[];
  population: Population;
  /** Rows of the file that are not analysed. */
  excluded: number;
  /** Null with decisions and no score. */
  score: { scale: 'probability' | 'points'; threshold: number; reversed: boolean } | null;
  /** In rising order. A single band with no score. */
  bands: ScoreBand[];
  bins: number;
  /** By predicted class: the other classes that the model thinks likeliest, with their shares of its doubt. */
  rivals: { truth: number; share: number }[][];
  /** In rising order of profile, prediction, band and bin. */
  cells: Cell[];
}

export interface BinaryPool extends Design {
  kind: 'binary';
  /** No band crosses a cut. */
  tiers?: Tiers;
  recordedDecisions: boolean;
  /** By partition, in an audit that has proxied groups. */
  proxies?: (ProxySummary | null)[];
  /** The same of what the score alone would have decided, where decisions are recorded too. */
  scoreProxies?: (ProxySummary | null)[];
  favourable: Side;
  /** The prediction under which no outcome can ever be seen. */
  unobservable: Side | null;
  /** The same cells in the same order, as a second model has them. `sameScore` where only the threshold differs. */
  challenger?: BinaryPool & { sameScore: boolean };
}

/** An audit's design and its cells. Engines see no rows, so their cost does not grow with the file. */
export type Pool = BinaryPool | (Design & { kind: 'classes' });

/** Indexed by a binary cell's `predicted`. */
export const SIDES: readonly Side[] = ['negative', 'positive'];

export function statesConfidence({ score }: Pick<Pool, 'score'>): boolean {
  return score?.scale === 'probability';
}

export function hasOverrides({ score, recordedDecisions }: BinaryPool): boolean {
  return score !== null && recordedDecisions;
}

/** False in an audit of amounts alone. */
export function hasPredictions({ score, recordedDecisions }: BinaryPool): boolean {
  return score !== null || recordedDecisions;
}

/** Nearly always a wrong column or threshold, under which any model would pass for fair. */
export function hasOnePrediction({ cells }: BinaryPool): boolean {
  return cells.every(({ predicted }) => predicted === cells[0].predicted);
}

export function isObservable(pool: Pool, { predicted }: Cell): boolean {
  return pool.kind === 'classes' || SIDES[predicted] !== pool.unobservable;
}
