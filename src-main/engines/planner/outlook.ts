import { VERDICT_CHANCE, type Forecast, type Goal } from '../../../shared/forecast';
import type { Analysis } from '../../../shared/settings';
import { normalCdf, normalQuantile } from '../../stats/distributions';
import { power, square } from '../../stats/elementary';

/** The expected state of one gap after some number of further labels: its width, and the chance of a firm verdict. */
export type Outlook = (labels: number) => { width: number; pVerdict: number };

const CURVE_STEPS = 24;
const SHORTEST_CURVE = 200;

/** How far past the answer the curve runs, as a multiple of it. */
const OVERSHOOT = 3;

/** The labels that reach the goal, searching up to `limit`, and a curve on which that answer can be seen. */
export function traceOutlook(
  outlook: Outlook,
  goal: Goal,
  limit: number,
): Pick<Forecast, 'curve' | 'labelsNeeded'> {
  const labelsNeeded = fewestLabels((labels) => {
    const { width, pVerdict } = outlook(labels);
    return goal.kind === 'width' ? width <= goal.width : pVerdict >= VERDICT_CHANCE;
  }, limit);
  const end =
    labelsNeeded === null ? limit : Math.min(limit, Math.max(SHORTEST_CURVE, OVERSHOOT * labelsNeeded));
  // Squares put more points early, where the width falls fastest.
  const steps = Array.from({ length: CURVE_STEPS + 1 }, (_, step) =>
    Math.min(end, roundUp(end * square(step / CURVE_STEPS))),
  );
  const points = [...new Set([...steps, labelsNeeded ?? 0])].sort((a, b) => a - b);
  return { curve: points.map((labels) => ({ labels, ...outlook(labels) })), labelsNeeded };
}

function fewestLabels(reaches: (labels: number) => boolean, limit: number): number | null {
  if (reaches(0)) return 0;
  let [short, enough] = [0, Math.min(1, limit)];
  while (!reaches(enough)) {
    if (enough === limit) return null;
    [short, enough] = [enough, Math.min(limit, 2 * enough)];
  }
  while (enough - short > 1) {
    const middle = Math.floor((short + enough) / 2);
    if (reaches(middle)) enough = middle;
    else short = middle;
  }
  return Math.min(limit, roundUp(enough));
}

/** To two significant digits, which is all that a forecast can support. */
function roundUp(labels: number): number {
  const unit = power(10, Math.max(0, String(Math.floor(labels)).length - 2));
  return Math.ceil(labels / unit) * unit;
}

type Rule = Pick<Analysis, 'tolerance' | 'level'>;

/** A normal posterior reaches the level for `within` when its mean is no further than `within` from 0, and for a gap beyond `gap`. */
export function verdictCuts(deviation: number, { tolerance, level }: Rule): { within: number; gap: number } {
  if (deviation === 0) return { within: tolerance, gap: tolerance };
  const gap = tolerance + normalQuantile(level) * deviation;
  const isWithin = (mean: number): boolean =>
    normalCdf((tolerance - mean) / deviation) - normalCdf((-tolerance - mean) / deviation) >= level;
  if (!isWithin(0)) return { within: -Infinity, gap };
  let [inside, outside] = [0, tolerance];
  for (let step = 0; step < 30; step++) {
    const middle = (inside + outside) / 2;
    if (isWithin(middle)) inside = middle;
    else outside = middle;
  }
  return { within: inside, gap };
}

/** A firm verdict also needs the whole interval on its side of the tolerance. */
export function firmBar(firmLevel: number, level: number): number {
  return Math.max(firmLevel, (1 + level) / 2);
}

export function normalWidth(deviation: number, level: number): number {
  return 2 * normalQuantile((1 + level) / 2) * deviation;
}
