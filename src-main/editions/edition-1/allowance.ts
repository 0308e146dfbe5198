import type { Estimate, Histogram, Regions, Verdict } from '../../../shared/estimates';
import type { Diagnostics } from '../../../shared/results';
import type { Alternative } from '../../../shared/sensitivity';
import type { Analysis } from '../../../shared/settings';
import type { FairnessInput } from './fairness/input';
import { rederiveMarks } from './marks';
import { normalQuantile } from './stats/distributions';
import type { Figures, FindingSensitivity, GroupResult, Results } from './types';

// Another runtime sends the sampler down another path. So each stated number that lies within Monte Carlo error of the
// recomputed one takes its place, the marks are derived again from those, and the outcome must be the report exactly.
// Whatever owes nothing to the sampler differs by rounding alone.

const ROUNDING = 1e-6;
/** As shares of the interval's width. With 400 effective draws each is over four standard errors of the difference. */
const MEAN_SHARE = 0.08;
const END_SHARE = 0.22;
/** The alternatives of the sensitivity section rest on fewer draws. */
const QUICK_FACTOR = 2;
/** A figure about a file's own rows moves in steps of one case, and an interval's end can jump by a step. */
const STEPPED_FACTOR = 2.5;
/** A few rare draws move a mean even where its interval is a point. */
const LEAST_ALLOWANCE = 0.002;
/** The fewest effective draws with which a fit passes, and how many standard errors a probability may be off by. */
const EFFECTIVE_DRAWS = 1000;
const STANDARD_ERRORS = 5;

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;
const has = (tree: unknown, ...keys: string[]): boolean =>
  isTree(tree) && keys.every((key) => typeof tree[key] === 'number');

/** Calls `visit` on every object that both have at one place. */
function pairUp(found: unknown, stated: unknown, visit: (found: Tree, stated: Tree) => void): void {
  if (!isTree(found) || !isTree(stated)) return;
  visit(found, stated);
  for (const key of Object.keys(found)) pairUp(found[key], stated[key], visit);
}

function adopt(found: Tree, stated: Tree, key: string, allowance: number): void {
  const [own, theirs] = [found[key], stated[key]];
  if (typeof own === 'number' && typeof theirs === 'number' && Math.abs(own - theirs) <= allowance)
    found[key] = theirs;
}

function endAllowance(
  found: Omit<Estimate, 'mean'>,
  stated: typeof found,
  { scope }: Analysis,
  factor: number,
): number {
  const [own, theirs] = [found, stated].map(({ lower, upper }) => upper - lower);
  // A stated interval cannot buy itself more than twice the room by being wide.
  const width =
    scope === 'file'
      ? STEPPED_FACTOR * Math.min(Math.max(own, theirs), 2 * own || theirs)
      : Math.min(own, theirs);
  return Math.max(LEAST_ALLOWANCE, END_SHARE * width * factor);
}

function centreOf({ from, to, shares }: Histogram): number {
  return shares.reduce(
    (sum, share, step) => sum + share * (from + ((to - from) * (step + 0.5)) / shares.length),
    0,
  );
}

function adoptSampled(
  found: unknown,
  stated: unknown,
  analysis: Analysis,
  factor: number,
  effectiveDraws = EFFECTIVE_DRAWS,
): void {
  pairUp(found, stated, (own, theirs) => {
    if (has(own, 'lower', 'upper') && has(theirs, 'lower', 'upper')) {
      const end = endAllowance(own as unknown as Estimate, theirs as unknown as Estimate, analysis, factor);
      adopt(own, theirs, 'mean', Math.max(LEAST_ALLOWANCE, (end * MEAN_SHARE) / END_SHARE));
      for (const key of ['lower', 'upper']) adopt(own, theirs, key, end);
    }
    const regions = ['pBelow', 'pWithin', 'pAbove'] as const;
    if (has(own, ...regions) && has(theirs, ...regions)) {
      const [before, after] = [own, theirs] as unknown as Regions[];
      const isWhole = Math.abs(after.pBelow + after.pWithin + after.pAbove - 1) < ROUNDING;
      for (const key of isWhole ? regions : []) {
        const p = (before[key] + after[key]) / 2;
        adopt(own, theirs, key, STANDARD_ERRORS * Math.sqrt((2 * p * (1 - p)) / effectiveDraws));
      }
    }
    if (has(own, 'from', 'to') && has(theirs, 'from', 'to') && Array.isArray(theirs.shares)) {
      const [before, after] = [own, theirs] as unknown as Histogram[];
      const total = after.shares.reduce((sum, share) => sum + share, 0);
      const allowance = Math.max(
        LEAST_ALLOWANCE,
        MEAN_SHARE * Math.max(before.to - before.from, Math.min(1, after.to - after.from)),
      );
      if (Math.abs(total - 1) < 0.01 && Math.abs(centreOf(before) - centreOf(after)) <= allowance) {
        Object.assign(own, { from: after.from, to: after.to, shares: after.shares });
      }
    }
  });
}

/** Whether a fit passes is luck only where it was a near thing. */
function adoptDiagnostics(found: Diagnostics, stated: Diagnostics): Diagnostics {
  const { rHat, bulkEss, tailEss, divergences, attempts } = stated;
  const reliable =
    (rHat ?? Infinity) <= 1.01 && Math.min(bulkEss ?? 0, tailEss ?? 0) >= EFFECTIVE_DRAWS && divergences <= 4;
  const wasNear = found.reliable ? found.attempts > 1 : (found.rHat ?? Infinity) < 1.03;
  const isWithin = (value: unknown, least: number, most: number): boolean =>
    typeof value === 'number' && value >= least && value <= most;
  const isPossible =
    (rHat === null || isWithin(rHat, 0.99, Infinity)) &&
    [bulkEss, tailEss].every((ess) => ess === null || isWithin(ess, 0, 4 * found.draws)) &&
    [divergences, attempts].every(Number.isInteger) &&
    divergences >= 0 &&
    isWithin(attempts, 1, 3);
  return isPossible && (reliable === found.reliable || wasNear)
    ? { ...found, rHat, bulkEss, tailEss, divergences, attempts, reliable }
    : found;
}

function sampledParts({
  metrics,
  gaps,
  ratios,
  posteriors,
  unavailable,
  calibration,
}: GroupResult): unknown[] {
  return [
    ...[metrics, gaps, ratios, posteriors, unavailable].map((figures) => ({
      ...figures,
      favourableRate: null,
    })),
    calibration,
  ];
}

function adoptResults(found: Results, stated: Results): void {
  if (!found.diagnostics || !stated.diagnostics) return;
  const { bulkEss, tailEss } = found.diagnostics;
  const effectiveDraws = Math.max(EFFECTIVE_DRAWS, Math.min(bulkEss ?? 0, tailEss ?? 0));
  found.diagnostics = adoptDiagnostics(found.diagnostics, stated.diagnostics);
  const groupsOf = ({ attributes }: Results): unknown[] =>
    attributes.map(({ groups }) => groups.map(sampledParts));
  adoptSampled(groupsOf(found), groupsOf(stated), found, 1, effectiveDraws);
  adopt(
    found.crossCheck,
    stated.crossCheck,
    'unlabelledWorth',
    (found.labelled + (found.crossCheck.unlabelledWorth ?? 0)) / 3,
  );
}

/** An alternative states no probabilities, so its verdict is judged by where its recomputed interval lies. */
function verdictsAllowed(gap: Estimate, analysis: Analysis): Verdict[] {
  const { level, tolerance } = analysis;
  const oneSided = normalQuantile(level) / normalQuantile((1 + level) / 2);
  const [low, high] = [gap.lower, gap.upper].map((end) => gap.mean + oneSided * (end - gap.mean));
  const slack = endAllowance(gap, gap, analysis, 1);
  const [nearest, furthest] = [Math.max(low, -high), Math.max(high, -low)];
  const allowed: [Verdict, boolean][] = [
    ['gap', nearest > tolerance - slack],
    ['within', furthest < tolerance + slack],
    ['inconclusive', nearest < tolerance + slack && Math.max(gap.upper, -gap.lower) > tolerance - slack],
  ];
  return allowed.flatMap(([verdict, isAllowed]) => (isAllowed ? [verdict] : []));
}

function adoptFinding(found: FindingSensitivity, stated: FindingSensitivity, results: Results): void {
  const own = results.attributes
    .find(({ name }) => name === found.attribute)
    ?.groups.find(({ name }) => name === found.group)?.gaps?.[found.figure];
  if (!own || own.verdict === 'not-estimable' || found.figure === 'favourableRate') return;
  const gap = { mean: own.mean, lower: own.lower, upper: own.upper };
  Object.assign(found, { gap, verdict: own.verdict });
  for (const kind of ['thresholds', 'references', 'methods', 'priorScales'] as const) {
    found[kind].forEach((alternative: Alternative<unknown>, index) => {
      const claim = stated[kind][index];
      if (kind === 'thresholds' && alternative.choice === results.threshold)
        Object.assign(alternative, { gap, verdict: own.verdict });
      else if (alternative.gap) {
        if (verdictsAllowed(alternative.gap, results).includes(claim.verdict))
          alternative.verdict = claim.verdict;
        adoptSampled(alternative.gap, claim.gap, results, QUICK_FACTOR);
        const isReversed = own.verdict === 'gap' && alternative.gap.mean * own.mean < 0;
        alternative.flips = alternative.verdict !== own.verdict || isReversed;
      }
    });
  }
}

export function reconcileFigures(
  input: FairnessInput | null,
  recomputed: Figures,
  stated: Figures,
): Omit<Figures, 'results'> & { results: Results | null } {
  const found = JSON.parse(JSON.stringify(recomputed)) as Figures;
  pairUp(found, stated, (own, theirs) =>
    Object.keys(own).forEach((key) => adopt(own, theirs, key, ROUNDING)),
  );
  if (!input || !found.results || !stated.results || found.results.labelled === found.results.rows)
    return found;
  adoptResults(found.results, stated.results);
  const results = rederiveMarks(input, found.results);
  found.sensitivity?.findings.forEach((finding, index) => {
    const claim = stated.sensitivity?.findings[index];
    if (claim) adoptFinding(finding, claim, results);
  });
  return { ...found, results };
}
