import type { Exclusion, Mapping, Question } from '../../../shared/settings';
import type { Side } from './figures';
import { formatCount, quoted } from './wording';

// The released names of settings, as the amendments in a report of format 1 print them.

const FIGURE_NAMES: Record<string, string> = {
  favourableRate: 'Favourable rate',
  accuracy: 'Accuracy',
  tpr: 'True positive rate',
  fpr: 'False positive rate',
  fnr: 'False negative rate',
  tnr: 'True negative rate',
  ppv: 'Positive predictive value',
  npv: 'Negative predictive value',
  baseRate: 'Base rate',
};

export const METHOD_NAMES: Record<string, string> = {
  robust: 'Robust',
  hierarchical: 'Hierarchical',
  llo: 'Linear in log odds',
  unpooled: 'Unpooled',
  counts: 'Counts',
};

export const SCOPE_NAMES: Record<string, string> = {
  process: 'The decision process',
  file: 'These cases only',
};

export const STRATEGY_NAMES: Record<string, string> = {
  default: 'Evenhand’s default',
  random: 'Random',
  thompson: 'Thompson sampling',
  'top-two': 'Top-two Thompson',
  'epsilon-greedy': 'Epsilon-greedy',
  'bayes-ucb': 'Bayesian UCB',
};

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function figureInSentence(figure: string): string {
  return FIGURE_NAMES[figure].toLowerCase();
}

/** "will reoffend", "will not reoffend" */
function predictionText(side: Side, { event }: { event: string }): string {
  return side === 'positive' ? `will ${event}` : `will not ${event}`;
}

function predictedName(name: string, mapping: Mapping): string {
  if (mapping.kind === 'classes' || (name !== 'positive' && name !== 'negative')) return name;
  return capitalised(predictionText(name, mapping));
}

/** A predicted class where `by` is null, and otherwise a group of that attribute. */
function sliceName(name: string, by: string | null, mapping: Mapping): string {
  return by === null ? predictedName(name, mapping) : name;
}

/** Said of the model, since a group of people is neither inaccurate nor costly. */
const RANKINGS = {
  'least-accurate': 'is the model least accurate',
  'most-accurate': 'is the model most accurate',
  'least-calibrated': 'is the model least well calibrated',
  'most-costly': 'do the model’s mistakes cost the most',
};

/** What is ranked or compared: the predicted classes, or the groups of an attribute. */
function sliceNoun(by: string | null, count: number): string {
  if (by === null) return count === 1 ? 'predicted class' : 'predicted classes';
  return `${count === 1 ? 'group' : 'groups'} of ${by}`;
}

export function questionText(question: Question, mapping: Mapping): string {
  switch (question.task) {
    case 'fairness':
      return 'Does the model perform differently for different groups?';
    case 'estimate-accuracy':
      return `How accurate is the model for each ${sliceNoun(question.by, 1)}?`;
    case 'estimate-confusion':
      return 'Which classes does the model mistake for which?';
    case 'compare': {
      const [first, second] = [question.first, question.second].map((name) =>
        sliceName(name, question.by, mapping),
      );
      return `Is the model more accurate for ${quoted(first)} or for ${quoted(second)}?`;
    }
    default: {
      const { by, top, task } = question;
      return `For which ${top === 1 ? '' : `${formatCount(top)} `}${sliceNoun(by, top)} ${RANKINGS[task]}?`;
    }
  }
}

const TEST_WORDS: Record<string, string> = {
  is: 'is',
  'is-not': 'is not',
  contains: 'contains',
  below: 'is below',
  'at-most': 'is at most',
  above: 'is above',
  'at-least': 'is at least',
  missing: 'is missing',
};

export function conditionText({ column, test, value }: Exclusion): string {
  return `${quoted(column)} ${TEST_WORDS[test]}${test === 'missing' ? '' : ` ${quoted(value)}`}`;
}
