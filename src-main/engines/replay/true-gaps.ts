import { fractionOf, isRate, rateOf, type Figure, type PlannedFigure } from '../../../shared/figures';
import { mean } from '../../stats/summaries';
import type { LabelCount } from '../cases';
import { fitAudit, ofFile } from '../estimators/estimators';
import type { Posterior } from '../estimators/posterior';
import { isAvailable } from '../figures/group-rates';
import { gapReader } from '../figures/planned-gaps';
import type { BinaryInput } from '../input';
import type { BinaryPool, Cell } from '../pool';
import { countBy, labelledTable, tallyGroups } from '../tallies';

/** One group's gap from its reference, with its value in the fully labelled file. */
export interface TrueGap<Own extends PlannedFigure = Figure> {
  partition: number;
  group: number;
  figure: Own;
  truth: number;
}

/** Leaves out the gaps that are undefined in the file. */
export function trueGaps(
  pool: BinaryPool,
  truth: readonly LabelCount[],
  figures: readonly Figure[],
): TrueGap[] {
  return pool.population.partitions.flatMap((split, partition) => {
    const tables = tallyGroups(pool, truth, split).map(labelledTable);
    return tables
      .flatMap((table, group) =>
        figures.map((figure) => {
          const fraction = fractionOf(figure, pool.favourable);
          const gap = rateOf(table, fraction) - rateOf(tables[split.reference], fraction);
          return { partition, group, figure, truth: gap };
        }),
      )
      .filter((gap) => gap.group !== split.reference && !Number.isNaN(gap.truth));
  });
}

/** The same for any planned figure. A replay labels cells and not rows, so scores that share a band count as tied. */
export function replayedGaps(
  input: BinaryInput,
  figures: readonly PlannedFigure[],
): TrueGap<PlannedFigure>[] {
  const rates = trueGaps(input.pool, input.labels, figures.filter(isRate));
  if (figures.every(isRate)) return rates;
  const fit = ofFile(fitAudit(input, 'quick'));
  const others = input.pool.population.partitions.flatMap(({ groups, reference }, partition) =>
    [...groups.keys()]
      .filter((group) => group !== reference)
      .flatMap((group) =>
        figures.filter((figure) => !isRate(figure)).map((figure) => ({ partition, group, figure })),
      ),
  );
  const gapOf = gapReader(fit);
  return [
    ...rates,
    ...others.flatMap((place) => {
      const gap = gapOf(place);
      return isAvailable(gap) ? { ...place, truth: gap.mean } : [];
    }),
  ];
}

const TENTHS = 10;
const BANDS = 2 * TENTHS;

/**
 * Each group's mean absolute distance between the fitted and the true calibration curve. The sum over two groups is
 * the published bound on the error of their accuracy gap. The true curve is read from the hidden outcomes, in each
 * tenth of the score on each side of the threshold; labelled rows add nothing, since they count as their labels.
 */
export function curveErrors(
  pool: BinaryPool,
  truth: readonly LabelCount[],
  labels: readonly LabelCount[],
  chanceOfEvent: NonNullable<Posterior['chanceOfEvent']>,
  partition: number,
): number[] {
  const { groups, groupOfProfile } = pool.population.partitions[partition];
  const bandOf = ({ profile, predicted, probability }: Cell): number =>
    groupOfProfile[profile] * BANDS +
    predicted * TENTHS +
    Math.min(TENTHS - 1, Math.floor(probability * TENTHS));
  const all = countBy(pool, truth, groups.length * BANDS, bandOf);
  const seen = countBy(pool, labels, groups.length * BANDS, bandOf);
  const excess = all.map(({ events }, band) => seen[band].events - events);
  const hidden = pool.cells.map(({ rows }) => rows);
  for (const { cell, count } of labels) hidden[cell] -= count;
  hidden.forEach((rows, cell) => {
    if (rows > 0) excess[bandOf(pool.cells[cell])] += rows * mean(chanceOfEvent(cell, partition));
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
