import { square } from '../../../stats/elementary';
import type { CurveLikelihood } from './likelihood';
import { isLocal, type CurveModel, type ScalePrior, type Term } from './model';

/** One group's effect. Only those that a label bears on are sampled; the rest follow their prior. */
export interface Deviation {
  effect: number;
  group: number;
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
  if (isLocal(prior)) return Math.sqrt(prior.spike * prior.slab);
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
  const deviations = effects.flatMap(({ loadings, groupOfProfile, exempt }, effect) => {
    const share = OWN_SHARE[terms[loadings.length - 1].link];
    const ofGroup = new Map<number, Deviation>();
    likelihood.profiles.forEach((profile, unit) => {
      const information = likelihood.information(unit, loadings);
      if (information === 0) return;
      const group = groupOfProfile[profile];
      const deviation = ofGroup.get(group) ?? { effect, group, information: 0 };
      deviation.information += information * share;
      ofGroup.set(group, deviation);
    });
    return asContrasts([...ofGroup.values()]).filter(({ group }) => group !== exempt);
  });
  const weight = ({ effect, information }: Deviation): number =>
    information * square(typicalScale(effects[effect].scale));
  deviations.sort((a, b) => weight(b) - weight(a));
  const informed = deviations.filter((deviation) => weight(deviation) > INFORMED).length;
  return {
    deviations,
    coupled: Math.min(deviations.length, Math.max(informed, ALWAYS_COUPLED), MOST_COUPLED),
  };
}
