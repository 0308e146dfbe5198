import type { Regions } from '../../../../shared/estimates';
import type { Figure } from '../../../../shared/figures';
import type { Gap, Results } from '../../../../shared/results';
import type { Alternative } from '../../../../shared/sensitivity';
import { judgeGap, likeliestRegion, readGap } from '../results/comparisons';
import { readFigure, type Evidence } from '../results/evidence';

/** The audit's own gap in one primary figure of one group. */
export interface Finding {
  partition: number;
  group: number;
  figure: Figure;
  own: Gap;
}

type Outcome = Omit<Alternative<never>, 'choice'>;

export function findingsOf({ attributes, primaryFigures }: Results): Finding[] {
  return attributes.flatMap(({ groups }, partition) =>
    groups.flatMap(({ gaps }, group) =>
      gaps ? primaryFigures.map((figure) => ({ partition, group, figure, own: gaps[figure] })) : [],
    ),
  );
}

export function ownChoice({ own }: Finding): Outcome {
  const gap = own.verdict === 'not-estimable' ? null : { mean: own.mean, lower: own.lower, upper: own.upper };
  return { gap, verdict: own.verdict, flips: false };
}

/** How many Monte Carlo standard errors a probability must lie from the level before a change of verdict is believed. */
const MARGIN = 2;

export function alternativeTo(
  { partition, group, figure, own }: Finding,
  evidence: Evidence,
  reference = evidence.pool.population.partitions[partition].reference,
): Outcome {
  const { analysis } = evidence;
  const draws = readGap(
    readFigure(evidence, partition, group, figure),
    readFigure(evidence, partition, reference, figure),
    analysis.level,
  );
  if (!(draws instanceof Float64Array)) {
    return { gap: null, verdict: 'not-estimable', flips: own.verdict !== 'not-estimable' };
  }
  const { mean, lower, upper, verdict, ...regions } = judgeGap(draws, analysis);
  const gap = { mean, lower, upper };
  if (own.verdict === 'not-estimable') return { gap, verdict, flips: true };

  const sameRegion = likeliest(own) === likeliest(regions);
  if (verdict === own.verdict) return { gap, verdict, flips: verdict === 'gap' && !sameRegion };
  const noise = Math.sqrt((analysis.level * (1 - analysis.level)) / draws.length);
  const isJitter = sameRegion && Math.abs(likeliestRegion(regions) - analysis.level) < MARGIN * noise;
  return isJitter ? { gap, verdict: own.verdict, flips: false } : { gap, verdict, flips: true };
}

function likeliest(regions: Regions): number {
  return [regions.pBelow, regions.pWithin, regions.pAbove].indexOf(likeliestRegion(regions));
}
