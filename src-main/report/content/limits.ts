import { ESTIMATORS } from '../../../shared/estimators';
import { headed, list, type Block } from '../../../shared/presentation/blocks';
import { RECORDED_OUTCOMES } from '../../../shared/presentation/main-limit';
import type { Evidence } from '../../../shared/report';
import { prose, type ReportBlock } from './outline';
import { warningsFor } from './warning-places';

/** Only those that apply to this audit. */
function generalLimits({ results, settings, population, tally }: Evidence, told: string): Block[] {
  const labels = tally.supplied + tally.random + tally.chosen;
  const isPartlyLabelled = labels > 0 && labels < population.analysed;
  const { mapping } = settings;
  return list([
    'The report measures; it draws no legal conclusion. The tolerance is the auditor’s choice and not a legal standard.',
    results !== null &&
      'No figure shows a cause or an intent, or says how any one person was treated. None allows for other differences between the groups, unless it says so.',
    results !== null &&
      labels > 0 &&
      'Where the outcome is more common in one group than another, an imperfect model cannot in general have equal error rates and equal predictive values at once. Which figure matters most is a question of policy.',
    'The figures rest on the file as it was received. They do not extend to cases that it leaves out, to other periods, or to other versions of the model.',
    labels > 0 && told !== RECORDED_OUTCOMES && RECORDED_OUTCOMES,
    isPartlyLabelled &&
      tally.supplied > 0 &&
      'The audit did not control which cases had their outcomes supplied. The estimates assume that those cases are like the unlabelled ones with the same score and group.',
    tally.notFound + tally.skipped > 0 &&
      'Some cases that were asked for could not be labelled. The estimates assume that this had nothing to do with their outcomes.',
    isPartlyLabelled &&
      ESTIMATORS[settings.analysis.method].fillsIn !== 'nothing' &&
      (results
        ? 'With few labels in a group, its estimates lean on the prior and on the scores, and less on its own outcomes. A difference between groups that their scores do not show is then understated, and its credible interval misses more often than the level says.'
        : 'With few labels in a class or group, its estimates lean on the prior, and less on its own outcomes.'),
    mapping.kind === 'binary' &&
      mapping.observable !== 'all' &&
      'Outcomes can be known on only one side of the decision. Figures that need the other side are given as bounds, and no number of labels would settle them.',
  ]);
}

/** All but the one that page 1 has `told`. */
export function limitBlocks(evidence: Evidence, told: string): ReportBlock[] {
  return [
    ...warningsFor('limits', {
      ...evidence,
      warnings: evidence.warnings.filter(({ message }) => message !== told),
    }),
    ...generalLimits(evidence, told),
    ...headed('Limitations stated by the auditor', prose(evidence.settings.narrative.limitations)),
  ];
}
