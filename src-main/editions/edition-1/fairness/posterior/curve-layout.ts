import type { CurveLikelihood } from './curve-likelihood';
import { TERM_SLOTS, type CurveModel, type ScalePrior, type Term } from './curve-model';

/** One group's effect on one term. Only groups with labels are sampled; the rest follow their prior. */
export interface Deviation {
  effect: number;
  group: number;
  /** Where its profiles' coefficients of that term lie. */
  slots: number[];
  /** Roughly the precision with which the labels fix it. Any value gives the same posterior; a good one, sooner. */
  information: number;
}

/** The terms share their information, and a slope's logarithm gets least: what is left for a term by itself. */
const OWN_SHARE: Record<Term['link'], number> = { identity: 0.7, exp: 0.1 };

/** A dense metric costs the square of its size at every step. */
const MOST_COUPLED = 200;
const ALWAYS_COUPLED = 4;
const INFORMED = 0.3;

function typicalScale(prior: ScalePrior): number {
  return prior.family === 'half-normal' ? prior.sd : prior.median;
}

/** The shared coefficient can move instead, so a group is fixed only as firmly as the other groups fix that. */
function asContrasts(deviations: readonly Deviation[]): Deviation[] {
  const total = deviations.reduce((sum, { information }) => sum + information, 0);
  return deviations.map((deviation) => ({
    ...deviation,
    information: total > 0 ? deviation.information * (1 - deviation.information / total) : 0,
  }));
}

/** The deviations, best informed first, and how many of them are worth a place in the dense metric. */
export function layOutDeviations(
  { terms, effects }: CurveModel,
  likelihood: CurveLikelihood,
): { deviations: Deviation[]; coupled: number } {
  const informationAt = likelihood.information();
  const deviations = effects.flatMap(({ term, groupOfProfile }, effect) => {
    const ofGroup = new Map<number, Deviation>();
    likelihood.profiles.forEach((profile, unit) => {
      const group = groupOfProfile[profile];
      const deviation = ofGroup.get(group) ?? { effect, group, slots: [], information: 0 };
      deviation.slots.push(unit * TERM_SLOTS + term);
      deviation.information += informationAt[unit * TERM_SLOTS + term] * OWN_SHARE[terms[term].link];
      ofGroup.set(group, deviation);
    });
    return asContrasts([...ofGroup.values()]);
  });
  const weight = ({ effect, information }: Deviation): number =>
    information * typicalScale(effects[effect].scale) ** 2;
  deviations.sort((a, b) => weight(b) - weight(a));
  const informed = deviations.filter((deviation) => weight(deviation) > INFORMED).length;
  return {
    deviations,
    coupled: Math.min(deviations.length, Math.max(informed, ALWAYS_COUPLED), MOST_COUPLED),
  };
}
