import { remembering, type Posterior } from '../estimators/posterior';
import type { BinaryFit } from '../figures/group-rates';
import { countByCell } from '../input';
import type { BinaryPool } from '../pool';
import { gather } from '../slices';
import { isDisputed } from './cells';

/** The same posterior, read with the challenger's predictions, so that every figure of a model serves for both. */
export function rivalFit(fit: BinaryFit, challenger: NonNullable<BinaryPool['challenger']>): BinaryFit {
  const { pool, posterior, plan } = fit;
  const own = { ...pool, challenger: undefined, sameScore: challenger.sameScore };
  const rival = { ...challenger, unobservable: null, challenger: own };
  // Some whom the challenger would let through were refused, and their outcomes must not be invented.
  const labels = fit.unseen ? [] : fit.labels;
  return {
    ...fit,
    pool: rival,
    labels,
    leads: fit.leads?.challenger,
    counts: countByCell({ pool: rival, labels }),
    unseen: null,
    plan: { ...plan, primaryFigures: [] },
    posterior: posterior && remembering(turnedWhereDisputed(pool, posterior)),
  };
}

/** On a disputed case, the challenger is right exactly when the audited model is wrong. */
function turnedWhereDisputed(pool: BinaryPool, posterior: Posterior): Posterior {
  return {
    ...posterior,
    meanAccuracy: (cell) => Math.abs(Number(isDisputed(pool, cell)) - posterior.meanAccuracy(cell)),
    correct(groupings) {
      const split = groupings.map(({ key, partition, partOfCell, rows }) =>
        gather(pool, { key: `challenger's ${key}`, partition }, 2 * rows.length, (_, cell) =>
          partOfCell[cell] < 0 ? -1 : 2 * partOfCell[cell] + Number(isDisputed(pool, cell)),
        ),
      );
      return posterior.correct(split).map((parts, index) =>
        Array.from(groupings[index].rows, (_, part) => {
          const [disputed, lost] = [split[index].rows[2 * part + 1], parts[2 * part + 1]];
          return parts[2 * part].map((agreed, draw) => agreed + disputed - lost[draw]);
        }),
      );
    },
  };
}
