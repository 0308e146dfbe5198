import {
  byFigure,
  FIGURES,
  fractionOf,
  rateOf,
  type ConfusionTable,
  type Figure,
} from '../../../shared/figures';
import { drawGamma } from '../../stats/variates';
import { streamFor } from '../estimators/posterior';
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
  const weigh = (count: number, worth: number): number =>
    analysis.scope === 'file' ? count : drawGamma(random, count * worth + rules.priors.process / 2) / worth;
  const fractions = FIGURES.map((figure) => fractionOf(figure, pool.favourable));
  const rates = [0, 1].map(() => FIGURES.map(() => new Float64Array(draws)));
  for (let draw = 0; draw < draws; draw++) {
    const tables = rates.map((): ConfusionTable => ({ tp: 0, fp: 0, tn: 0, fn: 0 }));
    for (const pair of occurring) {
      const part = PAIRS * group + pair;
      const right = completed?.[part][draw] ?? known[part];
      const predictions = [pair >> 1, pair & 1];
      const had = predictions[0] ? right : pairs.rows[part] - right;
      const [events, others] = [had, pairs.rows[part] - had].map((count) => weigh(count, pairs.worth[part]));
      tables.forEach((table, model) => {
        table[predictions[model] ? 'tp' : 'fn'] += events;
        table[predictions[model] ? 'fp' : 'tn'] += others;
      });
    }
    tables.forEach((table, model) =>
      fractions.forEach((fraction, figure) => (rates[model][figure][draw] = rateOf(table, fraction))),
    );
  }
  return rates.map((own) => byFigure((figure) => own[FIGURES.indexOf(figure)]));
}
