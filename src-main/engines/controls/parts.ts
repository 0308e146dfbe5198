import { log, logistic, square } from '../../stats/elementary';
import { standardise, type Normal, type Standardised, type Stratum } from '../../stats/stratified';
import { SMALL_GROUP } from '../figures/examiner';
import type { Measure } from './columns';
import type { Design, Run } from './design';
import { MomentSums } from './moments';
import type { Regression } from './regression';
import { runColumn } from './runs';
import type { Part } from './summary';

// Gaps of opposite sign can cancel in an average, so the people behind one are also compared part by part.

/** A rate this near to 1 is a rounded sum of shares, with nobody in it who had the unfavourable decision. */
export const EVERYBODY = 1 - 1e-12;

export function unfavourableLogRatio({
  own,
  reference,
}: Pick<Standardised, 'own' | 'reference'>): Normal | null {
  if (Math.max(own.centre, reference.centre) > EVERYBODY) return null;
  const [ours, theirs] = [1 - own.centre, 1 - reference.centre];
  return {
    centre: log(ours / theirs),
    error: Math.sqrt(square(own.error / ours) + square(reference.error / theirs)),
  };
}

/** Null unless both sides are large enough to be judged alone. */
export function compareAlone(pair: Stratum, kind: Measure['kind']): Standardised | null {
  return pair.every(({ effective }) => effective >= SMALL_GROUP) ? standardise([pair], kind) : null;
}

/** For each term, by level and then group: the measure, and what is left of it beside like members of the reference. */
function tallyLevels(
  design: Design,
  { coefficients }: Regression,
): Record<'measured' | 'left', MomentSums>[] {
  const { terms, values, masses, frequencies } = design;
  const { groups } = design.members;
  const isRate = design.measure.kind === 'rate';
  const held = coefficients.slice().fill(0, design.firstGroup);
  const tallies = terms.map(({ levels }) => ({
    measured: new MomentSums(levels.length * groups),
    left: new MomentSums(levels.length * groups),
  }));
  const [residuals, squares, places] = [runColumn(), runColumn(), runColumn()];
  const add = ({ from, count, group }: Run, { measured, left }: (typeof tallies)[number]): void => {
    for (let at = 0, row = from; at < count; at++, row++) {
      const set = (places[at] | 0) * groups + group;
      left.add(set, residuals[at], masses[row], squares[at]);
      if (isRate) measured.add(set, values[row], masses[row], squares[at]);
    }
  };
  for (const run of design.runs()) {
    design.multiply(run, held, residuals);
    for (let at = 0, row = run.from; at < run.count; at++, row++) {
      residuals[at] = values[row] - (isRate ? logistic(residuals[at]) : residuals[at]);
      squares[at] = masses[row] > 0 ? square(masses[row]) / frequencies[row] : 0;
    }
    terms.forEach((term, at) => {
      term.placeRows(run, places);
      add(run, tallies[at]);
    });
  }
  return tallies;
}

/**
 * By group: its adjusted gap at each level of each control. The reference's residuals at that level are taken off, so
 * that a fit which is poor there for everybody is no gap.
 */
export function partsByLevel(design: Design, fit: Regression): Part[][] {
  const { groups, reference } = design.members;
  const tallies = tallyLevels(design, fit);
  const partOf = (term: number, level: number, group: number): Omit<Part, 'name'> | null => {
    const [left, rates] = [tallies[term].left, tallies[term].measured].map((sums) =>
      compareAlone(
        [sums.of(level * groups + group), sums.of(level * groups + reference)],
        design.measure.kind,
      ),
    );
    if (!left) return null;
    if (!rates) return { gap: left.gap, logRatio: null };
    const asReference = { centre: rates.own.centre - left.gap.centre, error: left.reference.error };
    return { gap: left.gap, logRatio: unfavourableLogRatio({ own: rates.own, reference: asReference }) };
  };
  return Array.from({ length: groups }, (_, group) =>
    design.terms.flatMap(({ column, levels }, term) =>
      levels.flatMap((name, level) => {
        const part = group !== reference && partOf(term, level, group);
        return part ? { name: `${column}: ${name}`, ...part } : [];
      }),
    ),
  );
}
