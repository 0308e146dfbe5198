import { EvenhandError } from '../../../shared/errors';
import { FRACTIONS, needsOutcomes, rateOf, sumOf, type OutcomeFigure } from '../../../shared/figures';
import type { Forecast, ForecastRequest } from '../../../shared/forecast';
import type { Analysis } from '../../../shared/settings';
import { square } from '../../stats/elementary';
import { mean, summarise, variance, verdictOf } from '../../stats/summaries';
import type { Progress } from '../cases';
import { fitAudit } from '../estimators/estimators';
import { gapBetween, GroupRates, isAvailable, type BinaryFit } from '../figures/group-rates';
import type { Difference } from '../figures/quantities';
import { NO_LABELS } from '../figures/unavailable';
import type { BinaryInput } from '../input';
import { SIDES, type BinaryPool } from '../pool';
import { armsOf } from '../slices';
import { tableAtRates, tallyGroups, type Tally } from '../tallies';
import { rehearseQueue } from './allocation';
import { remainingShare, type ArmDraws } from './learning';
import { normalWidth, traceOutlook, verdictCuts, type Outlook } from './outlook';

/** The group and its reference. */
interface Pair {
  partition: number;
  groups: [number, number];
}

/** Two sides each of the group and the reference, then everybody else. */
const ELSEWHERE = 4;

/** "How many more labels?" for one gap, if the queue chooses them and `robust` estimates it. */
export function forecastLabels(
  input: BinaryInput,
  request: ForecastRequest,
  onProgress?: Progress,
): Forecast {
  const { pool, analysis } = input;
  const { figure, goal } = request;
  const pair = findPair(pool, request);
  const fit = fitAudit({ ...input, analysis: { ...analysis, method: 'robust' } }, 'quick', onProgress);

  const { groupOfProfile } = pool.population.partitions[pair.partition];
  const { available, split } = rehearseQueue(fit, ELSEWHERE + 1, ({ profile, predicted }) => {
    const place = pair.groups.indexOf(groupOfProfile[profile]);
    return place < 0 ? ELSEWHERE : 2 * place + predicted;
  });
  const rates = new GroupRates(fit, pair.partition);
  const [group, reference] = pair.groups.map((index) => rates.of(index)(figure));
  const gap = gapBetween(group, reference, analysis);
  const traced = (outlook: Outlook): Forecast => ({
    goal,
    ...traceOutlook(outlook, goal, available),
    available,
  });
  // Before the first label the prior stands in for the figures.
  if (fit.posterior && needsOutcomes(figure) && (isAvailable(gap) || gap.reason === NO_LABELS)) {
    return traced(learningOutlook(fit, pair, figure, split));
  }
  return isAvailable(gap)
    ? traced(fixedOutlook(gap, analysis))
    : { goal, curve: [], labelsNeeded: null, available, obstacle: gap.reason };
}

function findPair({ population }: BinaryPool, request: ForecastRequest): Pair {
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

function fixedOutlook(gap: Difference, { level }: Analysis): Outlook {
  const [{ lower, upper }, verdict] = [gap, verdictOf(gap, level)];
  return () => ({ width: upper - lower, pVerdict: verdict === 'inconclusive' ? 0 : 1 });
}

function learningOutlook(
  { pool, analysis, labels, posterior }: BinaryFit,
  { partition, groups }: Pair,
  figure: OutcomeFigure,
  split: (labels: number) => number[],
): Outlook {
  const tallies = tallyGroups(pool, labels, pool.population.partitions[partition]);
  // Labels teach only about this file's rows. The process adds a variance of its own that no label removes.
  const correct = posterior?.correct([armsOf(pool, partition)])[0] ?? [];
  const drawsOf = (group: number, wanted: OutcomeFigure): Float64Array =>
    correct[2 * group].map((tn, draw) => {
      const tp = correct[2 * group + 1][draw];
      const { negative, positive } = tallies[group];
      return rateOf({ tp, fp: positive.rows - tp, tn, fn: negative.rows - tn }, FRACTIONS[wanted]);
    });
  const base = drawsOf(groups[1], figure);
  const allGaps = drawsOf(groups[0], figure).map((value, draw) => value - base[draw]);
  const defined = (draws: Float64Array): Float64Array =>
    draws.filter((_, draw) => !Number.isNaN(allGaps[draw]));
  const gaps = defined(allGaps);
  const arms = groups.flatMap((group) =>
    SIDES.map((side): ArmDraws => {
      const count = tallies[group][side];
      const rates = side === 'positive' ? drawsOf(group, 'ppv') : drawsOf(group, 'npv').map((npv) => 1 - npv);
      return { ...count, rates: count.rows > 0 ? defined(rates) : new Float64Array(gaps.length) };
    }),
  );
  const remaining = remainingShare(gaps, arms);
  const floor =
    analysis.scope === 'file'
      ? 0
      : processVariance(tallies[groups[0]], arms.slice(0, 2), figure) +
        processVariance(tallies[groups[1]], arms.slice(2), figure);

  const now = summarise(gaps, analysis.level);
  // A posterior with heavy tails has a narrower interval than its variance suggests, until labels make it normal.
  const intervalVariance = square((now.upper - now.lower) / normalWidth(1, analysis.level));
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

/** Of one group's figure in the process, at the expected completed table. */
function processVariance(
  tally: Tally,
  [negative, positive]: readonly ArmDraws[],
  figure: OutcomeFigure,
): number {
  const table = tableAtRates(tally, { negative: mean(negative.rates), positive: mean(positive.rates) });
  const [hits, misses] = [FRACTIONS[figure].hits, FRACTIONS[figure].misses].map(
    (quadrants) => sumOf(table, quadrants) + 0.5,
  );
  return (hits * misses) / (square(hits + misses) * (hits + misses + 1));
}
