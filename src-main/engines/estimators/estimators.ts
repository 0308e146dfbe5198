import { EvenhandError } from '../../../shared/errors';
import { ESTIMATORS } from '../../../shared/estimators';
import type { Side } from '../../../shared/figures';
import type { Method } from '../../../shared/settings';
import type { Progress } from '../cases';
import {
  countByCell,
  isBinary,
  isFullyLabelled,
  type AuditInput,
  type BinaryInput,
  type CellCounts,
} from '../input';
import type { Pool } from '../pool';
import type { Effort } from '../rules';
import { unseenSide } from '../tallies';
import { withSecondScore } from '../challenger/model';
import { classPosterior } from './classes/posterior';
import { curvePosterior } from './curve/posterior';
import { drawCount, remembering, type Posterior } from './posterior';
import { publishedPosterior } from './published-models';
import { robustModel } from './robust-model';

type Fitter<Input> = (input: Input, effort: Effort, onProgress?: Progress) => Posterior | null;

/** Null fills in nothing. An estimator with no fit for classes leaves them to the default's. */
const FITTERS: Record<Method, { binary: Fitter<BinaryInput>; classes?: Fitter<AuditInput> }> = {
  robust: {
    binary: (input, effort, onProgress) =>
      curvePosterior(input, withSecondScore(input, robustModel), effort, onProgress),
    classes: classPosterior,
  },
  hierarchical: { binary: publishedPosterior({ curve: 'beta', pooled: true }) },
  llo: { binary: publishedPosterior({ curve: 'log-odds', pooled: true }) },
  unpooled: { binary: publishedPosterior({ curve: 'beta', pooled: false }) },
  counts: { binary: () => null, classes: () => null },
};

/** An audit with its one posterior. Every figure is read from this. */
export interface Fit<Own extends Pool = Pool> extends AuditInput<Own> {
  counts: CellCounts;
  unseen: Side | null;
  draws: number;
  /** How the unlabelled rows enter the figures. */
  fillsIn: (typeof ESTIMATORS)[Method]['fillsIn'];
  /** Null where there are no unlabelled rows, or the estimator ignores them. */
  posterior: Posterior | null;
}

export function methodUsed({ pool, analysis: { method } }: AuditInput): Method {
  return pool.kind === 'binary' || FITTERS[method].classes ? method : 'robust';
}

export function fitAudit<Own extends Pool>(
  input: AuditInput<Own>,
  effort: Effort,
  onProgress?: Progress,
): Fit<Own> {
  const method = methodUsed(input);
  const { needsScore, fillsIn } = ESTIMATORS[method];
  if (needsScore && !input.pool.score && input.labels.length > 0) {
    throw new EvenhandError(
      'bad-request',
      `The estimator "${method}" fits a curve to scores, and these decisions come with none. Use "robust" or "counts".`,
      { setting: 'method' },
    );
  }
  const { binary, classes } = FITTERS[method];
  const posterior = isFullyLabelled(input)
    ? null
    : isBinary(input)
      ? binary(input, effort, onProgress)
      : classes?.(input, effort, onProgress);
  return {
    ...input,
    counts: countByCell(input),
    unseen: isBinary(input) ? unseenSide(input.pool, input.labels) : null,
    draws: drawCount(input, effort),
    fillsIn,
    posterior: posterior ? remembering(posterior) : null,
  };
}

/** The same posterior, read for these rows alone. */
export function ofFile<Own extends Fit>(fit: Own): Own {
  return { ...fit, analysis: { ...fit.analysis, scope: 'file' } };
}
