import type { Answer, ComparisonResult } from '../../../../shared/assessment';
import type { Estimate } from '../../../../shared/estimates';
import type { ClassQuestion, Comparison } from '../../../../shared/settings';
import { Random } from '../stats/random';
import { histogramOf, regionsOf, verdictOf } from '../../../stats/summaries';
import { costsOf } from './costs';
import type { ClassInput } from './input';
import { confusionColumns } from './posterior/confusion';
import { weighEvidence, type Evidence } from './posterior/evidence';
import { costDraws } from './posterior/expected-cost';
import { chanceLowest, standings, tiedAtCut } from './posterior/ranks';
import {
  drawRates,
  drawsWithin,
  eceDraws,
  estimateDraws,
  estimateRate,
  type Effort,
} from './posterior/rates';
import { expectUnseen, tableBy, type Table } from './posterior/table';
import {
  attributeOf,
  comparedSlices,
  filledSlices,
  isUnexamined,
  sliceForQuestion,
  sumByPart,
  type Slicing,
} from './slices';
import { chanceOfNoBlindSpot } from './strategies/blind-spots';
import { goalOf } from './strategies/goal';

type Ranking = Extract<ClassQuestion, { top: number }>;
type Finding = Partial<Answer> & Pick<Answer, 'unexamined' | 'settled'>;

const ANSWER_STREAM = 1;
const ANSWER_BUDGET = 5e5;
const COMPARISON_BUDGET = 2e6;
/** How many beyond the answer itself are shown. */
const RUNNERS_UP = 4;

function effortFor({ analysis }: ClassInput, budget: number): Effort {
  return { random: new Random(analysis.seed, ANSWER_STREAM), draws: drawsWithin(budget) };
}

export function compareSlices(input: ClassInput, comparison: Comparison): ComparisonResult {
  const { by, first, second } = comparison;
  const { level, tolerance } = input.analysis;
  const evidence = weighEvidence(input);
  const table = tableBy(evidence, by);
  const [one, other] = comparedSlices(table.slicing, comparison);
  const [{ draws }] = drawRates(evidence, [table.accuracy], effortFor(input, COMPARISON_BUDGET));
  const difference = draws[one].map((accuracy, draw) => accuracy - draws[other][draw]);
  const regions = regionsOf(difference, tolerance);
  const unexamined = unexaminedAmong(evidence, table.slicing, [one, other]);
  return {
    by,
    first,
    second,
    ...estimateDraws(difference, level),
    ...regions,
    verdict: unexamined.length > 0 ? 'inconclusive' : verdictOf(regions, level),
    unexamined,
    posterior: histogramOf(difference),
  };
}

/** An answer is also settled when no label that could change it is left, and never while a slice at stake is unexamined. */
export function answerQuestion(input: ClassInput, question: ClassQuestion): Answer {
  const { level, tolerance } = input.analysis;
  const slicing = sliceForQuestion(input.pool, question);
  const evidence = weighEvidence(input);
  const isSpent = spentTest(evidence, slicing);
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

  if ('top' in question) {
    return answer(rankSlices({ ...evidence, analysis: { ...input.analysis, scope: 'file' } }, question));
  }
  if (question.task === 'compare') {
    const comparison = compareSlices(input, question);
    const certainty = Math.max(comparison.pBelow, comparison.pWithin, comparison.pAbove);
    const settled = certainty >= level || comparedSlices(slicing, question).every(isSpent);
    return answer({ comparison, certainty, unexamined: comparison.unexamined, settled });
  }
  const slices = filledSlices(slicing);
  const margin = marginOf(evidence, question);
  const unexamined = unexaminedAmong(evidence, slicing, slices);
  return answer({ margin, unexamined, settled: margin <= tolerance || slices.every(isSpent) });
}

function spentTest({ tally }: Evidence, slicing: Slicing): (slice: number) => boolean {
  const labelled = sumByPart(slicing, tally.labelled);
  return (slice) => labelled[slice] >= slicing.rows[slice];
}

function unexaminedAmong({ tally }: Evidence, slicing: Slicing, slices: readonly number[]): string[] {
  const labelled = sumByPart(slicing, tally.labelled);
  return slices
    .filter((slice) => isUnexamined(slicing, labelled, slice))
    .map((slice) => slicing.names[slice]);
}

/** By slice, signed so that the lowest are the ones sought. */
function rankedDraws(evidence: Evidence, table: Table, task: Ranking['task']): Float64Array[] {
  const effort = effortFor(evidence, ANSWER_BUDGET);
  const negated = (draws: Float64Array): Float64Array => draws.map((value) => -value);
  if (task === 'least-calibrated') {
    const [rates] = drawRates(evidence, [table.binAccuracy], effort);
    return table.slicing.names.map((_, slice) => negated(eceDraws(table.bins, rates, slice)));
  }
  if (task === 'most-costly') {
    const setting = { costs: costsOf(evidence), unseen: expectUnseen(evidence), random: effort.random };
    return costDraws(evidence, table, drawRates(evidence, [table.diagonal], effort)[0], setting).map(negated);
  }
  const [{ draws }] = drawRates(evidence, [table.accuracy], effort);
  return task === 'least-accurate' ? draws : draws.map(negated);
}

function rankSlices(evidence: Evidence, question: Ranking): Finding {
  const { task, by, top } = question;
  const table = tableBy(evidence, by);
  const slices = filledSlices(table.slicing);
  const all = rankedDraws(evidence, table, task);
  const draws = slices.map((slice) => all[slice]);
  const order = standings(draws, top)
    .map(({ ranks, pAmongLowest }, index) => ({
      index,
      probability: pAmongLowest,
      rankSum: ranks.reduce((sum, rank) => sum + rank),
    }))
    .sort((a, b) => b.probability - a.probability || a.rankSum - b.rankSum);
  const trust = table.learned ? chanceOfNoBlindSpot(evidence, goalOf(evidence.pool, question)) : 1;
  const chosen = new Set(order.slice(0, top).map(({ index }) => index));
  const isSpent = spentTest(evidence, table.slicing);
  const spent = [...slices.keys()].filter((index) => isSpent(slices[index]));
  const tied = tiedAtCut(draws, chosen, spent);
  // No label can break such a tie, so it does not keep the question open.
  const contested = draws.map((values, index) =>
    tied.includes(index) && !chosen.has(index) ? values.map(() => Infinity) : values,
  );
  // The check for blind spots vouches for the slices outside the answer. The published posteriors have none.
  const atStake = table.learned ? slices.filter((_, index) => chosen.has(index)) : slices;
  return {
    leaders: order.slice(0, top + RUNNERS_UP).map(({ index, probability }) => ({
      name: table.slicing.names[slices[index]],
      probability: trust * probability,
    })),
    certainty: trust * chanceLowest(draws, chosen),
    unexamined: unexaminedAmong(evidence, table.slicing, atStake),
    tied: tied.map((index) => table.slicing.names[slices[index]]),
    settled: trust * chanceLowest(contested, chosen) >= evidence.analysis.level,
  };
}

/** A column of the confusion matrix counts by the wider of its diagonal and its likeliest mistake. */
function marginOf(evidence: Evidence, question: ClassQuestion): number {
  const table = tableBy(evidence, attributeOf(question));
  const { rows } = table.slicing;
  const ofConfusion = question.task === 'estimate-confusion';
  const effort = effortFor(evidence, ANSWER_BUDGET);
  const [rates] = drawRates(evidence, [ofConfusion ? table.diagonal : table.accuracy], effort);
  const intervals: Estimate[][] = ofConfusion
    ? confusionColumns(evidence, table, rates, expectUnseen(evidence), 1)
    : Array.from(rows, (_, slice) => [estimateRate(rates, slice, evidence.analysis.level)]);
  const widths = intervals.map((estimates) =>
    Math.max(0, ...estimates.map(({ lower, upper }) => upper - lower)),
  );
  const total = rows.reduce((sum, count) => sum + count);
  return widths.reduce((sum, width, slice) => sum + (rows[slice] * width) / 2, 0) / total;
}
