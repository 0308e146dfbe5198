import type { ThresholdResult } from '../../../shared/challenger';
import { UNKNOWN_GROUP } from '../../../shared/settings';
import { normalQuantile } from '../../stats/distributions';
import { mean, variance } from '../../stats/summaries';
import { accuracies } from '../figures/accuracy';
import { SMALL_GROUP } from '../figures/examiner';
import type { BinaryFit } from '../figures/group-rates';
import { estimateOf } from '../figures/quantities';
import { roundestBetween } from '../findings/alternatives';
import { obstacleTo, ScoreTables } from '../ranking/score-tables';
import { wholePool } from '../slices';
import { countBy } from '../tallies';
import { squaresOf } from '../weights';

/** Accuracy and disparity at every threshold that the score's bands allow, in rising order. Null where accuracy cannot be known. */
export function tradeOff(fit: BinaryFit): ThresholdResult[] | null {
  const { pool, analysis } = fit;
  const { score, bands } = pool;
  if (!score) return null;
  const tables = new ScoreTables(fit, null);
  if (
    obstacleTo(fit, tables.parts[0]) ||
    (!fit.posterior && tables.parts[0].some(({ rows, labelled }) => labelled < rows))
  )
    return null;
  const { draws, levels, events, others } = tables.completed(0);
  const rows = pool.cells.reduce((sum, cell) => sum + cell.rows, 0);
  const size = (rows * rows) / pool.cells.reduce((sum, cell) => sum + squaresOf(cell), 0);
  // With the threshold below every score, a score that runs the usual way predicts the event for everybody.
  const [rightAbove, rightBelow] = score.reversed ? [others, events] : [events, others];
  const right = new Float64Array(draws);
  rightAbove.forEach((count, at) => (right[Math.floor(at / levels)] += count));

  const everybody = { name: '', groups: [''], groupOfProfile: [] };
  const [all, ...attributes] = [
    everybody,
    ...pool.population.partitions.filter(({ parts }) => parts.length === 1),
  ].map((split) => favourableRates(fit, split));
  return bands.slice(1).map(({ low }, below) => {
    const level = tables.ordering.levelOfBand[below];
    for (let draw = 0, at = level; draw < draws; draw++, at += levels)
      right[draw] += rightBelow[at] - rightAbove[at];
    const accuracy = mean(right) / rows;
    const ofProcess = analysis.scope === 'process' ? (accuracy * (1 - accuracy)) / size : 0;
    const reach =
      normalQuantile((1 + analysis.level) / 2) * Math.sqrt(variance(right) / (rows * rows) + ofProcess);
    const isOwn = bands[below].high < score.threshold && score.threshold <= low;
    return {
      threshold: isOwn ? score.threshold : roundestBetween(bands[below].high, low),
      favourableRate: all[0].rates[below],
      // The audit's own accuracy has one value, wherever it is shown.
      accuracy:
        isOwn && !pool.recordedDecisions && !fit.unseen
          ? estimateOf(accuracies(fit, wholePool(pool))[0], analysis.level)
          : { mean: accuracy, lower: Math.max(0, accuracy - reach), upper: Math.min(1, accuracy + reach) },
      attributes: attributes.map((groups) => disparityAt(groups, below)),
    };
  });
}

interface GroupRates {
  name: string;
  rows: number;
  /** Of the favourable prediction, with the threshold just above each band. */
  rates: number[];
}

function favourableRates(
  { pool }: BinaryFit,
  { groups, groupOfProfile }: { groups: string[]; groupOfProfile: number[] },
): GroupRates[] {
  const width = pool.bands.length;
  const counts = countBy(
    pool,
    [],
    groups.length * width,
    ({ profile, band }) => (groupOfProfile.at(profile) ?? 0) * width + band,
  );
  const favoursLow = (pool.favourable === 'negative') !== pool.score?.reversed;
  return groups.map((name, group) => {
    let rows = 0;
    const below = counts.slice(group * width, (group + 1) * width).map((count) => (rows += count.rows));
    return { name, rows, rates: below.map((count) => (favoursLow ? count : rows - count) / rows) };
  });
}

/** A group too small to measure, or of people whose group is not known, would set the ratio by chance. */
function disparityAt(groups: readonly GroupRates[], band: number): ThresholdResult['attributes'][number] {
  const rising = groups
    .filter(({ name, rows }) => rows >= SMALL_GROUP && name !== UNKNOWN_GROUP)
    .sort((a, b) => a.rates[band] - b.rates[band]);
  const [lowest, highest] = [rising[0], rising[rising.length - 1]];
  if (rising.length < 2 || highest.rates[band] === 0) return null;
  return { lowest: lowest.name, highest: highest.name, ratio: lowest.rates[band] / highest.rates[band] };
}
