import { byFigure, fractionOf, type Figure } from '../../../shared/figures';
import { drawGamma } from '../../stats/variates';
import { addScaled, streamFor } from '../estimators/posterior';
import type { BinaryFit } from '../figures/group-rates';
import type { BinaryPool } from '../pool';
import { gather, sumByPart, type Grouping } from '../slices';

/** By the audited model's prediction, then the challenger's. */
const PAIRS = 4;

/** Draws of each figure, for the audited model and for the challenger. A draw is NaN where there is no denominator. */
export type PairedRates = Record<Figure, Float64Array>[];

/** Each group's cases by both predictions. With no partition, everybody is one group. */
export function pairsOf(pool: BinaryPool, rival: BinaryPool, partition: number | null): Grouping {
  const split = partition === null ? null : pool.population.partitions[partition];
  return gather(
    pool,
    { key: `pairs of ${split ? `groups of ${split.name}` : 'all'}`, partition },
    PAIRS * (split?.groups.length ?? 1),
    ({ profile, predicted }, cell) =>
      PAIRS * (split?.groupOfProfile[profile] ?? 0) + 2 * predicted + rival.cells[cell].predicted,
  );
}

/**
 * Both confusion tables of one group, from the same draw of its cases. For the process, each case gets the same weight in
 * both: the table by both predictions and the outcome is Dirichlet, with each model's usual prior spread over it.
 */
export function pairedRates(fit: BinaryFit, pairs: Grouping, group: number): PairedRates {
  const { pool, counts, analysis, rules, draws } = fit;
  const [known, completed] = [sumByPart(pairs, counts.correct), fit.posterior?.correct([pairs])[0]];
  // A disagreement that nobody in the file has may be impossible, as when only the threshold differs.
  const occurring = [0, 1, 2, 3].filter((pair) =>
    pairs.rows.some((rows, part) => part % PAIRS === pair && rows > 0),
  );
  const random = streamFor(completed ? analysis.seed : 0, pairs.key, group);
  const empty = (): Float64Array => new Float64Array(draws);
  const tables = [0, 1].map(() => ({ tp: empty(), fp: empty(), tn: empty(), fn: empty() }));
  for (const pair of occurring) {
    const part = PAIRS * group + pair;
    const [rows, worth, predictions] = [pairs.rows[part], pairs.worth[part], [pair >> 1, pair & 1]];
    const right = completed?.[part] ?? empty().fill(known[part]);
    const weigh = (count: number): number =>
      analysis.scope === 'file' ? count : drawGamma(random, count * worth + rules.priors.process / 2) / worth;
    const [rightly, wrongly] = [right.map(weigh), right.map((count) => weigh(rows - count))];
    const [events, others] = predictions[0] ? [rightly, wrongly] : [wrongly, rightly];
    tables.forEach(({ tp, fp, tn, fn }, model) => {
      const [ofEvents, ofOthers] = predictions[model] ? [tp, fp] : [fn, tn];
      addScaled(ofEvents, ofEvents, 1, events);
      addScaled(ofOthers, ofOthers, 1, others);
    });
  }
  return tables.map((table) =>
    byFigure((figure) => {
      const { hits, misses } = fractionOf(figure, pool.favourable);
      const [some, all] = [hits, [...hits, ...misses]].map((quadrants) => {
        const sums = empty();
        for (const quadrant of quadrants) addScaled(sums, sums, 1, table[quadrant]);
        return sums;
      });
      for (let draw = 0; draw < draws; draw++) some[draw] /= all[draw];
      return some;
    }),
  );
}
