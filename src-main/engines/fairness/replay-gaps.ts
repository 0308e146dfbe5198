import type { Estimate } from '../../../shared/estimates';
import { fractionOf, type Figure } from '../../../shared/figures';
import { mean, summarise } from '../../stats/summaries';
import type { LabelCount } from '../cases';
import { valueOf } from './fractions';
import type { FairnessCell, FairnessPool } from './pool';
import { figureDraws, gapDraws } from './posterior/figure-draws';
import type { Posterior } from './posterior/posterior';
import { countBy, labelledTable, tallyGroups } from './tallies';

/** One group's gap from its reference, with its value in the fully labelled file. */
export interface TrueGap {
  partition: number;
  group: number;
  figure: Figure;
  truth: number;
}

/** Leaves out the gaps that are undefined in the file. */
export function trueGaps(
  pool: FairnessPool,
  truth: readonly LabelCount[],
  figures: readonly Figure[],
): TrueGap[] {
  return pool.population.partitions.flatMap((split, partition) => {
    const tables = tallyGroups(pool, truth, split).map(labelledTable);
    return tables
      .flatMap((table, group) =>
        figures.map((figure) => {
          const fraction = fractionOf(figure, pool.favourable);
          const gap = valueOf(table, fraction) - valueOf(tables[split.reference], fraction);
          return { partition, group, figure, truth: gap };
        }),
      )
      .filter((gap) => gap.group !== split.reference && !Number.isNaN(gap.truth));
  });
}

/** Null if the gap is undefined in every draw. */
export function estimateGap(
  pool: FairnessPool,
  posterior: Posterior,
  { partition, group, figure }: TrueGap,
  level: number,
): Estimate | null {
  const drawsOf = (index: number): Float64Array =>
    figureDraws(posterior, partition, index, figure, pool.favourable);
  const draws = gapDraws(drawsOf(group), drawsOf(pool.population.partitions[partition].reference));
  return draws.length > 0 ? summarise(draws, level) : null;
}

const TENTHS = 10;
const BANDS = 2 * TENTHS;

/**
 * Each group's mean absolute distance between the fitted and the true calibration curve. The sum over two groups is
 * the published bound on the error of their accuracy gap. The true curve is read from the hidden outcomes, in each
 * tenth of the score on each side of the threshold; labelled rows add nothing, since they count as their labels.
 */
export function curveErrors(
  pool: FairnessPool,
  truth: readonly LabelCount[],
  labels: readonly LabelCount[],
  chanceInCell: NonNullable<Posterior['chanceInCell']>,
  partition: number,
): number[] {
  const { groups, groupOfProfile } = pool.population.partitions[partition];
  const bandOf = ({ profile, predicted, probability }: FairnessCell): number =>
    groupOfProfile[profile] * BANDS +
    predicted * TENTHS +
    Math.min(TENTHS - 1, Math.floor(probability * TENTHS));
  const all = countBy(pool, truth, groups.length * BANDS, bandOf);
  const seen = countBy(pool, labels, groups.length * BANDS, bandOf);
  const excess = all.map(({ events }, band) => seen[band].events - events);
  const hidden = pool.cells.map(({ rows }) => rows);
  for (const { cell, count } of labels) hidden[cell] -= count;
  hidden.forEach((rows, cell) => {
    if (rows > 0) excess[bandOf(pool.cells[cell])] += rows * mean(chanceInCell(cell, partition));
  });
  return groups.map((_, group) => {
    let distance = 0;
    let rows = 0;
    for (let band = group * BANDS; band < (group + 1) * BANDS; band++) {
      distance += Math.abs(excess[band]);
      rows += all[band].rows;
    }
    return distance / rows;
  });
}
