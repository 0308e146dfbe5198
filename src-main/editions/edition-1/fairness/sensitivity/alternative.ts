import type { Regions } from '../../../../../shared/estimates';
import type { Figure } from '../../figures';
import type { Gap } from '../../../../../shared/results';
import type { Alternative } from '../../../../../shared/sensitivity';
import type { Analysis } from '../../../../../shared/settings';
import { judgeGap, likeliestRegion, readGap } from '../results/comparisons';
import { readFigure, type Evidence, type Reading } from '../results/evidence';
import type { Results } from '../../types';

/** The audit's own gap in one primary figure of one group. */
export interface Finding {
  partition: number;
  group: number;
  figure: Figure;
  own: Gap;
}

/** How many Monte Carlo standard errors a probability must lie from the level before a change of verdict is believed. */
const MARGIN = 2;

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

/** Restates any finding under this evidence, against its own reference or another. Each figure is read only once. */
export function restater(evidence: Evidence): (finding: Finding, reference?: number) => Outcome {
  const { pool, analysis } = evidence;
  const readings = new Map<string, Reading>();
  const read = ({ partition, figure }: Finding, group: number): Reading => {
    const key = `${partition} ${group} ${figure}`;
    const reading = readings.get(key) ?? readFigure(evidence, partition, group, figure);
    readings.set(key, reading);
    return reading;
  };
  return (finding, reference = pool.population.partitions[finding.partition].reference) =>
    compare(finding.own, [read(finding, finding.group), read(finding, reference)], analysis);
}

function compare(own: Gap, pair: [Reading, Reading], analysis: Analysis): Outcome {
  const draws = readGap(...pair, analysis.level);
  if (!(draws instanceof Float64Array)) {
    return { gap: null, verdict: 'not-estimable', flips: own.verdict !== 'not-estimable' };
  }
  const { mean, lower, upper, verdict, ...regions } = judgeGap(draws, analysis, pair);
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
