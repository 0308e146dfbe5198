import type { Assessment as AnyAssessment } from '../../../shared/assessment';
import type { Warning as AnyWarning } from '../../../shared/estimates';
import type { Results as AnyResults } from '../../../shared/results';

export const METHODS = ['robust', 'hierarchical', 'llo', 'unpooled', 'counts'] as const;
export type Method = (typeof METHODS)[number];

export type Warning = Pick<AnyWarning, 'code' | 'message'>;

type Released<Figures> = Omit<Figures, 'edition' | 'warnings'> & { warnings: Warning[] };

export type Results = Released<AnyResults>;
export type Assessment = Released<AnyAssessment>;
