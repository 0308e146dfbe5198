import type { Progress } from '../../../engines/cases';
import type { FairnessInput } from './input';
import type { Effort } from './posterior/posterior';
import { describeAttribute } from './results/attribute';
import { isStratified, unlabelledWorth } from './results/cross-check';
import { gatherEvidence } from './results/evidence';
import { guardOf } from './results/guard';
import { bothSides, countOrigins, tallyPool } from './tallies';
import { findingWarnings } from './warnings/findings';
import { labelWarnings } from './warnings/labels';
import { methodWarnings } from './warnings/method';
import type { Results } from '../types';

const FIT_SHARE = 0.9;

/** Everything that a fairness audit reports. The pool knows nothing of excluded rows, so the caller fills in `excluded`. */
export function analyseFairness(input: FairnessInput, effort: Effort, onProgress?: Progress): Results {
  const { pool, labels, analysis, plan } = input;
  const evidence = gatherEvidence(input, effort, (share) => onProgress?.(FIT_SHARE * share));
  const labelDoubts = labelWarnings(evidence);
  const guard = guardOf(evidence, labelDoubts);
  const attributes = pool.population.partitions.map((_, partition) =>
    describeAttribute(evidence, partition, guard),
  );
  const { rows, labelled } = bothSides(tallyPool(pool, labels));
  onProgress?.(1);
  return {
    rows,
    excluded: 0,
    labelled,
    ...analysis,
    labelOrigins: countOrigins(labels),
    scale: pool.score?.scale ?? null,
    threshold: pool.score?.threshold ?? null,
    favourable: pool.favourable,
    primaryFigures: plan.primaryFigures,
    firmLevel: guard.firmLevel,
    warnings: [
      ...labelDoubts,
      ...methodWarnings(evidence, guard),
      ...findingWarnings(evidence, attributes, guard),
    ],
    attributes,
    diagnostics: evidence.posterior?.diagnostics ?? null,
    crossCheck: {
      stratified: isStratified(evidence),
      unlabelledWorth: unlabelledWorth(evidence, attributes),
    },
  };
}
