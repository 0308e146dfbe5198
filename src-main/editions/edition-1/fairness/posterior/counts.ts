import { FIGURES, fractionOf, type ConfusionTable, type Figure } from '../../figures';
import type { Analysis } from '../../../../../shared/settings';
import { Random } from '../../stats/random';
import { drawBeta } from '../../stats/variates';
import type { LabelCount } from '../../../../engines/cases';
import type { FairnessPool } from '../pool';
import { STREAMS } from './curve-fit';
import type { Posterior } from './posterior';

const COMPLEMENTS: Partial<Record<Figure, Figure>> = { fnr: 'tpr', tnr: 'fpr' };

/** The labels-only estimator: an independent Beta(1, 1) prior on each figure of each group. */
export function countsPosterior(
  pool: FairnessPool,
  labels: readonly LabelCount[],
  { seed, scope }: Analysis,
  draws: number,
): Posterior {
  const { cells, favourable, population } = pool;
  const tallies = population.partitions.map(({ groups, groupOfProfile }) => {
    const tally = groups.map(() => ({ tp: 0, fp: 0, tn: 0, fn: 0, rows: 0, favoured: 0 }));
    for (const { profile, predicted, rows } of cells) {
      tally[groupOfProfile[profile]].rows += rows;
      if ((predicted === 1) === (favourable === 'positive')) tally[groupOfProfile[profile]].favoured += rows;
    }
    for (const { cell, outcome, count } of labels) {
      const { profile, predicted } = cells[cell];
      tally[groupOfProfile[profile]][predicted ? (outcome ? 'tp' : 'fp') : outcome ? 'fn' : 'tn'] += count;
    }
    return tally;
  });

  function rateOf(partition: number, group: number, figure: Figure): Float64Array {
    const complement = COMPLEMENTS[figure];
    if (complement) return rateOf(partition, group, complement).map((rate) => 1 - rate);
    const tally = tallies[partition][group];
    const rates = new Float64Array(draws);
    const sum = (quadrants: readonly (keyof ConfusionTable)[]): number =>
      quadrants.reduce((total, quadrant) => total + tally[quadrant], 0);
    const { numerator, denominator } = fractionOf(figure, favourable);
    // Predictions are known for every row, labelled or not.
    const [hits, trials] =
      figure === 'favourableRate' ? [tally.favoured, tally.rows] : [sum(numerator), sum(denominator)];
    if (figure === 'favourableRate' && scope === 'file') return rates.fill(hits / trials);
    const random = new Random(seed, STREAMS.counts, partition, group, FIGURES.indexOf(figure));
    for (let draw = 0; draw < draws; draw++) rates[draw] = drawBeta(random, 1 + hits, 1 + trials - hits);
    return rates;
  }

  return { draws, tables: [], rateOf, chanceInCell: null, diagnostics: null };
}
