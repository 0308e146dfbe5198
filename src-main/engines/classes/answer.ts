import type { Answer, ComparisonResult } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import type { ClassQuestion, Comparison } from '../../../shared/settings';
import { Random } from '../../stats/random';
import { histogramOf, regionsOf, verdictOf } from '../../stats/summaries';
import { costsOf } from './costs';
import type { ClassInput } from './input';
import { confusionColumns } from './posterior/confusion';
import { weighEvidence, type Evidence } from './posterior/evidence';
import { costDraws } from './posterior/expected-cost';
import { chanceLowest, standings } from './posterior/ranks';
import {
  drawRates,
  drawsWithin,
  eceDraws,
  estimateDraws,
  estimateRate,
  type Effort,
} from './posterior/rates';
import { expectUnseen, tableBy, type Table } from './posterior/table';
import { attributeOf, comparedSlices, filledSlices, sliceForQuestion, sumByPart } from './slices';
import { chanceOfNoBlindSpot } from './strategies/blind-spots';
import { goalOf } from './strategies/goal';

type Ranking = Extract<ClassQuestion, { top: number }>;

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
  return {
    by,
    first,
    second,
    ...estimateDraws(difference, level),
    ...regions,
    verdict: verdictOf(regions, level),
    posterior: histogramOf(difference),
  };
}

/** An answer is also settled when no label that could change it is left. */
export function answerQuestion(input: ClassInput, question: ClassQuestion): Answer {
  const { level, tolerance } = input.analysis;
  const slicing = sliceForQuestion(input.pool, question);
  const evidence = weighEvidence(input);
  const labelled = sumByPart(slicing, evidence.tally.labelled);
  const isSpent = (slice: number): boolean => labelled[slice] >= slicing.rows[slice];
  const blank = { question, leaders: [], comparison: null, certainty: null, margin: null };

  if ('top' in question) {
    const ranked = rankSlices({ ...evidence, analysis: { ...input.analysis, scope: 'file' } }, question);
    return { ...blank, ...ranked, settled: ranked.certainty >= level };
  }
  if (question.task === 'compare') {
    const comparison = compareSlices(input, question);
    const certainty = Math.max(comparison.pBelow, comparison.pWithin, comparison.pAbove);
    const settled = certainty >= level || comparedSlices(slicing, question).every(isSpent);
    return { ...blank, comparison, certainty, settled };
  }
  const margin = marginOf(evidence, question);
  return { ...blank, margin, settled: margin <= tolerance || filledSlices(slicing).every(isSpent) };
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

function rankSlices(evidence: Evidence, question: Ranking): Pick<Answer, 'leaders'> & { certainty: number } {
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
  return {
    leaders: order.slice(0, top + RUNNERS_UP).map(({ index, probability }) => ({
      name: table.slicing.names[slices[index]],
      probability: trust * probability,
    })),
    certainty: trust * chanceLowest(draws, new Set(order.slice(0, top).map(({ index }) => index))),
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
