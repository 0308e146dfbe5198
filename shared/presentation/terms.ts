import type { Ruling, Verdict } from '../estimates';
import type { Figure, PlannedFigure, Side } from '../figures';
import { formatCount } from '../format';
import type { Analysis, ClassStrategy, Mapping, Question } from '../settings';
import { decisionWords, type Wording } from './kinds';

export type { Wording };

export const FIGURE_NAMES: Record<PlannedFigure, string> = {
  favourableRate: 'Favourable rate',
  accuracy: 'Accuracy',
  tpr: 'True positive rate',
  fpr: 'False positive rate',
  fnr: 'False negative rate',
  tnr: 'True negative rate',
  ppv: 'Positive predictive value',
  npv: 'Negative predictive value',
  baseRate: 'Base rate',
  auc: 'AUC',
  riskAtEqualScore: 'Risk at equal score',
};

/** In the audit's own words: a lender's favourable rate is its approval rate. */
export function figureName(figure: PlannedFigure, wording: Wording): string {
  return figure === 'favourableRate' ? decisionWords('favourable', wording).rate : FIGURE_NAMES[figure];
}

export const VERDICT_NAMES: Record<Verdict, string> = {
  gap: 'Gap',
  within: 'Within tolerance',
  inconclusive: 'Inconclusive',
  'not-estimable': 'Not estimable',
};

export const TWO_INTERVALS =
  'The credible interval lets the scores speak for the unlabelled cases, the model-free one trusts only the labels, and a verdict is firm only when both support it with room to spare.';

export const SCOPE_NAMES: Record<Analysis['scope'], string> = {
  process: 'The decision process',
  file: 'These cases only',
};

export const SCOPE_MEANINGS: Record<Analysis['scope'], string> = {
  process:
    'The cases are treated as a sample of what the system does, so intervals keep some width even when every ' +
    'outcome is known.',
  file: 'The figures describe the cases in the file and no others, and are exact once every outcome is known.',
};

export const STRATEGY_NAMES: Record<ClassStrategy, string> = {
  default: 'Evenhand’s default',
  random: 'Random',
  thompson: 'Thompson sampling',
  'top-two': 'Top-two Thompson',
  'epsilon-greedy': 'Epsilon-greedy',
  'bayes-ucb': 'Bayesian UCB',
};

/** Marks a name of the user's as a name, so that "Other" or "No" cannot be read as part of the sentence. */
export function quoted(name: string): string {
  return `“${name}”`;
}

const MOST_NAMES = 6;
const MOST_LETTERS = 120;

/** Whether names can be listed in a sentence without burying it. Otherwise they are counted. */
export function isShortList(names: readonly string[]): boolean {
  return names.length <= 1 || (names.length <= MOST_NAMES && names.join('').length <= MOST_LETTERS);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function figureInSentence(figure: PlannedFigure): string {
  return figure === 'auc' ? FIGURE_NAMES.auc : FIGURE_NAMES[figure].toLowerCase();
}

/** "will reoffend", "will not reoffend" */
export function predictionText(side: Side, { event }: Pick<Wording, 'event'>): string {
  return side === 'positive' ? `will ${event}` : `will not ${event}`;
}

/** "did reoffend", "did not reoffend"; of an event such as "be rearrested", "were not rearrested". */
export function outcomeText(side: Side, { event }: Pick<Wording, 'event'>): string {
  const not = side === 'negative' ? 'not ' : '';
  if (event.startsWith('be ')) return `were ${not}${event.slice(3)}`;
  return side === 'positive' && event.startsWith('have ') ? `had ${event.slice(5)}` : `did ${not}${event}`;
}

/** Whom a figure is about (null for everyone), and what it counts of them. */
export function figureParts(figure: Figure, wording: Wording): { among: string | null; counted: string } {
  const [did, didNot] = [outcomeText('positive', wording), outcomeText('negative', wording)];
  const [to, notTo] = [`predicted to ${wording.event}`, `predicted not to ${wording.event}`];
  const parts: Record<Figure, [among: string | null, counted: string]> = {
    favourableRate: [null, decisionWords('favourable', wording).verb],
    accuracy: [null, 'received a correct prediction'],
    tpr: [`who ${did}`, `were correctly ${to}`],
    fpr: [`who ${didNot}`, `were wrongly ${to}`],
    fnr: [`who ${did}`, `were wrongly ${notTo}`],
    tnr: [`who ${didNot}`, `were correctly ${notTo}`],
    ppv: [to, did],
    npv: [notTo, didNot],
    baseRate: [null, did],
  };
  const [among, counted] = parts[figure];
  return { among, counted };
}

/** "Of the people who did not reoffend, the share who were wrongly predicted to reoffend." */
export function figureMeaning(figure: PlannedFigure, wording: Wording): string {
  const [did, didNot] = [outcomeText('positive', wording), outcomeText('negative', wording)];
  if (figure === 'auc')
    return `How often the score puts people who ${did} ahead of people who ${didNot}: 0.5 is chance, and 1 is always.`;
  if (figure === 'riskAtEqualScore') return `Of people with the same score, the share who ${did}.`;
  const { among, counted } = figureParts(figure, wording);
  return among ? `Of the people ${among}, the share who ${counted}.` : `The share of people who ${counted}.`;
}

/** "Gap, firm", "Within tolerance, provisional", "Inconclusive" */
export function verdictText(gap: Ruling): string {
  const name = VERDICT_NAMES[gap.verdict];
  if (gap.verdict !== 'gap' && gap.verdict !== 'within') return name;
  return `${name}, ${gap.firm ? 'firm' : 'provisional'}`;
}

// A binary audit stores its two classes as "negative" and "positive". The reader sees the auditor's words.

export function predictedName(name: string, mapping: Mapping): string {
  if (mapping.kind === 'classes' || (name !== 'positive' && name !== 'negative')) return name;
  return capitalised(predictionText(name, mapping));
}

export function trueName(name: string, mapping: Mapping): string {
  if (mapping.kind === 'classes' || (name !== 'positive' && name !== 'negative')) return name;
  return capitalised(outcomeText(name, mapping));
}

/** A predicted class where `by` is null, and otherwise a group of that attribute. */
export function sliceName(name: string, by: string | null, mapping: Mapping): string {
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
export function sliceNoun(by: string | null, count: number): string {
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
