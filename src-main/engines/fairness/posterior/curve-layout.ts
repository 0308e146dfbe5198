import type { CurveLikelihood } from './curve-likelihood';
import { TERM_SLOTS, type CurveModel, type ScalePrior } from './curve-model';

/** One group's effect on one term. Only groups with labels are sampled; the rest follow their prior. */
export interface Deviation {
  effect: number;
  group: number;
  /** Where its profiles' coefficients of that term lie. */
  slots: number[];
  /** Roughly the precision with which the labels fix it. Any value gives the same posterior; a good one, sooner. */
  information: number;
}

export const TUNE = { identity: 0.5, exp: 0.03, contrast: 0 };

/** A dense metric costs the square of its size at every step. */
const MOST_COUPLED = 200;
const ALWAYS_COUPLED = 32;
const INFORMED = 0.3;

function typicalScale(prior: ScalePrior): number {
  return prior.family === 'half-normal' ? prior.sd : prior.median;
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
      deviation.information += informationAt[unit * TERM_SLOTS + term] * TUNE[terms[term].link];
      ofGroup.set(group, deviation);
    });
    const list = [...ofGroup.values()];
    const total = list.reduce((sum, { information }) => sum + information, 0);
    if (TUNE.contrast && total > 0) for (const d of list) d.information *= 1 - d.information / total;
    return list;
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
