import { countOf, formatCount, formatExact, formatLevel } from '../../wording';
import type { Diagnostics } from '../../../../../shared/results';
import { hasExtremeScores } from '../posterior/extreme-scores';
import type { Evidence } from '../results/evidence';
import type { Guard } from '../results/guard';
import { countOrigins, isComplete, tallyPool } from '../tallies';
import type { Warning } from '../../types';

/** Doubts about the estimator and its fit. */
export function methodWarnings(evidence: Evidence, guard: Guard): Warning[] {
  return [
    samplerTrouble(evidence.posterior?.diagnostics ?? null),
    extremeScores(evidence),
    narrowPrior(evidence),
    publishedMethod(evidence, guard),
  ].filter((warning) => warning !== null);
}

function samplerTrouble(diagnostics: Diagnostics | null): Warning | null {
  if (!diagnostics || diagnostics.reliable) return null;
  const { rHat, bulkEss, tailEss, divergences, attempts } = diagnostics;
  const effective = bulkEss === null || tailEss === null ? null : Math.min(bulkEss, tailEss);
  const readings = `R-hat ${rHat?.toFixed(3) ?? 'undefined'}, effective draws ${formatCount(effective)}, ${countOf(divergences, 'divergence')}`;
  const message = `The computation behind the intervals did not pass its own checks after ${countOf(attempts, 'attempt')} (${readings}), so figures that need outcomes may be off and no verdict on them is firm. The labels-only cross-check does not depend on it. More labels, or merging very small groups, usually mends this.`;
  return { code: 'sampler', message };
}

function extremeScores({ pool, labels, analysis }: Evidence): Warning | null {
  if (analysis.method === 'counts' || isComplete(tallyPool(pool, labels)) || !hasExtremeScores(pool))
    return null;
  const effect =
    analysis.method === 'robust'
      ? 'They are given less weight, so intervals are wider until labels come in'
      : 'This estimator takes them nearly at their word, so its intervals may be far too narrow';
  const message = `Most scores are almost exactly 0 or 1, which usually means that the model is overconfident. ${effect}. The error rates need at least 100 labels to be relied on.`;
  return { code: 'extreme-scores', message };
}

function narrowPrior({ pool, labels, analysis: { method, priorScale } }: Evidence): Warning | null {
  if (priorScale >= 1 || method === 'counts' || isComplete(tallyPool(pool, labels))) return null;
  const message = `The prior scale is ${formatExact(priorScale)}, below the default of 1. That assumes that a score means nearly the same in every group, which narrows the intervals without evidence. No verdict on outcomes is marked firm.`;
  return { code: 'narrow-prior', message };
}

function publishedMethod(
  { analysis: { method, level }, labels }: Evidence,
  { soundEstimator }: Guard,
): Warning | null {
  if (method === 'robust') return null;
  const remedy = `${soundEstimator ? '' : 'No verdict on outcomes is marked firm. '}The default, "robust", is the one meant for findings that must be defended.`;
  const flaw =
    method !== 'counts'
      ? `It leaves out the chance in each unlabelled outcome and trusts the shape of its curve, so its ${formatLevel(level)} intervals cover the truth less often than they claim, and more so as labels accumulate.`
      : countOrigins(labels).chosen > 0
        ? 'It treats the labels as a random sample, but these were chosen, so its figures are biased and its intervals may not cover the truth.'
        : 'It ignores the unlabelled rows, so its intervals cover the truth when labels are a random sample but are wider than they need be.';
  return {
    code: 'published-method',
    message: `The estimator "${method}" is used as published. ${flaw} ${remedy}`,
  };
}
