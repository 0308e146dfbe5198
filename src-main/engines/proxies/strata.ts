import { addSquare, CrossProducts } from '../../stats/cross-products';
import type { Measure, Members } from '../controls/columns';
import type { Tallied } from '../controls/moments';
import { worthOf } from '../weights';

type Tally = (stratum: number, group: number) => Tallied;

/** A linear reading that is worth fewer people than this is mostly noise, and the weighted one stays. */
const FEWEST_PEOPLE = 5;

/** Each stratum holds a square of numbers for its groups. */
const MOST_ENTRIES = 4_000_000;

/**
 * The linear reading of a proxy in each stratum. Beside a raw gap under a better reading, the weighted one would shrink
 * the gap, and the strata would seem to have explained it.
 */
export function linearInStrata(
  { groups, reference, groupOfRow, chances, frequency, weight }: Members,
  { kind, values }: Measure,
  strata: number,
  stratumOfRow: ArrayLike<number>,
  weighted: Tally,
): Tally {
  if (!chances || strata * groups * groups > MOST_ENTRIES) return weighted;
  const sums = Array.from({ length: strata }, () => ({
    products: new Float64Array(groups * groups),
    totals: new Float64Array(groups),
    mass: 0,
    squares: 0,
  }));
  for (let row = 0; row < values.length; row++) {
    if (groupOfRow[row] < 0 || Number.isNaN(values[row])) continue;
    const [sum, own, mass] = [
      sums[stratumOfRow[row]],
      chances(row),
      (frequency?.[row] ?? 1) * (weight?.[row] ?? 1),
    ];
    addSquare(sum.products, own, mass);
    for (let group = 0; group < groups; group++) sum.totals[group] += mass * own[group] * values[row];
    sum.mass += mass;
    sum.squares += mass * (weight?.[row] ?? 1);
  }
  const factors = sums.map(({ products }) => new CrossProducts(products, groups));
  return (stratum, group) => {
    const [tallied, factor, { totals, mass, squares }] = [
      weighted(stratum, group),
      factors[stratum],
      sums[stratum],
    ];
    if (factor.dropped.some((each) => factor.at(each, each) > 0)) return tallied;
    const inverse = factor.solve(totals.map((_, each) => Number(each === group)));
    // The two means are taken as independent, so the group's bears their covariance.
    const variance = inverse[group] - (group === reference ? 0 : 2 * Math.min(0, inverse[reference]));
    const effective = variance > 0 ? worthOf(mass, squares) / variance : 0;
    if (effective < FEWEST_PEOPLE) return tallied;
    const fitted = factor.solve(totals)[group];
    const mean = kind === 'rate' ? Math.min(1, Math.max(0, fitted)) : fitted;
    return { ...tallied, mean, effective, total: mean * tallied.people };
  };
}
