import type { Random } from '../../stats/random';
import { drawBounded } from '../bounded';
import {
  addCost,
  costSurprise,
  emptyCostTally,
  fixedCost,
  shiftCost,
  tallyMistakeCosts,
  type Costs,
} from '../costs';
import type { Evidence } from './evidence';
import { meanValue, type Stratum } from './mixes';
import type { Rates } from './rates';
import { mixWeights, type Table, type Unseen } from './table';

export interface CostSetting {
  costs: Costs;
  unseen: Unseen;
  random: Random;
}

/** By slice, then by predicted class. */
type Strata = Map<number, { right: Stratum; wrong: Stratum }>[];

function stratify({ pool, labels }: Evidence, { slicing }: Table, { costs, unseen }: CostSetting): Strata {
  const strata: Strata = slicing.names.map(() => new Map());
  const ofCell = pool.cells.map(({ predicted }, cell) => {
    const ofSlice = strata[slicing.partOfCell[cell]];
    const pair = ofSlice.get(predicted) ?? {
      right: { seen: emptyCostTally(), unseen: 0, prior: fixedCost(costs.of(predicted, predicted)) },
      wrong: { seen: emptyCostTally(), unseen: 0, prior: costs.mistake[predicted] },
    };
    ofSlice.set(predicted, pair);
    pair.right.unseen += unseen.right[cell];
    pair.wrong.unseen += unseen.wrong[cell];
    return pair;
  });
  for (const { cell, outcome, count } of labels) {
    const { predicted } = pool.cells[cell];
    addCost(
      ofCell[cell][outcome === predicted ? 'right' : 'wrong'].seen,
      costs.of(outcome, predicted),
      count,
    );
  }
  return strata;
}

/** By slice: accuracy x the mean cost of being right + (1 - accuracy) x the mean cost of a mistake, draw by draw. */
export function costDraws(
  evidence: Evidence,
  table: Table,
  diagonal: Rates,
  setting: CostSetting,
): Float64Array[] {
  const { costs, random } = setting;
  const published = table.ofClasses && !table.learned;
  const shift = published ? 0 : costSurprise(costs.mistake, tallyMistakeCosts(evidence, costs));
  return stratify(evidence, table, setting).map((ofSlice, slice) => {
    const pairs = [...ofSlice.values()];
    if (pairs.length === 0) return diagonal.draws[slice];
    const weights = mixWeights(evidence, table, slice);
    const right = meanValue(
      pairs.map((pair) => pair.right),
      weights,
    );
    const wrong = meanValue(
      pairs.map((pair) => ({ ...pair.wrong, prior: shiftCost(pair.wrong.prior, shift) })),
      weights,
    );
    return diagonal.draws[slice].map(
      (accuracy) => accuracy * drawBounded(random, right) + (1 - accuracy) * drawBounded(random, wrong),
    );
  });
}
