import { byFigure } from '../figures';
import { facts, type Block } from './blocks';
import { FIGURE_NAMES, figureMeaning } from './terms';

export interface Definition {
  term: string;
  meaning: string;
}

function define(term: string, ...sentences: string[]): Definition {
  return { term, meaning: sentences.join(' ') };
}

export const GLOSSARY = {
  ...byFigure((figure) =>
    define(
      FIGURE_NAMES[figure],
      figureMeaning(figure, { event: 'have the outcome', favourable: 'negative' }),
    ),
  ),
  favourableRate: define(
    FIGURE_NAMES.favourableRate,
    'The share of people who received the prediction that is good for them, also called the selection rate.',
    'It needs no labels.',
  ),
  score: define(
    'Score',
    'The number that the model gave to a case: a probability, or points on its own scale.',
  ),
  threshold: define('Threshold', 'The score at which the prediction changes from one answer to the other.'),
  positive: define(
    'Positive',
    'The event that the score predicts, whether or not it is good for the person.',
  ),
  label: define('Label', 'What really happened in one case, as found in the records.'),
  attribute: define(
    'Attribute',
    'A characteristic by which people are put into groups, such as race or sex.',
  ),
  intersection: define(
    'Intersection',
    'Groups formed from two or more attributes at once, such as race and sex.',
  ),
  reference: define('Reference group', 'The group with which each of the others is compared.'),
  points: define('Points', 'Percentage points. Rates of 45% and 24% are 21 points apart.'),
  gap: define(
    'Gap',
    'A group’s rate minus the reference group’s.',
    'As a verdict, it means that the difference is larger than the tolerance, with at least the chosen probability.',
  ),
  ratio: define('Ratio', 'A group’s rate divided by the reference group’s. A ratio of 1 means equal rates.'),
  interval: define(
    'Credible interval',
    'The range in which the true figure lies with the stated probability, given the data and the method’s assumptions.',
  ),
  level: define('Level', 'The probability that an interval covers, and that a verdict needs. Usually 95%.'),
  tolerance: define(
    'Tolerance',
    'The largest difference between groups that the audit treats as too small to matter.',
    'It is the auditor’s choice, and not a legal standard.',
  ),
  within: define(
    'Within tolerance',
    'The difference is no larger than the tolerance, with at least the chosen probability.',
  ),
  inconclusive: define(
    'Inconclusive',
    'The evidence shows neither a gap nor that the difference is within the tolerance.',
    'It does not mean that there is no difference.',
  ),
  notEstimable: define(
    'Not estimable',
    'The figure is undefined, has no labels to rest on, or depends on outcomes that can never be seen.',
  ),
  firm: define(
    'Firm and provisional',
    'Among many comparisons, or when results are watched as labels arrive, some verdicts appear by chance.',
    'A firm verdict clears a stricter bar that allows for this, and has the support of the model-free interval. A provisional one clears only the ordinary level, is exploratory, or leaves another doubt: a proxy, cases left out, or an average that hides a difference.',
  ),
  bounds: define(
    'Bounds',
    'The lowest and highest that a figure could be, whatever the outcomes that can never be seen.',
  ),
  primary: define('Primary figure', 'A figure named in the audit plan as one on which the audit will rest.'),
  exploratory: define(
    'Exploratory',
    'Outside the audit plan. Such a result suggests what to examine next, and is weaker evidence.',
  ),
  amendment: define('Amendment', 'A change of settings after the plan was fixed. The report lists each one.'),
  scope: define(
    'Scope',
    'Whether the figures describe the decision process that produced the cases, or only the cases in the file.',
  ),
  estimator: define('Estimator', 'The statistical method that turns scores and labels into figures.'),
  prior: define(
    'Prior',
    'What the method assumes before it sees any label. Its influence fades as labels are added.',
  ),
  priorScale: define(
    'Prior scale',
    'How far the method expects the scores to stray from the truth. A larger scale trusts the scores less.',
  ),
  posterior: define(
    'Posterior',
    'How likely each possible value of a figure is, once the labels are counted.',
  ),
  chosen: define(
    'Chosen label',
    'A label for a case that was drawn at random from the kind of case expected to teach the most.',
    'No person picks the case. Plain rates over chosen labels are biased, so the estimates correct for the choice.',
  ),
  supplied: define(
    'Supplied label',
    'An outcome that came with the file, or for a case that was not asked for.',
  ),
  crossCheck: define(
    'Model-free interval',
    'The range for the same gap from each group’s own labels alone. It assumes nothing about what a score means, so it holds for a model that misleads, and is usually wider.',
  ),
  sensitivity: define(
    'Sensitivity',
    'Whether a finding would change under another threshold, reference group, estimator or prior.',
  ),
  impactRatio: define('Impact ratio', 'A group’s favourable rate divided by that of another group.'),
  fourFifths: define(
    'Four-fifths screen',
    'A rule of thumb that draws attention to an impact ratio below 0.8. It is not a legal conclusion.',
  ),
  shortfall: define(
    'Shortfall',
    'How many more people in a group would have had the favourable prediction at the reference group’s rate.',
  ),
  fisher: define(
    'Fisher’s exact test',
    'Its p-value is the chance of counts at least this uneven if the two groups’ favourable rates were really equal.',
  ),
  scoreDifference: define(
    'Standardised score difference',
    'A group’s mean score minus the reference group’s, divided by the pooled standard deviation of their scores.',
  ),
  calibration: define(
    'Calibration',
    'Whether scores mean what they say: of cases given a 70% chance, about 70% should turn out that way.',
  ),
  confidence: define('Confidence', 'The probability that the model gave to its own prediction being right.'),
  reliability: define(
    'Reliability diagram',
    'A chart of how often the model was right against how confident it was.',
  ),
  ece: define(
    'Calibration error (ECE)',
    'Expected calibration error: the average distance between the model’s confidence and its accuracy.',
    'With few labels its estimate runs high.',
  ),
  confusion: define('Confusion matrix', 'For each prediction, what the cases really turned out to be.'),
  expectedCost: define(
    'Expected cost',
    'The average cost of a prediction, when each kind of mistake is charged at the auditor’s cost for it.',
  ),
  rank: define('Rank', 'A place in the order of accuracy, where 1 is the least accurate.'),
  coverage: define('Coverage', 'In a replay, how often the interval contained the true figure.'),
  rHat: define(
    'R-hat',
    'A check that independent runs of the computation agree. It should be very close to 1.',
  ),
  ess: define(
    'Effective sample size',
    'How many independent draws the computation’s draws are worth. It has nothing to do with the number of cases.',
  ),
  divergences: define(
    'Divergences',
    'Steps at which the computation lost accuracy. There should be few or none.',
  ),
  seed: define('Seed', 'The number that fixes every random draw, so that anyone can repeat the computation.'),
  trail: define(
    'Trail',
    'The log of every pick, label and change of setting. Each entry is sealed to the one before, so edits show.',
  ),
} satisfies Record<string, Definition>;

export type TermKey = keyof typeof GLOSSARY;

/** In alphabetical order. */
export function glossaryBlock(keys: readonly TermKey[]): Block {
  const definitions = keys.map((key) => GLOSSARY[key]).sort((a, b) => a.term.localeCompare(b.term, 'en'));
  return facts(definitions.map(({ term, meaning }) => [term, meaning]));
}
