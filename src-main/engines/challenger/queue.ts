import type { Sample } from '../input';
import type { BinaryPool } from '../pool';
import type { Selector } from '../selection/selector';
import { unseenSide } from '../tallies';
import { isDisputed, splitByDispute } from './cells';

/**
 * Only disputed cases bear on which model is right more often. With `times` their share of the labels, that interval is
 * narrower than a random sample's by the square root of `times`. The rest are kept for the audited model's own gaps.
 */
const DISPUTED = { times: 4, most: 0.65 };

/** Shares the labels between the cases where the models agree, which serve the planned gaps, and a uniform draw of the others. */
export function favouringDisputes(
  sample: Sample<BinaryPool>,
  available: Int32Array,
  selectorOf: (sample: Sample<BinaryPool>, available: Int32Array, isUniform: boolean) => Selector,
): Selector {
  const { pool, labels } = sample;
  if (!pool.challenger || unseenSide(pool, labels)) return selectorOf(sample, available, false);
  const kinds = splitByDispute(sample).map(({ places, ...own }, kind) => ({
    places,
    rows: own.pool.cells.reduce((sum, { rows }) => sum + rows, 0),
    committed: own.labels.reduce((sum, { count }) => sum + count, 0),
    selector: selectorOf(
      own,
      Int32Array.from(places, (cell) => available[cell]),
      kind === 1,
    ),
  }));
  const [agreed, disputed] = kinds;
  const natural = disputed.rows / (agreed.rows + disputed.rows);
  const share = Math.max(natural, Math.min(DISPUTED.most, DISPUTED.times * natural));
  return {
    choose(random) {
      const isShort = disputed.committed < share * (agreed.committed + disputed.committed + 1) - 0.5;
      for (const kind of isShort ? [disputed, agreed] : kinds) {
        const choice = kind.selector.choose(random);
        if (!choice) continue;
        kind.committed++;
        return { cell: kind.places[choice.cell], origin: 'chosen' };
      }
      return null;
    },
    observe(cell, outcome) {
      const { places, selector } = kinds[Number(isDisputed(pool, cell))];
      selector.observe(places.indexOf(cell), outcome);
    },
  };
}
