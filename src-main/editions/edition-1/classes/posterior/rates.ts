import type { Estimate } from '../../../../../shared/estimates';
import type { Random } from '../../stats/random';
import { mean, summarise, variance } from '../../../../stats/summaries';
import { drawBeta, drawBinomial } from '../../stats/variates';
import type { Progress } from '../../../../engines/cases';
import { betaMoments, estimateBounded, reachingMean, type Bounded } from '../bounded';
import { completer } from '../learned/completion';
import { withLabels, type Shapes } from '../priors';
import { sumByPart, type Grouping, type SliceBins } from '../slices';
import type { Evidence } from './evidence';

export interface RateRequest {
  grouping: Grouping;
  prior: Shapes;
  /** Complete the file from the learned model, rather than reading the labels as a random sample. */
  learned: boolean;
}

/** The posterior of the share of each part's rows that are right. */
export interface Rates {
  /** By part. */
  draws: Float64Array[];
  /** Its closed form, where it has one. */
  exact: Shapes | null;
}

export interface Effort {
  random: Random;
  /** How many draws to take when each costs `variates` random numbers. */
  draws: (variates: number) => number;
  onProgress?: Progress;
}

const LEAST_DRAWS = 400;
const MOST_DRAWS = 8000;

/** The count depends on the pool and never on the clock, so that a seed always gives the same result. */
export function drawsWithin(budget: number): Effort['draws'] {
  return (variates) => Math.min(MOST_DRAWS, Math.max(LEAST_DRAWS, Math.floor(budget / variates)));
}

function emptyDraws({ rows }: Grouping, count: number): Float64Array[] {
  const all = new Float64Array(rows.length * count);
  return Array.from(rows, (_, part) => all.subarray(part * count, (part + 1) * count));
}

/** One result for each request. The learned ones share their completed files. */
export function drawRates(evidence: Evidence, requests: readonly RateRequest[], effort: Effort): Rates[] {
  const learned = requests.filter((request) => request.learned);
  const completed = learned.length > 0 ? completedRates(evidence, learned, effort) : [];
  return requests.map((request) =>
    request.learned ? completed[learned.indexOf(request)] : publishedRates(evidence, request, effort),
  );
}

function publishedRates(
  { tally, analysis }: Evidence,
  { grouping, prior }: RateRequest,
  effort: Effort,
): Rates {
  const { random } = effort;
  const shapes = withLabels(prior, grouping, tally);
  const labelled = sumByPart(grouping, tally.labelled);
  const correct = sumByPart(grouping, tally.correct);
  const ofProcess = analysis.scope === 'process';
  const draws = emptyDraws(grouping, effort.draws(grouping.rows.length));
  draws.forEach((values, part) => {
    const rows = grouping.rows[part];
    if (rows === 0) return;
    for (let draw = 0; draw < values.length; draw++) {
      const rate = drawBeta(random, shapes.right[part], shapes.wrong[part]);
      values[draw] = ofProcess
        ? rate
        : (correct[part] + drawBinomial(random, rows - labelled[part], rate)) / rows;
    }
  });
  return { draws, exact: ofProcess ? shapes : null };
}

function completedRates(evidence: Evidence, requests: readonly RateRequest[], effort: Effort): Rates[] {
  const { random } = effort;
  const ofProcess = evidence.analysis.scope === 'process';
  const count = effort.draws(evidence.pool.cells.length);
  const complete = completer(evidence, evidence.tally, random);
  const results = requests.map(({ grouping }) => emptyDraws(grouping, count));
  for (let draw = 0; draw < count; draw++) {
    const byCell = complete();
    requests.forEach(({ grouping, prior }, index) => {
      const correct = sumByPart(grouping, byCell);
      for (let part = 0; part < correct.length; part++) {
        const rows = grouping.rows[part];
        if (rows === 0) continue;
        results[index][part][draw] = ofProcess
          ? drawBeta(random, prior.right[part] + correct[part], prior.wrong[part] + rows - correct[part])
          : correct[part] / rows;
      }
    });
    if (draw % 50 === 0) effort.onProgress?.(draw / count);
  }
  return results.map((draws) => ({ draws, exact: null }));
}

export function rateMoments({ draws, exact }: Rates, part: number): Bounded {
  if (exact) return betaMoments(exact.right[part], exact.wrong[part]);
  return { mean: mean(draws[part]), variance: variance(draws[part]), low: 0, high: 1 };
}

export function estimateDraws(draws: Float64Array, level: number): Estimate {
  return reachingMean(summarise(draws, level));
}

export function estimateRate(rates: Rates, part: number, level: number): Estimate {
  return rates.exact
    ? estimateBounded(rateMoments(rates, part), level)
    : estimateDraws(rates.draws[part], level);
}

/** The sum over one slice's bins of share x |accuracy - confidence|, draw by draw. */
export function eceDraws(bins: SliceBins, { draws }: Rates, slice: number): Float64Array {
  const ece = new Float64Array(draws[0].length);
  let rows = 0;
  for (let part = bins.first[slice]; part < bins.first[slice + 1]; part++) {
    const [size, confidence, accuracy] = [bins.rows[part], bins.confidence[part], draws[part]];
    for (let draw = 0; draw < ece.length; draw++) ece[draw] += size * Math.abs(accuracy[draw] - confidence);
    rows += size;
  }
  for (let draw = 0; rows > 0 && draw < ece.length; draw++) ece[draw] /= rows;
  return ece;
}
