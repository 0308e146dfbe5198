import { log, logistic, square } from '../../stats/elementary';
import { standardise, type Normal, type Standardised, type Stratum } from '../../stats/stratified';
import { SMALL_GROUP } from '../figures/examiner';
import type { Measure } from './columns';
import type { Design } from './design';
import { tallyMoments } from './moments';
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

/** By row of the file: the measure, less what the fit expects of a like member of the reference. */
function residualsOf(design: Design, { coefficients }: Regression): Measure {
  const { measure, values, sorted } = design;
  const held = coefficients.slice().fill(0, design.firstGroup);
  const [residuals, predictors] = [new Float64Array(measure.values.length), runColumn()];
  for (const run of design.runs()) {
    design.multiply(run, held, predictors);
    for (let at = 0, row = run.from; at < run.count; at++, row++)
      residuals[sorted.order[row]] =
        values[row] - (measure.kind === 'rate' ? logistic(predictors[at]) : predictors[at]);
  }
  return { kind: measure.kind, values: residuals };
}

/**
 * By group: its adjusted gap at each level of each control. The reference's residuals at that level are taken off, so
 * that a fit which is poor there for everybody is no gap.
 */
export function partsByLevel(design: Design, fit: Regression): Part[][] {
  const members = { ...design.members, analysed: design.complete };
  const { measure } = design;
  const residuals = residualsOf(design, fit);
  const parts = Array.from({ length: members.groups }, (): Part[] => []);
  for (const term of design.terms) {
    const { levels, levelOfRow } = term.asFactor();
    const unexplained = tallyMoments(members, residuals, levels.length + 1, levelOfRow);
    const decided = measure.kind === 'rate' && tallyMoments(members, measure, levels.length + 1, levelOfRow);
    const partOf = (level: number, group: number): Omit<Part, 'name'> | null => {
      const [left, rates] = [unexplained, decided].map(
        (tally) =>
          tally && compareAlone([tally(level, group), tally(level, members.reference)], measure.kind),
      );
      if (!left) return null;
      if (!rates) return { gap: left.gap, logRatio: null };
      const reference = { centre: rates.own.centre - left.gap.centre, error: left.reference.error };
      return { gap: left.gap, logRatio: unfavourableLogRatio({ own: rates.own, reference }) };
    };
    parts.forEach((own, group) =>
      levels.forEach((level, at) => {
        const part = group !== members.reference && partOf(at + 1, group);
        if (part) own.push({ name: `${term.column}: ${level}`, ...part });
      }),
    );
  }
  return parts;
}
