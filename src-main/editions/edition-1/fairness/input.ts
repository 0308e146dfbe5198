import type { Analysis } from '../../../../shared/settings';
import type { LabelCount } from '../../../engines/cases';
import type { FairnessPool } from './pool';
import type { Plan } from '../types';

/** All that the results, the planner and the sensitivity study depend on. */
export interface FairnessInput {
  pool: FairnessPool;
  labels: LabelCount[];
  analysis: Analysis;
  plan: Plan;
}
