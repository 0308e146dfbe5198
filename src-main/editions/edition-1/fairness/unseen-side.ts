import { otherSide, type Side } from '../figures';
import { fisherExact } from '../../../stats/fisher-exact';
import type { LabelCount } from '../../../engines/cases';
import type { FairnessPool } from './pool';
import { SIDES, tallyPool } from './tallies';

/** Strict, because a false alarm takes a whole side out of the queue. */
const CHANCE = 0.001;

/** Overrides leave a few outcomes on the refused side, so "none" means under both of these. */
const STRAY_SHARE_OF_LABELS = 0.02;
const STRAY_RATE_RATIO = 0.05;

/** The prediction under which outcomes cannot be seen, whether the auditor declared it or the labels show it. */
export function unseenSide(pool: FairnessPool, labels: readonly LabelCount[]): Side | null {
  if (pool.unobservable) return pool.unobservable;
  const all = tallyPool(pool, labels);
  // Chosen labels favour a side by design. They can show that a side is observable, but never that it is not.
  const unchosen = tallyPool(
    pool,
    labels.filter(({ origin }) => origin !== 'chosen'),
  );
  const isUnseen = (side: Side): boolean => {
    const [here, there] = [all[side], all[otherSide(side)]];
    return (
      here.labelled < STRAY_SHARE_OF_LABELS * (here.labelled + there.labelled) &&
      here.labelled * there.rows < STRAY_RATE_RATIO * unchosen[otherSide(side)].labelled * here.rows &&
      fisherExact(here.labelled, here.rows, unchosen[otherSide(side)].labelled, there.rows) < CHANCE
    );
  };
  return SIDES.find(isUnseen) ?? null;
}
