import type { Answer, ComparisonResult } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import type { ClassQuestion, Comparison } from '../../../shared/settings';
import { histogramOf, mean, verdictOf } from '../../stats/summaries';
import type { LabelCount } from '../cases';
import { fitAudit, ofFile, type Fit } from '../estimators/estimators';
import { accuracies, assessable } from '../figures/accuracy';
import { Calibration } from '../figures/calibration';
import { confusionColumns } from '../figures/confusion';
import { expectedCosts } from '../figures/cost';
import { differenceOf, estimateOf, type Quantity } from '../figures/quantities';
import { chanceLowest, standings, tiedAtCut } from '../figures/ranks';
import { possibleBlindSpots } from '../selection/classes/blind-spots';
import { goalOf, type Goal } from '../selection/classes/goal';
import { comparedSlices, isUnexamined, sliceBy, sumByPart, type Slicing } from '../slices';

type Finding = Partial<Answer> & { isClear: boolean; atStake?: number[] };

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

export function answerQuestion(audit: Fit, question: ClassQuestion): Answer {
  const fit = assessable(audit);
  const answer = answerFrom(fit, question);
  const isAtRisk = answer.settled && answer.margin === null && fit.unanswered.length > 0;
  return isAtRisk && !survives(fit, answer) ? { ...answer, settled: false, overturnable: true } : answer;
}

/** Whether it would stand had the unanswered cases been right in the slices that it names and wrong elsewhere, or the reverse. */
function survives(fit: Fit, answer: Answer): boolean {
  const { pool, labels, unanswered } = fit;
  const { slicing, top } = goalOf(pool, answer.question);
  const named = ({ comparison, leaders }: Answer): string[] =>
    comparison
      ? [comparison.first]
      : leaders
          .slice(0, top)
          .map(({ name }) => name)
          .sort();
  const gist = (each: Answer): string => {
    const { verdict, mean = 0 } = each.comparison ?? {};
    return JSON.stringify([each.settled, named(each), verdict, verdict === 'gap' && mean > 0]);
  };
  return [true, false].every((isRight) => {
    const supposed = unanswered.map((cell): LabelCount => {
      const isNamed = named(answer).includes(slicing.names[slicing.partOfCell[cell]]);
      const outcome = (pool.cells[cell].predicted + Number(isNamed !== isRight)) % pool.classes.length;
      return { cell, outcome, origin: 'chosen', count: 1 };
    });
    const filled = fitAudit({ ...fit, labels: [...labels, ...supposed] }, 'quick');
    return gist(answerFrom(filled, answer.question)) === gist(answer);
  });
}

/** An answer is also settled when no label that could change it is left, and never while a slice at stake is unexamined. */
function answerFrom(fit: Fit, question: ClassQuestion): Answer {
  const { level, tolerance } = fit.analysis;
  const goal = goalOf(fit.pool, question);
  const { slicing, arms } = goal;
  const labelled = sumByPart(slicing, fit.counts.labelled);
  const spent = arms.filter((slice) => labelled[slice] >= slicing.rows[slice]);
  const answer = ({ isClear, atStake = arms, ...found }: Finding): Answer => {
    const suspects = fit.posterior && found.margin === undefined ? possibleBlindSpots(fit, goal) : [];
    const unexamined = [
      ...new Set([
        ...unexaminedAmong(fit, slicing, atStake),
        ...suspects.map((slice) => slicing.names[slice]),
      ]),
    ];
    const settled = (isClear || spent.length === arms.length) && unexamined.length === 0;
    const blank = { leaders: [], comparison: null, certainty: null, margin: null, tied: [] };
    return { question, ...blank, ...found, unexamined, settled };
  };

  if ('top' in question) return answer(rankSlices(fit, goal, spent));
  if (question.task === 'compare') {
    const comparison = compareSlices(fit, question);
    const certainty = Math.max(comparison.pBelow, comparison.pWithin, comparison.pAbove);
    return answer({ comparison, certainty, isClear: certainty >= level });
  }
  const margin = marginOf(fit, slicing, question);
  return answer({ margin, isClear: margin <= tolerance });
}

function unexaminedAmong({ counts }: Fit, slicing: Slicing, slices: readonly number[]): string[] {
  const labelled = sumByPart(slicing, counts.labelled);
  return slices
    .filter((slice) => isUnexamined(slicing, labelled, slice))
    .map((slice) => slicing.names[slice]);
}

/** By slice: the goal's figure among this file's rows. */
export function figuresInFile(audit: Fit, { slicing, figure }: Goal): Quantity[] {
  const fit = ofFile(audit);
  if (figure === 'ece') {
    const calibration = new Calibration(fit, slicing);
    return slicing.names.map((_, slice) => calibration.error(slice));
  }
  const accuracy = accuracies(fit, slicing);
  return figure === 'cost' ? expectedCosts(fit, slicing, accuracy) : accuracy;
}

function rankSlices(fit: Fit, goal: Goal, spent: readonly number[]): Finding {
  const { slicing, arms, sign, top } = goal;
  const figures = figuresInFile(fit, goal);
  // Signed so that the lowest are the ones sought.
  const draws = arms.map((slice) => figures[slice].draws().map((value) => -sign * value));
  const order = standings(draws, top)
    .map(({ ranks, pAmongWorst }, index) => ({ index, probability: pAmongWorst, rank: mean(ranks) }))
    .sort((a, b) => b.probability - a.probability || a.rank - b.rank);
  const chosen = new Set(order.slice(0, top).map(({ index }) => index));
  const tied = tiedAtCut(
    draws,
    chosen,
    spent.map((slice) => arms.indexOf(slice)),
  );
  // No label can break such a tie, so it does not keep the question open.
  const contested = draws.map((values, index) =>
    tied.includes(index) && !chosen.has(index) ? values.map(() => Infinity) : values,
  );
  const nameOf = (index: number): string => slicing.names[arms[index]];
  return {
    leaders: order
      .slice(0, top + RUNNERS_UP)
      .map(({ index, probability }) => ({ name: nameOf(index), probability })),
    certainty: top === 1 ? order[0].probability : chanceLowest(draws, chosen),
    tied: tied.map(nameOf),
    isClear: chanceLowest(contested, chosen) >= fit.analysis.level,
    // With a model, the check for blind spots vouches for the slices outside the answer.
    atStake: fit.posterior ? arms.filter((_, index) => chosen.has(index)) : arms,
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
