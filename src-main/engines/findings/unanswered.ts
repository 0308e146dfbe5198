import type { Regions } from '../../../shared/estimates';
import type { Figure } from '../../../shared/figures';
import type { LabelCount } from '../cases';
import { modelFree } from '../estimators/model-free';
import { gapBetween, GroupRates, isAvailable, type BinaryFit, type Reading } from '../figures/group-rates';
import { centreOf, once } from '../figures/quantities';
import { supports, type Guard } from './guard';

/** An outcome for the cases predicted negative, and one for those predicted positive. A figure's extremes lie at these. */
const FILLINGS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

/** The labels, had the cases that were not answered shown these outcomes. */
export function withUnanswered(fit: BinaryFit, outcomeOf: (cell: number) => number): LabelCount[] {
  const room = fit.counts.labelled.map((labelled, cell) => fit.pool.cells[cell].rows - labelled);
  const supposed = fit.unanswered.map((cell): LabelCount => {
    const { rows, sampled } = fit.pool.cells[cell];
    // Under sampling weights a case is taken to be among the heavier of its cell.
    const count = Math.min(room[cell], sampled ? sampled.squares / rows : 1);
    room[cell] -= count;
    return {
      cell,
      outcome: outcomeOf(cell),
      origin: 'chosen',
      count,
      ...(sampled && { sampled: { people: 1, squares: count * count } }),
    };
  });
  return [...fit.labels, ...supposed];
}

/** The model-free fits under each of `FILLINGS`. */
export function filledFits(fit: BinaryFit): BinaryFit[] {
  return FILLINGS.map((outcomes) =>
    modelFree(
      fit,
      withUnanswered(fit, (cell) => outcomes[fit.pool.cells[cell].predicted]),
    ),
  );
}

/**
 * Whether a verdict would stand whatever the cases that were asked for and not answered had shown. Whoever withholds
 * the awkward answers leaves the rest looking like a fair sample, so nothing else could tell.
 */
export function survivalTest(
  fit: BinaryFit,
  fits: () => BinaryFit[],
  partition: number,
  guard: Guard,
): (group: number, figure: Figure, verdict: Regions) => boolean {
  const { pool, unanswered, analysis } = fit;
  const { reference, groupOfProfile } = pool.population.partitions[partition];
  const affected = new Set(unanswered.map((cell) => groupOfProfile[pool.cells[cell].profile]));
  const filled = once(() => fits().map((each) => new GroupRates(each, partition)));
  const extremes = (group: number, figure: Figure): Reading[] => {
    const readings = filled().map((rates) => rates.of(group)(figure));
    const missing = readings.find((reading) => !isAvailable(reading));
    if (missing) return [missing, missing];
    const rising = readings.filter(isAvailable).sort((a, b) => centreOf(a) - centreOf(b));
    return [rising[0], rising[rising.length - 1]];
  };
  return (group, figure, verdict) => {
    if (!affected.has(group) && !affected.has(reference)) return true;
    const [[least, most], [leastBase, mostBase]] = [extremes(group, figure), extremes(reference, figure)];
    return [gapBetween(least, mostBase, analysis), gapBetween(most, leastBase, analysis)].every((gap) =>
      supports(gap, verdict, guard, analysis.tolerance),
    );
  };
}
