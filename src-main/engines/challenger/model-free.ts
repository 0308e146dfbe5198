import type { Fit } from '../estimators/estimators';
import type { Posterior } from '../estimators/posterior';
import { countByCell } from '../input';
import { gather } from '../slices';
import { isDisputed, splitByDispute } from './cells';

/** The queue favours disputed cases, so their labels must not stand for the others. Each kind is filled in from its own. */
export function apartWhereDisputed<Own extends Pick<Fit, 'pool' | 'labels' | 'counts'>>(
  fit: Own,
  posteriorOf: (fit: Own) => Posterior,
): Posterior {
  if (fit.pool.kind !== 'binary' || !fit.pool.challenger) return posteriorOf(fit);
  const kinds = splitByDispute(fit).map((own) => ({
    ...own,
    posterior: posteriorOf({ ...fit, ...own, counts: countByCell(own) }),
  }));
  return {
    correct(groupings) {
      const [agreed, disputed] = kinds.map(({ pool, places, posterior }, kind) =>
        posterior.correct(
          groupings.map(({ key, partition, partOfCell, rows }) =>
            gather(
              pool,
              { key: `${key}, ${kind}`, partition },
              rows.length,
              (_, cell) => partOfCell[places[cell]],
            ),
          ),
        ),
      );
      return agreed.map((parts, index) =>
        parts.map((draws, part) => draws.map((right, draw) => right + disputed[index][part][draw])),
      );
    },
    meanAccuracy(cell) {
      const { places, posterior } = kinds[Number(isDisputed(fit.pool, cell))];
      return posterior.meanAccuracy(places.indexOf(cell));
    },
  };
}
