import type { Random } from '../../stats/random';
import { drawBinomial, drawGamma } from '../../stats/variates';
import type { Progress } from '../../../../engines/cases';
import type { Partition } from '../../../../engines/population';
import type { CurveFit } from './curve-fit';
import type { Stratum } from './strata';

/** Where each quadrant lies within one draw of a table. */
export const QUADRANTS = { tp: 0, fp: 1, tn: 2, fn: 3 } as const;

export interface Completion {
  /** Null when every row is labelled. */
  fit: CurveFit | null;
  draws: number;
  /** Tosses a coin for each unlabelled row. Null counts the row as its probability, as the published methods do. */
  coin: Random | null;
}

/** Each group's confusion table in each draw: its labels, plus what the curve says of its other rows. */
export function completeTables(
  partitions: readonly Partition[],
  strata: readonly Stratum[],
  { fit, draws, coin }: Completion,
  onProgress?: Progress,
): Float64Array[][] {
  const tables = partitions.map(({ groups }) => groups.map(() => new Float64Array(4 * draws)));
  const own = new Float64Array(4 * draws);
  const events = new Float64Array(draws);
  strata.forEach((stratum, index) => {
    const { profile, predicted, rows, labelled, positives } = stratum;
    const unlabelled = rows - labelled;
    if (fit && unlabelled > 0) {
      fit.chances(stratum, events);
      if (coin)
        for (let draw = 0; draw < draws; draw++) events[draw] = drawBinomial(coin, unlabelled, events[draw]);
      else for (let draw = 0; draw < draws; draw++) events[draw] *= unlabelled;
    } else {
      events.fill(0);
    }
    const withEvent = predicted ? QUADRANTS.tp : QUADRANTS.fn;
    const without = predicted ? QUADRANTS.fp : QUADRANTS.tn;
    for (let draw = 0; draw < draws; draw++) {
      own[4 * draw + withEvent] += positives + events[draw];
      own[4 * draw + without] += rows - positives - events[draw];
    }
    if (strata[index + 1]?.profile === profile) return;
    partitions.forEach(({ groupOfProfile }, partition) => {
      const table = tables[partition][groupOfProfile[profile]];
      for (let at = 0; at < own.length; at++) table[at] += own[at];
    });
    own.fill(0);
    onProgress?.((index + 1) / strata.length);
  });
  return tables;
}

/** From these rows to the process behind them: Dirichlet(counts + 1/2), left unnormalised since only proportions matter. */
export function widenToProcess(table: Float64Array, random: Random): void {
  for (let at = 0; at < table.length; at++) table[at] = drawGamma(random, table[at] + 0.5);
}
