import { isDeepStrictEqual } from 'node:util';
import type { Estimate } from '../../../shared/estimates';
import type { Evidence } from '../../../shared/report';
import type { Analysis } from '../../../shared/settings';

// Math.exp can differ in its last bit between runtimes, after which a sampler takes another path. So a report that
// is not reproduced bit for bit is held to this: every count exactly, and every estimate within Monte Carlo error.

/** As shares of the interval's width. With 400 effective draws each is over four standard errors of the difference. */
const MEAN_ALLOWANCE = 0.08;
const END_ALLOWANCE = 0.22;
/** The alternatives of the sensitivity section rest on fewer draws. */
const QUICK_FACTOR = 2;
/** A figure about a file's own rows moves in steps of one case, and an interval's end can jump by a step. */
const STEPPED_FACTOR = 2.5;
/** A few rare draws move a mean even where its interval is a point. */
const LEAST_ALLOWANCE = 0.002;
const PROBABILITY_ALLOWANCE = 0.15;
/** A verdict may differ only where its probability is this close to the level. */
const VERDICT_MARGIN = 0.05;
const ROUNDING = 1e-9;

const PROBABILITIES = /^(p(Below|Within|Above|Worst|AmongWorst|Best)|probability|certainty)$/;

/** Functions of the draws that have no error of their own to be judged by, and wording. */
const UNCOMPARED = new Set([
  'warnings',
  'diagnostics',
  'posteriors',
  'posterior',
  'ecePosterior',
  'eceNoiseFloor',
  'unlabelledWorth',
  'verdict',
  'firm',
  'flips',
  'disagrees',
  'settled',
  'margin',
  'leaders',
  'unexamined',
  'tied',
  'confusion',
  'reason',
  'changes',
]);

export type Agreement = { kind: 'identical' } | { kind: 'close' } | { kind: 'different'; where: string };

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

function isEstimate(tree: Tree): tree is Tree & Estimate {
  return [tree.mean, tree.lower, tree.upper].every((value) => typeof value === 'number');
}

export function compareFigures(reported: Evidence, recomputed: Evidence): Agreement {
  const [stated, found] = [reported, recomputed].map(
    (evidence) => JSON.parse(JSON.stringify({ ...evidence, software: null, createdAt: null })) as Tree,
  );
  if (isDeepStrictEqual(stated, found)) return { kind: 'identical' };
  const where = firstDifference(stated, found, [], reported.settings.analysis);
  return where === null ? { kind: 'close' } : { kind: 'different', where };
}

/** Walks the report's keys, so that keys added by a later version are no difference. */
function firstDifference(
  stated: unknown,
  found: unknown,
  path: readonly string[],
  analysis: Analysis,
): string | null {
  const difference = (allowance: number, a: unknown, b: unknown, at: readonly string[]): string | null => {
    const close =
      typeof a === 'number' && typeof b === 'number'
        ? Math.abs(a - b) <= allowance + ROUNDING * Math.max(1, Math.abs(a))
        : a === b;
    return close ? null : `${at.join(' > ')} is ${brief(a)} in the report, and ${brief(b)} from the project`;
  };
  if (!isTree(stated) || !isTree(found)) {
    return difference(
      PROBABILITIES.test(path[path.length - 1]) ? PROBABILITY_ALLOWANCE : 0,
      stated,
      found,
      path,
    );
  }
  if (Array.isArray(stated) && stated.length !== found.length) {
    return difference(0, stated.length, found.length, [...path, 'number of entries']);
  }

  const allowances =
    isEstimate(stated) && isEstimate(found) ? allowancesFor(stated, found, path, analysis) : {};
  for (const [key, value] of Object.entries(stated)) {
    const here = [
      ...path,
      Array.isArray(stated) && isTree(value) && typeof value.name === 'string' ? value.name : key,
    ];
    if (UNCOMPARED.has(key) && !(key === 'verdict' && isClearCut(found, analysis.level))) continue;
    const where =
      key in allowances
        ? difference(allowances[key], value, found[key], here)
        : firstDifference(value, found[key], here, analysis);
    if (where !== null) return where;
  }
  return null;
}

function allowancesFor(
  stated: Estimate,
  found: Estimate,
  path: readonly string[],
  { scope }: Analysis,
): Record<string, number> {
  // Ranks are whole numbers, so their probabilities are compared instead.
  if (path.at(-1) === 'rank') return { mean: Infinity, lower: Infinity, upper: Infinity };
  const widths = [stated, found].map(({ lower, upper }) => upper - lower);
  const width = scope === 'file' ? STEPPED_FACTOR * Math.max(...widths) : Math.min(...widths);
  const scale = width * (path[0] === 'sensitivity' ? QUICK_FACTOR : 1);
  const [mean, end] = [MEAN_ALLOWANCE, END_ALLOWANCE].map((share) =>
    Math.max(LEAST_ALLOWANCE, share * scale),
  );
  return { mean, lower: end, upper: end };
}

function isClearCut({ pBelow, pWithin, pAbove }: Tree, level: number): boolean {
  const probabilities = [pBelow, pWithin, pAbove];
  const margin = Math.min(VERDICT_MARGIN, (1 - level) * 0.9);
  return probabilities.every(
    (p) => typeof p === 'number' && (p > level + margin || p < level - VERDICT_MARGIN),
  );
}

function brief(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(6)));
  return isTree(value) ? 'present' : (JSON.stringify(value ?? undefined) ?? 'absent');
}
