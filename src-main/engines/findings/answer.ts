import type { Answer, ComparisonResult } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import type { ClassQuestion, Comparison } from '../../../shared/settings';
import { histogramOf, verdictOf } from '../../stats/summaries';
import { ofFile, type Fit } from '../estimators/estimators';
import { accuracies, assessable } from '../figures/accuracy';
import { Calibration } from '../figures/calibration';
import { confusionColumns } from '../figures/confusion';
import { expectedCosts } from '../figures/cost';
import { differenceOf, estimateOf } from '../figures/quantities';
import { chanceLowest, standings, tiedAtCut } from '../figures/ranks';
import { possibleBlindSpots } from '../selection/classes/blind-spots';
import { goalOf } from '../selection/classes/goal';
import {
  comparedSlices,
  filledSlices,
  isUnexamined,
  sliceBy,
  sliceForQuestion,
  sumByPart,
  type Slicing,
} from '../slices';

type Ranking = Extract<ClassQuestion, { top: number }>;
type Finding = Partial<Answer> & Pick<Answer, 'unexamined' | 'settled'>;

/** How many beyond the answer itself are shown. */
const RUNNERS_UP = 4;

export function compareSlices(audit: Fit, comparison: Comparison): ComparisonResult {
  const fit = assessable(audit);
  const { by, first, second } = comparison;
  const slicing = sliceBy(fit.pool, by);
  const [one, other] = comparedSlices(slicing, comparison);
  const accuracy = accuracies(fit, slicing);
  const difference = differenceOf(accuracy[one], accuracy[other], fit.analysis);
  if (!difference) throw new Error('Slices that have rows have an accuracy.');
  const { draws, ...figures } = difference;
  const unexamined = unexaminedAmong(fit, slicing, [one, other]);
  const verdict = unexamined.length > 0 ? 'inconclusive' : verdictOf(difference, fit.analysis.level);
  return { by, first, second, ...figures, verdict, unexamined, posterior: histogramOf(draws()) };
}

/** An answer is also settled when no label that could change it is left, and never while a slice at stake is unexamined. */
export function answerQuestion(audit: Fit, question: ClassQuestion): Answer {
  const fit = assessable(audit);
  const { level, tolerance } = fit.analysis;
  const slicing = sliceForQuestion(fit.pool, question);
  const isSpent = spentTest(fit, slicing);
  const answer = ({ settled, ...found }: Finding): Answer => ({
    question,
    leaders: [],
    comparison: null,
    certainty: null,
    margin: null,
    tied: [],
    ...found,
    settled: settled && found.unexamined.length === 0,
  });

  if ('top' in question) return answer(rankSlices(ofFile(fit), slicing, question));
  if (question.task === 'compare') {
    const comparison = compareSlices(fit, question);
    const certainty = Math.max(comparison.pBelow, comparison.pWithin, comparison.pAbove);
    const settled = certainty >= level || comparedSlices(slicing, question).every(isSpent);
    return answer({ comparison, certainty, unexamined: comparison.unexamined, settled });
  }
  const slices = filledSlices(slicing);
  const margin = marginOf(fit, slicing, question);
  const unexamined = unexaminedAmong(fit, slicing, slices);
  return answer({ margin, unexamined, settled: margin <= tolerance || slices.every(isSpent) });
}

function spentTest({ counts }: Fit, slicing: Slicing): (slice: number) => boolean {
  const labelled = sumByPart(slicing, counts.labelled);
  return (slice) => labelled[slice] >= slicing.rows[slice];
}

function unexaminedAmong({ counts }: Fit, slicing: Slicing, slices: readonly number[]): string[] {
  const labelled = sumByPart(slicing, counts.labelled);
  return slices
    .filter((slice) => isUnexamined(slicing, labelled, slice))
    .map((slice) => slicing.names[slice]);
}

/** By slice, signed so that the lowest are the ones sought. */
function rankedDraws(
  fit: Fit,
  slicing: Slicing,
  slices: readonly number[],
  task: Ranking['task'],
): Float64Array[] {
  const accuracy = accuracies(fit, slicing);
  if (task === 'least-accurate') return slices.map((slice) => accuracy[slice].draws());
  const calibration = task === 'least-calibrated' ? new Calibration(fit, slicing) : null;
  const figures = task === 'most-costly' ? expectedCosts(fit, slicing, accuracy) : accuracy;
  return slices.map((slice) => (calibration?.error(slice) ?? figures[slice]).draws().map((value) => -value));
}

function rankSlices(fit: Fit, slicing: Slicing, question: Ranking): Finding {
  const { task, top } = question;
  const slices = filledSlices(slicing);
  const draws = rankedDraws(fit, slicing, slices, task);
  const order = standings(draws, top)
    .map(({ ranks, pAmongLowest }, index) => ({
      index,
      probability: pAmongLowest,
      rankSum: ranks.reduce((sum, rank) => sum + rank),
    }))
    .sort((a, b) => b.probability - a.probability || a.rankSum - b.rankSum);
  const chosen = new Set(order.slice(0, top).map(({ index }) => index));
  const isSpent = spentTest(fit, slicing);
  const spent = [...slices.keys()].filter((index) => isSpent(slices[index]));
  const tied = tiedAtCut(draws, chosen, spent);
  // No label can break such a tie, so it does not keep the question open.
  const contested = draws.map((values, index) =>
    tied.includes(index) && !chosen.has(index) ? values.map(() => Infinity) : values,
  );
  // With a model, the check for blind spots vouches for the slices outside the answer.
  const atStake = fit.posterior ? slices.filter((_, index) => chosen.has(index)) : slices;
  const suspects = fit.posterior ? possibleBlindSpots(fit, goalOf(fit.pool, question)) : [];
  const nameOf = (index: number): string => slicing.names[slices[index]];
  return {
    leaders: order
      .slice(0, top + RUNNERS_UP)
      .map(({ index, probability }) => ({ name: nameOf(index), probability })),
    certainty: top === 1 ? order[0].probability : chanceLowest(draws, chosen),
    unexamined: [
      ...new Set([
        ...unexaminedAmong(fit, slicing, atStake),
        ...suspects.map((slice) => slicing.names[slice]),
      ]),
    ],
    tied: tied.map(nameOf),
    settled: chanceLowest(contested, chosen) >= fit.analysis.level,
  };
}

/** A column of the confusion matrix counts by its widest entry. */
function marginOf(fit: Fit, slicing: Slicing, { task }: ClassQuestion): number {
  const { rows } = slicing;
  const accuracy = accuracies(fit, slicing);
  const intervals: Estimate[][] =
    task === 'estimate-confusion'
      ? confusionColumns(fit, slicing, accuracy)
      : accuracy.map((rate, slice) => (rows[slice] > 0 ? [estimateOf(rate, fit.analysis.level)] : []));
  const widths = intervals.map((estimates) =>
    Math.max(0, ...estimates.map(({ lower, upper }) => upper - lower)),
  );
  const total = rows.reduce((sum, count) => sum + count);
  return widths.reduce((sum, width, slice) => sum + (rows[slice] * width) / 2, 0) / total;
}
