import { isAmountsOnly } from '../../../shared/controls';
import { ESTIMATORS } from '../../../shared/estimators';
import { formatCount, formatLevel } from '../../../shared/format';
import { assessmentMethodBlocks } from '../../../shared/presentation/assessment';
import { headed, paragraph, type Block, type Optional } from '../../../shared/presentation/blocks';
import {
  hasUnseenSide,
  leadingGroups,
  modelFreeOf,
  primaryFindings,
} from '../../../shared/presentation/compared-gaps';
import { crossCheckBlocks } from '../../../shared/presentation/cross-check';
import { ACCOUNTS, isCounted } from '../../../shared/presentation/editions';
import { methodBlocks } from '../../../shared/presentation/method';
import { when } from '../../../shared/presentation/tables';
import { figureName } from '../../../shared/presentation/terms';
import type { Evidence } from '../../../shared/report';
import type { AttributeResult, GroupResult, Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';
import { furtherMethodBlocks } from './further-methods';
import { concernsLabels } from './labels';

const FAIRNESS_SOURCE =
  'Ji, Smyth and Steyvers, “Can I Trust My Fairness Metric? Assessing Fairness with Unlabeled Data and Bayesian Inference” (NeurIPS 2020)';
const ASSESSMENT_SOURCE =
  'Ji, Logan, Smyth and Steyvers, “Active Bayesian Assessment for Black-Box Classifiers”';

const BOUNDS_SENTENCE =
  'No estimate is reported that would rest on outcomes which can never be seen: such figures are given as worst and best cases.';

const GROUPS_CROSS_CHECKED = 6;

function estimationSentences(results: Results): Optional<string>[] {
  const { method, scope, labelled, rows, scale, edition } = results;
  const fillsIn = isCounted(results, results) ? 'outcomes' : ESTIMATORS[method].fillsIn;
  if (labelled === 0) return [];
  if (fillsIn === 'nothing')
    return ['Each rate has a uniform prior, Beta(1, 1), updated with the labelled cases of its own group.'];
  if (fillsIn === 'chances')
    return [
      `Each unlabelled case counts as its probability under its group’s fitted curve, as published by ${FAIRNESS_SOURCE}.`,
    ];
  const toProcess =
    scope === 'process' &&
    `To pass from these cases to the process behind them, ${ACCOUNTS[edition].toProcess}.`;
  if (labelled === rows)
    return ['Every outcome is known, so the rates and gaps rest on no model of the scores.', toProcess];
  return [
    scale === null
      ? 'A Bayesian model learns from the labels how often the outcome follows each decision, in each group.'
      : 'A Bayesian model learns from the labels how the chance of the outcome varies with the score, with a step at the threshold.',
    'Groups may differ, and a group with few labels borrows from the others.',
    'In each draw from the posterior, labelled cases count as they are and an outcome is drawn for each of the rest. That gives every group’s table of right and wrong predictions, and so every figure.',
    toProcess,
    `The model extends that of ${FAIRNESS_SOURCE}.`,
  ];
}

/** No disagreement is ever left out. */
function crossCheckOf(results: Results, attribute: AttributeResult): Block[] {
  const disagrees = (group: GroupResult): boolean =>
    Object.values(group.crossCheck).some((check) => check.disagrees);
  // The table of error rates has both intervals already.
  if (primaryFindings(results).some(({ gap }) => modelFreeOf(gap)) && !attribute.groups.some(disagrees))
    return [paragraph(`By ${attribute.name}, no model-free interval disagrees with the credible one.`)];
  const count = Math.max(GROUPS_CROSS_CHECKED, attribute.groups.filter(disagrees).length);
  const shown = leadingGroups(attribute, count, (group) => Number(disagrees(group)));
  const others = attribute.groups.length - shown.groups.length;
  return [
    ...crossCheckBlocks(results, shown),
    ...when(
      others > 0,
      paragraph(
        `By ${attribute.name}, the two intervals do not disagree in the groups not shown (${formatCount(others)}).`,
      ),
    ),
  ];
}

function fairnessMethodBlocks(results: Results, mapping: BinaryMapping): Block[] {
  const { level, labelled, rows, method } = results;
  const estimation = estimationSentences(results);
  const usesModel = labelled > 0 && labelled < rows && ESTIMATORS[method].fillsIn !== 'nothing';
  return [
    paragraph(
      `A rate is ${isCounted(results, results) || (labelled === 0 && ACCOUNTS[results.edition].counts) ? 'the plain count' : 'a posterior mean'}. An interval holds the true figure with ${formatLevel(level)} probability, given the data and the assumptions.`,
      `The verdict is “gap” when the difference exceeds the tolerance in one direction with at least that probability, “within tolerance” when it is smaller with at least that probability, and otherwise “inconclusive”.`,
      concernsLabels(results) && ACCOUNTS[results.edition].verdictNeeds,
      'A verdict’s test is of one side and an interval has two, so the interval of a gap can reach a little inside the tolerance.',
      labelled > 0 &&
        `${figureName('favourableRate', mapping)}s are counted from every case, whatever the estimator.`,
    ),
    ...furtherMethodBlocks(results),
    ...when(estimation.length > 0, paragraph(...estimation, hasUnseenSide(results) && BOUNDS_SENTENCE)),
    ...methodBlocks(results, mapping),
    ...headed(
      'The model-free intervals',
      usesModel ? results.attributes.flatMap((attribute) => crossCheckOf(results, attribute)) : [],
    ),
  ];
}

export function methodAndDiagnosticBlocks({ results, assessment, settings }: Evidence): Block[] {
  const assessmentMethod = assessment
    ? [
        paragraph(`The assessment follows ${ASSESSMENT_SOURCE}.`),
        ...when(
          !results || ACCOUNTS[results.edition].assessesApart,
          ...assessmentMethodBlocks(assessment, settings),
        ),
      ]
    : [];
  const { mapping } = settings;
  if (!results || mapping.kind !== 'binary') return assessmentMethod;
  if (isAmountsOnly(mapping)) return methodBlocks(results, mapping);
  return [
    ...fairnessMethodBlocks(results, mapping),
    ...headed('The assessment of the classifier', assessmentMethod),
  ];
}
