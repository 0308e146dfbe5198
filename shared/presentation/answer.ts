import { LEAST_LABELS, type Answer, type ComparisonResult } from '../assessment';
import {
  formatInterval,
  formatLevel,
  formatPoints,
  formatProbability,
  formatSize,
  formatTolerance,
  listOf,
} from '../format';
import type { Settings } from '../settings';
import { chartBlock, heading, paragraph, tableBlock, type Block } from './blocks';
import { gapFrame, verdictMark } from './gap-charts';
import { numberColumn, tableOf, textColumn } from './tables';
import { capitalised, questionText, quoted, sliceName, sliceNoun, VERDICT_NAMES } from './terms';

/** What it takes to word a question about classes or groups. */
export type AnswerSettings = Pick<Settings, 'mapping' | 'analysis'>;

function namesOf({ first, second, by }: ComparisonResult, { mapping }: AnswerSettings): string[] {
  return [first, second].map((name) => quoted(sliceName(name, by, mapping)));
}

const NAMES_LISTED = 5;

function tooFewLabels(unexamined: readonly string[], by: string | null, { mapping }: AnswerSettings): string {
  const names = unexamined.map((name) => quoted(sliceName(name, by, mapping)));
  return `${listOf(names, NAMES_LISTED)} ${names.length === 1 ? 'has' : 'have'} too few labels`;
}

function comparisonSentence(comparison: ComparisonResult, settings: AnswerSettings): string {
  const [first, second] = namesOf(comparison, settings);
  const { level, tolerance } = settings.analysis;
  const points = formatTolerance(tolerance);
  if (comparison.verdict === 'not-estimable')
    return `${first} and ${second} cannot be compared on these labels.`;
  if (comparison.unexamined.length > 0)
    return `There is no verdict yet, because ${tooFewLabels(comparison.unexamined, comparison.by, settings)}. The figures so far rest largely on the prior.`;
  const conclusion = {
    gap: `The model is more accurate for ${comparison.mean > 0 ? first : second}, by more than ${points}.`,
    within: `The model’s accuracy for the two is within ${points}.`,
    inconclusive: `The labels cannot yet tell whether the two differ by more than ${points}.`,
  }[comparison.verdict];
  return (
    `${conclusion} Accuracy for ${first} minus that for ${second} is ${formatPoints(comparison.mean)} points ` +
    `(${formatLevel(level)} interval ${formatInterval(comparison, 'points')}).`
  );
}

/** Two classes or groups by accuracy, with the three probabilities. */
export function comparisonBlocks(comparison: ComparisonResult, settings: AnswerSettings): Block[] {
  const [first, second] = namesOf(comparison, settings);
  const { level, tolerance } = settings.analysis;
  const { mean, lower, upper, verdict, posterior } = comparison;
  const estimate = { mean, lower, upper };
  const points = formatTolerance(tolerance);
  const possibilities = [
    { name: `Lower for ${first} by more than ${points}`, chance: comparison.pBelow },
    { name: `Within ${points}`, chance: comparison.pWithin },
    { name: `Higher for ${first} by more than ${points}`, chance: comparison.pAbove },
  ];
  return [
    paragraph(comparisonSentence(comparison, settings)),
    chartBlock({
      ...gapFrame(settings.analysis),
      title: `Accuracy for ${first} minus accuracy for ${second}`,
      caption: `The higher the hill, the likelier that difference; the line under it is the ${formatLevel(level)} interval. The shaded band is the tolerance.`,
      rowLabel: 'Comparison',
      axis: { label: 'Difference (points)', unit: 'points' },
      rows: [{ label: 'Difference', estimate, posterior, ...verdictMark(verdict, VERDICT_NAMES[verdict]) }],
    }),
    tableBlock(
      tableOf('The three possibilities', possibilities, [
        textColumn('Possibility', ({ name }) => name),
        numberColumn('Probability', 'probability', ({ chance }) => chance),
      ]),
    ),
  ];
}

function tieSentence({ leaders, tied }: Answer, top: number, nameOf: (name: string) => string): string {
  const clear = leaders.slice(0, top).flatMap(({ name }) => (tied.includes(name) ? [] : [nameOf(name)]));
  const tie = `${listOf(tied.map(nameOf), 10)} are tied`;
  return clear.length === 0
    ? `Among these cases, ${tie}, and no label can separate them.`
    : `Among these cases, the answer includes ${listOf(clear, 10)}. For the rest of it, ${tie}, and no label can separate them.`;
}

/** The answer as it stands, and how sure it is. */
export function answerSentence(answer: Answer, settings: AnswerSettings): string {
  const { question, comparison, certainty, margin } = answer;
  if (comparison) return comparisonSentence(comparison, settings);
  if ('top' in question) {
    const nameOf = (name: string): string => quoted(sliceName(name, question.by, settings.mapping));
    if (answer.settled && answer.tied.length > 0) return tieSentence(answer, question.top, nameOf);
    const names = answer.leaders.slice(0, question.top).map(({ name }) => nameOf(name));
    return (
      `Among these cases, the ${answer.settled ? 'answer' : 'likeliest answer so far'} is ${listOf(names, 10)}. ` +
      `The chance that this is ${names.length > 1 ? 'exactly ' : ''}right is ${formatProbability(certainty)}.`
    );
  }
  const known = answer.unexamined.length > 0 ? 'seem to be known' : 'are known';
  return `On average the figures ${known} to within ${formatSize(margin)} points either way.`;
}

export function settledSentence(answer: Answer, settings: AnswerSettings): string {
  const { question, settled, margin, unexamined } = answer;
  const { analysis } = settings;
  if (settled) return 'Settled: these labels are enough to answer the question.';
  if (answer.overturnable)
    return 'Not settled: cases that were asked for had no answer or no file, and their outcomes could overturn this. Those cases, or more labels, could settle it.';
  const goal =
    margin === null
      ? `a chance of ${formatLevel(analysis.level)}`
      : `a margin of ${formatTolerance(analysis.tolerance)} or less`;
  if (unexamined.length === 0) return `Not settled yet: that takes ${goal}.`;
  const short = tooFewLabels(unexamined, 'by' in question ? question.by : null, settings);
  return `Not settled yet: ${short}. It takes ${LEAST_LABELS} each (or every case, if there are fewer), more where the model could be confidently wrong, and ${goal}.`;
}

export function leaderBlocks({ question, leaders }: Answer, { mapping }: AnswerSettings): Block[] {
  if (!('top' in question) || leaders.length === 0) return [];
  const table = tableOf(
    'Leading candidates',
    leaders,
    [
      textColumn(capitalised(sliceNoun(question.by, 1)), ({ name }) => sliceName(name, question.by, mapping)),
      numberColumn(
        `Chance of being ${question.top === 1 ? '' : 'in '}the answer`,
        'probability',
        (leader) => leader.probability,
      ),
    ],
    'Only the leaders are listed, so the chances need not add up.',
  );
  return [tableBlock(table)];
}

export function answerBlocks(answer: Answer, settings: AnswerSettings, isFullyLabelled: boolean): Block[] {
  return [
    heading(questionText(answer.question, settings.mapping)),
    ...(answer.comparison
      ? comparisonBlocks(answer.comparison, settings)
      : [paragraph(answerSentence(answer, settings))]),
    paragraph(
      isFullyLabelled
        ? 'Every case is labelled, so this file can tell no more.'
        : settledSentence(answer, settings),
    ),
    ...leaderBlocks(answer, settings),
  ];
}
