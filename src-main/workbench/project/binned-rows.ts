import type { PopulationSummary } from '../../../shared/population';
import type { Binned, LabelCount } from '../../engines/cases';
import type { ClassPool } from '../../engines/classes/pool';
import type { FairnessPool } from '../../engines/fairness/pool';

export interface Binning<Pool> extends Binned<Pool> {
  /** The outcomes that came with the file. */
  supplied: LabelCount[];
}

/** All that labelling and the engines need from the rows under one set of settings. */
export interface BinnedRows {
  summary: PopulationSummary;
  /** By row: the outcome that came with the file, or -1. */
  suppliedOutcome: Int16Array;
  /** Null for a model with classes. */
  fairness: Binning<FairnessPool> | null;
  /** A binary model is a classifier too, whose classes are the two BINARY_OUTCOMES. */
  classes: Binning<ClassPool>;
}
