import type { Assessment } from '../assessment';
import { ESTIMATORS } from '../estimators';
import { formatCount, formatExact, formatLevel } from '../format';
import { answerBlocks, type AnswerSettings } from './answer';
import { accuracyBlocks } from './assessed-accuracy';
import { overallCalibrationBlocks, sliceCalibrationBlocks } from './assessed-calibration';
import { confusionBlocks, costBasis, costBlocks } from './assessed-mistakes';
import { assessedSummary } from './assessed-summary';
import { facts, paragraph, type Block, type Section } from './blocks';
import { ACCOUNTS } from './editions';
import { slicingsOf, type Slicing } from './slices';
import { summaryBlocks } from './summary';
import { when } from './tables';
import { SCOPE_MEANINGS, SCOPE_NAMES } from './terms';

const PRIORS = {
  informative: 'Informative: before any label, the model is taken to be as accurate as it says it is.',
  uniform: 'Uniform: before any label, the model’s own confidence is given no weight.',
};

/** The summary, and then the planned question in full. */
export function assessmentFindingBlocks(assessment: Assessment, settings: AnswerSettings): Block[] {
  return [
    ...summaryBlocks(assessedSummary(assessment, settings)),
    ...plannedAnswerBlocks(assessment, settings),
  ];
}

export function plannedAnswerBlocks(
  { answer, labelled, rows }: Assessment,
  settings: AnswerSettings,
): Block[] {
  return answer && labelled > 0 ? answerBlocks(answer, settings, labelled === rows) : [];
}

export function assessmentMethodBlocks(assessment: Assessment, { mapping }: AnswerSettings): Block[] {
  const { method, labelled, rows, adjusted, edition } = assessment;
  const { assessesApart } = ACCOUNTS[edition];
  const strength = formatExact(assessment.strength);
  return [
    facts([
      [
        'Estimator',
        method === undefined
          ? 'A Beta posterior for each accuracy, and a Dirichlet posterior for each row of the confusion matrix.'
          : `${ESTIMATORS[method].name}. ${labelled === rows ? 'With every outcome known, the figures are counted.' : ESTIMATORS[method].meaning}`,
      ],
      ['Scope', `${SCOPE_NAMES[assessment.scope]}. ${SCOPE_MEANINGS[assessment.scope]}`],
      ...when<[string, string]>(
        assessesApart || (mapping.kind === 'classes' && labelled < rows),
        [
          'Prior',
          assessment.ece ? PRIORS[assessment.prior] : 'Uniform, since the model states no confidence.',
        ],
        ['Prior’s weight', method === 'robust' ? `Strength ${strength}` : `As much as ${strength} labels`],
      ),
      assessment.ece !== null && ['Bands of confidence', formatCount(assessment.bins)],
      ['Level', `${formatLevel(assessment.level)}, with equal-tailed credible intervals`],
      ['Seed', String(assessment.seed)],
      ['Edition', String(edition)],
    ]),
    ...when(
      adjusted !== 'none' && assessesApart,
      paragraph(
        `The labels were chosen and are not a random sample, so ${adjusted === 'all' ? 'all the figures' : 'the figures for all cases and for groups'} are corrected by a model of the unlabelled cases.`,
      ),
    ),
  ];
}

/** The whole assessment, findings first. */
export function assessmentSections(assessment: Assessment, settings: AnswerSettings): Section[] {
  const slicings = slicingsOf(assessment, settings.mapping);
  const each = (blocksOf: (assessment: Assessment, slicing: Slicing) => Block[]): Block[] =>
    slicings.flatMap((slicing) => blocksOf(assessment, slicing));
  return [
    { title: 'Findings', blocks: assessmentFindingBlocks(assessment, settings) },
    { title: 'Accuracy', blocks: each(accuracyBlocks) },
    {
      title: 'Calibration error',
      blocks: [...overallCalibrationBlocks(assessment), ...each(sliceCalibrationBlocks)],
    },
    { title: 'Confusion', blocks: confusionBlocks(assessment, settings.mapping) },
    // Without a cost matrix this would only mirror the accuracy.
    ...when(assessment.customCosts, {
      title: 'Expected cost',
      blocks: [costBasis(assessment), ...each(costBlocks)],
    }),
    { title: 'Method of assessment', blocks: assessmentMethodBlocks(assessment, settings) },
  ];
}
