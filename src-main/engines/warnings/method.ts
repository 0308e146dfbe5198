import type { Warning } from '../../../shared/estimates';
import { when } from '../../../shared/presentation/tables';
import { warn } from '../../../shared/presentation/warnings';
import { analysisSchema, assessmentOptionsSchema } from '../../../shared/settings';
import { methodUsed, type Fit } from '../estimators/estimators';
import { hasExtremeScores } from '../estimators/robust-model';
import { isFullyLabelled } from '../input';
import { hasPredictions } from '../pool';
import { countOrigins } from '../tallies';

const USUAL = { ...analysisSchema.parse({}), ...assessmentOptionsSchema.parse({}) };

/** Doubts about the estimator and its fit. */
export function methodWarnings(fit: Fit): Warning[] {
  const { pool, labels, posterior, fillsIn } = fit;
  const { priorScale, level } = fit.analysis;
  if (pool.kind === 'binary' && !hasPredictions(pool)) return unusedSettings(fit, 'amounts');
  if (isFullyLabelled(fit)) return unusedSettings(fit, 'known');
  const fitsCurve = pool.kind === 'binary' && fillsIn !== 'nothing';
  return [
    ...(posterior?.diagnostics?.reliable === false ? [warn('sampler', posterior.diagnostics)] : []),
    ...when(
      fitsCurve && hasExtremeScores(pool),
      warn('extremeScores', { discounted: fillsIn === 'outcomes' }),
    ),
    ...when(fitsCurve && priorScale < 1, warn('narrowPrior', { priorScale })),
    ...when(
      fillsIn !== 'outcomes',
      warn('publishedMethod', { method: methodUsed(fit), level, chosen: countOrigins(labels).chosen > 0 }),
    ),
    ...unusedSettings(fit, pool.kind),
  ];
}

function unusedSettings(fit: Fit, cause: 'known' | 'binary' | 'classes' | 'amounts'): Warning[] {
  const { method, priorScale, tolerance, ratioTolerance } = fit.analysis;
  const { prior, strength } = fit.assessment;
  const settings = [
    ...when(
      cause === 'amounts' && (tolerance !== USUAL.tolerance || ratioTolerance !== undefined),
      'tolerance',
    ),
    ...when(
      cause === 'known' || cause === 'amounts' ? method !== USUAL.method : method !== methodUsed(fit),
      'estimator',
    ),
    ...when(cause !== 'binary' && priorScale !== USUAL.priorScale, 'prior scale'),
    ...when(cause !== 'classes' && prior !== USUAL.prior, 'prior'),
    ...when(cause !== 'classes' && strength !== USUAL.strength, 'prior’s strength'),
  ];
  return when(settings.length > 0, warn('unusedSettings', { settings, cause }));
}
