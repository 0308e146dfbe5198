import type { Side } from '../../shared/figures';
import type { Tiers } from '../../shared/tiers';
import type { ControlColumns } from './controls/columns';
import type { PlacedRows } from './population';
import type { Weighing } from './weighing';

interface People extends PlacedRows {
  /** How many identical people each row stands for. */
  frequency?: Float64Array;
  /** The sampling weight of each of them, scaled to a mean of 1. */
  weight?: Float64Array;
}

/** What lies behind a mass under sampling weights: how many people, and the sum of their squared weights. */
export type Sampled = Record<'people' | 'squares', number>;

/** Every array has one entry for each row of the file, analysed or not. */
export interface BinaryCases extends People {
  kind: 'binary';
  /** Null with decisions and no score. Bands count 1, 2, 3 and so on. */
  score: {
    values: Float64Array;
    scale: 'probability' | 'points';
    threshold: number;
    reversed: boolean;
    tiers?: Tiers;
  } | null;
  challenger?: Pick<BinaryCases, 'score' | 'predicted'> & { sameScore: boolean };
  /** 1 where the event is predicted. */
  predicted: Uint8Array;
  /** The predictions came from a column of their own, so they need not follow the threshold. */
  recordedDecisions: boolean;
  controls?: ControlColumns;
  favourable: Side;
  /** The prediction under which no outcome can ever be seen. */
  unobservable: Side | null;
  /** 1 for the event, 0 for its absence, -1 where the file has no outcome. */
  outcome: Int16Array;
  otherOutcomes?: Int16Array[];
}

export interface ClassCases extends People {
  kind: 'classes';
  classes: string[];
  predicted: Uint16Array;
  /** Null for a model that states none. */
  confidence: Float64Array | null;
  /** At `predicted * classes.length + truth`: the mean stated probability. Null when only the top class's is known. */
  meanProbabilities: Float64Array | null;
  /** The true class, or -1 where the file has none. */
  outcome: Int16Array;
}

export type Cases = BinaryCases | ClassCases;

/** Rows sorted into cells. Engines see only the cells, so their cost does not grow with the file. */
export interface Binned<Pool> {
  /** Plain JSON data, since it is stored and sent between processes. */
  pool: Pool;
  /** -1 for a row that is not analysed. */
  cellOfRow: Int32Array;
  weighing?: Weighing;
}

/** Supplied with the file, drawn at random from the whole pool, or chosen by a strategy. */
export type Origin = 'supplied' | 'random' | 'chosen';

export interface LabelCount {
  cell: number;
  outcome: number;
  origin: Origin;
  /** A mass, like a cell's rows. */
  count: number;
  sampled?: Sampled;
}

/** Told the share of the work that is done, from 0 to 1. */
export type Progress = (share: number) => void;
