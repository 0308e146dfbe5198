import { fractionOf, type Figure, type Fraction, type Side } from '../../figures';
import type { Posterior } from './posterior';
import { QUADRANTS } from './tables';

/** One group's figure in each draw; NaN in a draw where its denominator is empty. */
export function figureDraws(
  posterior: Pick<Posterior, 'tables' | 'rateOf'>,
  partition: number,
  group: number,
  figure: Figure,
  favourable: Side,
): Float64Array {
  return (
    posterior.rateOf?.(partition, group, figure) ??
    fractionDraws(posterior.tables[partition][group], fractionOf(figure, favourable))
  );
}

function fractionDraws(table: Float64Array, { numerator, denominator }: Fraction): Float64Array {
  const sum = (quadrants: Fraction['numerator']): Float64Array => {
    const totals = new Float64Array(table.length / 4);
    for (const quadrant of quadrants) {
      const offset = QUADRANTS[quadrant];
      for (let draw = 0; draw < totals.length; draw++) totals[draw] += table[4 * draw + offset];
    }
    return totals;
  };
  const shares = sum(numerator);
  const wholes = sum(denominator);
  for (let draw = 0; draw < shares.length; draw++) shares[draw] /= wholes[draw];
  return shares;
}

/** A group's draws minus the reference's, leaving out any draw in which either is undefined. */
export function gapDraws(group: Float64Array, reference: Float64Array): Float64Array {
  const gaps = new Float64Array(group.length);
  let kept = 0;
  for (let draw = 0; draw < group.length; draw++) {
    gaps[kept] = group[draw] - reference[draw];
    if (!Number.isNaN(gaps[kept])) kept++;
  }
  return gaps.subarray(0, kept);
}
