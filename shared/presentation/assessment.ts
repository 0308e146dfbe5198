import type { Assessment } from '../assessment';
import type { Estimate } from '../estimates';
import { ESTIMATORS } from '../estimators';
import {
  formatCount,
  formatExact,
  formatInterval,
  formatLevel,
  formatPercent,
  formatProbability,
  formatSize,
  formatValue,
  type Unit,
} from '../format';
import { answerBlocks, type AnswerSettings } from './answer';
import { accuracyBlocks } from './assessed-accuracy';
import { overallCalibrationBlocks, sliceCalibrationBlocks } from './assessed-calibration';
import { confusionBlocks, costBasis, costBlocks } from './assessed-mistakes';
import { facts, heading, list, paragraph, type Block, type Section } from './blocks';
import { ACCOUNTS } from './editions';
import { slicingsOf, worstFirst, type Slicing } from './slices';
import { when } from './tables';
import { quoted, SCOPE_MEANINGS, SCOPE_NAMES } from './terms';
import { coverageSentence, scopeSentence } from './verdict-summary';

const PRIORS = {
  informative: 'Informative: before any label, the model is taken to be as accurate as it says it is.',
  uniform: 'Uniform: before any label, the model’s own confidence is given no weight.',
};

function withInterval(estimate: Estimate, unit: Unit, level: number, after = ''): string {
  const interval =
    estimate.lower === estimate.upper
      ? 'exact for these cases'
      : `${formatLevel(level)} interval ${formatInterval(estimate, unit)}`;
  return `${formatValue(estimate.mean, unit)}${after} (${interval})`;
}

function worstSentences({ level }: Assessment, slicing: Slicing): string[] {
  const ranked = worstFirst(slicing, 'accuracy');
  if (ranked.length < 2) return [];
  const [{ name, rank, estimate }] = ranked.sort((a, b) => (b.rank?.pWorst ?? 0) - (a.rank?.pWorst ?? 0));
  const chance = rank?.pWorst ?? 0;
  const named = `${quoted(name)}, at ${withInterval(estimate, 'percent', level)}`;
  const claim =
    chance >= level
      ? `the model is least accurate for ${named}`
      : `it is not clear where the model is least accurate. The likeliest is ${named}`;
  return [
    `By ${slicing.title}, ${claim}. The chance that it is least accurate there is ${formatProbability(chance)}.`,
  ];
}

/** Which way the confidence errs over all, which the calibration error does not say. */
function directionSentence({ accuracy, reliability, rows }: Assessment): string {
  const confidence = reliability.reduce((sum, bin) => sum + bin.rows * (bin.confidence ?? 0), 0) / rows;
  if (confidence >= accuracy.lower && confidence <= accuracy.upper) return '';
  const direction = confidence > accuracy.upper ? 'overconfident' : 'underconfident';
  return ` On the whole it is ${direction}: its mean confidence is ${formatPercent(confidence)}.`;
}

/** How good the model is over all cases. */
export function overallSentences(assessment: Assessment): string[] {
  const { level, accuracy, ece, eceNoiseFloor, expectedCost, customCosts } = assessment;
  const caveat =
    ece !== null && (eceNoiseFloor ?? 0) > ece.mean / 4
      ? ` With these labels, chance alone would give about ${formatSize(eceNoiseFloor)}.`
      : '';
  return [
    `The model is right in ${withInterval(accuracy, 'percent', level, ' of cases')}.`,
    ...(ece
      ? [
          `Its confidence and its accuracy are on average ${withInterval(ece, 'size', level, ' points apart')}.${directionSentence(assessment)}${caveat}`,
        ]
      : []),
    ...when(customCosts, `Its predictions cost ${withInterval(expectedCost, 'number', level, ' a case')}.`),
  ];
}

export function assessmentFindingBlocks(assessment: Assessment, settings: AnswerSettings): Block[] {
  const { labelled, rows, answer } = assessment;
  if (labelled === 0) {
    return [
      paragraph(
        coverageSentence(assessment),
        'Without labels there are no findings: any figure only repeats the prior, and is not evidence about the model.',
      ),
    ];
  }
  // The answer to the question has said the same.
  const isAnswered = ({ by }: Slicing): boolean =>
    answer?.question.task === 'least-accurate' && answer.question.by === by;
  return [
    paragraph(coverageSentence(assessment), scopeSentence(assessment)),
    ...(answer
      ? [...answerBlocks(answer, settings, labelled === rows), heading('The model as a whole')]
      : []),
    ...list([
      ...overallSentences(assessment),
      ...slicingsOf(assessment, settings.mapping)
        .filter((slicing) => !isAnswered(slicing))
        .flatMap((slicing) => worstSentences(assessment, slicing)),
    ]),
  ];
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
