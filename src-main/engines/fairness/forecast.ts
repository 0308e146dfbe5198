import { EvenhandError } from '../../../shared/errors';
import type { Forecast, ForecastRequest } from '../../../shared/forecast';
import type { Analysis } from '../../../shared/settings';
import { mean, summarise, variance } from '../../stats/summaries';
import type { Progress } from '../cases';
import { rehearseQueue } from './forecast/allocation';
import { normalWidth, traceOutlook, verdictCuts, type Outlook } from './forecast/curve';
import { remainingShare, type ArmDraws } from './forecast/learning';
import { needsOutcomes, outcomeFraction, sumOf, valueOf, type OutcomeFigure } from './fractions';
import type { FairnessInput } from './input';
import type { FairnessPool } from './pool';
import { drawPosterior } from './posterior/draw-posterior';
import { figureDraws } from './posterior/figure-draws';
import type { Posterior } from './posterior/posterior';
import { judgeGap, readGap } from './results/comparisons';
import { evidenceFrom, readFigure, type Evidence } from './results/evidence';
import { SIDES, tableAtRates, type Tally } from './tallies';

/** The group and its reference. */
interface Pair {
  partition: number;
  groups: [number, number];
}

/** Two sides each of the group and the reference, then everybody else. */
const ELSEWHERE = 4;

/** "How many more labels?" for one gap, if the queue chooses them and `robust` estimates it. */
export function forecastLabels(
  input: FairnessInput,
  request: ForecastRequest,
  onProgress?: Progress,
): Forecast {
  const { pool, labels, analysis } = input;
  const { figure, goal } = request;
  const pair = findPair(pool, request);
  // Labels teach only about this file's rows. The process adds a variance of its own that no label removes.
  const ofFile: Analysis = { ...analysis, method: 'robust', scope: 'file' };
  const posterior = needsOutcomes(figure) ? drawPosterior(pool, labels, ofFile, 'quick', onProgress) : null;
  const evidence = evidenceFrom(input, 'quick', posterior);

  const { groupOfProfile } = pool.population.partitions[pair.partition];
  const { available, split } = rehearseQueue(evidence, ELSEWHERE + 1, ({ profile, predicted }) => {
    const place = pair.groups.indexOf(groupOfProfile[profile]);
    return place < 0 ? ELSEWHERE : 2 * place + predicted;
  });
  const [group, reference] = pair.groups.map((index) => readFigure(evidence, pair.partition, index, figure));
  const gaps = readGap(group, reference, analysis.level);
  if (!(gaps instanceof Float64Array)) {
    return { goal, curve: [], labelsNeeded: null, available, obstacle: gaps.reason };
  }
  const outlook =
    posterior && needsOutcomes(figure)
      ? learningOutlook(evidence, posterior, pair, figure, split)
      : fixedOutlook(gaps, analysis);
  return { goal, ...traceOutlook(outlook, goal, available), available };
}

function findPair({ population }: FairnessPool, request: ForecastRequest): Pair {
  const partition = population.partitions.findIndex(({ name }) => name === request.attribute);
  const group = partition < 0 ? -1 : population.partitions[partition].groups.indexOf(request.group);
  if (group < 0) {
    const message = `This audit has no group "${request.group}" under "${request.attribute}". Choose one of the groups in the results.`;
    throw new EvenhandError('bad-request', message, { setting: 'group' });
  }
  const { reference } = population.partitions[partition];
  if (group === reference) {
    const message = `"${request.group}" is the reference group, so it has no gap. Choose another group.`;
    throw new EvenhandError('bad-request', message, { setting: 'group' });
  }
  return { partition, groups: [group, reference] };
}

function fixedOutlook(gaps: Float64Array, analysis: Analysis): Outlook {
  const { lower, upper, verdict } = judgeGap(gaps, analysis);
  return () => ({ width: upper - lower, pVerdict: verdict === 'inconclusive' ? 0 : 1 });
}

function learningOutlook(
  { pool, analysis, tallies, labels }: Evidence,
  posterior: Posterior,
  { partition, groups }: Pair,
  figure: OutcomeFigure,
  split: (labels: number) => number[],
): Outlook {
  const drawsOf = (group: number, wanted: OutcomeFigure): Float64Array =>
    figureDraws(posterior, partition, group, wanted, pool.favourable);
  const base = drawsOf(groups[1], figure);
  const allGaps = drawsOf(groups[0], figure).map((value, draw) => value - base[draw]);
  const defined = (draws: Float64Array): Float64Array =>
    draws.filter((_, draw) => !Number.isNaN(allGaps[draw]));
  const gaps = defined(allGaps);
  const arms = groups.flatMap((group) =>
    SIDES.map((side): ArmDraws => {
      const count = tallies[partition][group][side];
      const rates = side === 'positive' ? drawsOf(group, 'ppv') : drawsOf(group, 'npv').map((npv) => 1 - npv);
      return { ...count, rates: count.rows > 0 ? defined(rates) : new Float64Array(gaps.length) };
    }),
  );
  const remaining = remainingShare(gaps, arms);
  const floor =
    analysis.scope === 'file'
      ? 0
      : processVariance(tallies[partition][groups[0]], arms.slice(0, 2), figure) +
        processVariance(tallies[partition][groups[1]], arms.slice(2), figure);

  const now = summarise(gaps, analysis.level);
  // A posterior with heavy tails has a narrower interval than its variance suggests, until labels make it normal.
  const intervalVariance = ((now.upper - now.lower) / normalWidth(1, analysis.level)) ** 2;
  const drawVariance = variance(gaps);
  return (further) => {
    const share = remaining(split(further));
    const deviation = Math.sqrt(floor + share * (share * intervalVariance + (1 - share) * drawVariance));
    const { within, gap } = verdictCuts(deviation, analysis);
    // The future posterior's mean varies by as much as its variance falls.
    const distances = gaps.map((draw) => Math.abs(now.mean + Math.sqrt(1 - share) * (draw - now.mean)));
    const settled = distances.filter((distance) => distance <= within || distance > gap).length;
    const hasLabels = further > 0 || labels.length > 0;
    return { width: normalWidth(deviation, analysis.level), pVerdict: hasLabels ? settled / gaps.length : 0 };
  };
}

/** Of one group's figure under Dirichlet(counts + 1/2), at the expected completed table. */
function processVariance(
  tally: Tally,
  [negative, positive]: readonly ArmDraws[],
  figure: OutcomeFigure,
): number {
  const { tp, fp, tn, fn } = tableAtRates(tally, {
    negative: mean(negative.rates),
    positive: mean(positive.rates),
  });
  const shapes = { tp: tp + 0.5, fp: fp + 0.5, tn: tn + 0.5, fn: fn + 0.5 };
  const fraction = outcomeFraction(figure);
  const rate = valueOf(shapes, fraction);
  return (rate * (1 - rate)) / (sumOf(shapes, fraction.denominator) + 1);
}
