import type { Side } from '../figures';
import type { Population } from '../../../engines/population';

/** A narrow range of scores that never crosses the threshold. */
export interface ScoreBin {
  /** The least and greatest score in it, on the file's own scale. */
  low: number;
  high: number;
}

/** The rows that share a profile, a score bin and a prediction. Only cells that have rows are kept. */
export interface FairnessCell {
  profile: number;
  bin: number;
  predicted: 0 | 1;
  rows: number;
  /** The model's own chance of the event, on average; for points, the mapped mid-rank; with no score, 0.5. */
  probability: number;
  /** On the file's own scale, the squares taken about the mean. Both 0 with no score. */
  scoreMean: number;
  scoreSumOfSquares: number;
}

export interface FairnessPool {
  population: Population;
  /** Null with decisions and no score. */
  score: { scale: 'probability' | 'points'; threshold: number; reversed: boolean } | null;
  recordedDecisions: boolean;
  favourable: Side;
  /** The prediction under which no outcome can ever be seen. */
  unobservable: Side | null;
  /** In rising order of the file's own score. A single bin with no score. */
  bins: ScoreBin[];
  cells: FairnessCell[];
}
