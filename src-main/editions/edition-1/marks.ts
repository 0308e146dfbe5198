import { verdictOf } from '../../stats/summaries';
import { needsOutcomes } from './fairness/fractions';
import type { FairnessInput } from './fairness/input';
import { likeliestRegion } from './fairness/results/comparisons';
import { apart } from './fairness/results/cross-check';
import { evidenceFrom } from './fairness/results/evidence';
import { guardOf, hasEnoughLabels } from './fairness/results/guard';
import { isComplete } from './fairness/tallies';
import { findingWarnings } from './fairness/warnings/findings';
import { labelWarnings } from './fairness/warnings/labels';
import { methodWarnings } from './fairness/warnings/method';
import { FIGURES } from './figures';
import type { Results } from './types';

/** Gives these numbers the verdicts, firm marks and warnings that edition 1 would have. The groups are changed in place. */
export function rederiveMarks(input: FairnessInput, results: Results): Results {
  const { diagnostics, attributes, level, primaryFigures } = results;
  const sampled = input.labels.length > 0 ? { draws: 0, tables: [], chanceInCell: null, diagnostics } : null;
  const evidence = evidenceFrom(input, 'full', sampled);
  const labelDoubts = labelWarnings(evidence);
  const guard = guardOf(evidence, labelDoubts);

  attributes.forEach(({ groups }, partition) => {
    const tallies = evidence.tallies[partition];
    const { reference } = input.pool.population.partitions[partition];
    groups.forEach(({ metrics, gaps, crossCheck }, group) => {
      const pair = [tallies[group], tallies[reference]];
      const outcomesSuffice = guard.soundEstimator && guard.soundLabels && pair.every(hasEnoughLabels);
      for (const figure of FIGURES) {
        const [metric, check, any] = [metrics[figure], crossCheck[figure], gaps?.[figure]];
        const gap = any?.verdict === 'not-estimable' ? undefined : any;
        if (check && metric) {
          check.disagrees =
            (!isComplete(pair[0]) && apart(check.metric, metric)) ||
            (!pair.every(isComplete) && !!check.gap && !!gap && apart(check.gap, gap));
        }
        if (!gap) continue;
        gap.verdict = verdictOf(gap, level);
        gap.firm =
          gap.verdict !== 'inconclusive' &&
          guard.soundDirection &&
          primaryFigures.includes(figure) &&
          (outcomesSuffice || !needsOutcomes(figure)) &&
          likeliestRegion(gap) >= guard.firmLevel &&
          !check?.disagrees;
      }
    });
  });
  return {
    ...results,
    warnings: [
      ...labelDoubts,
      ...methodWarnings(evidence, guard),
      ...findingWarnings(evidence, attributes, guard),
    ],
  };
}
