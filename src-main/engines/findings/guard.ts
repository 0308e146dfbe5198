import type { Regions, Warning, WarningCode } from '../../../shared/estimates';
import { distinctFigures, needsOutcomes, otherSide, type PlannedFigure } from '../../../shared/figures';
import { OVERRIDE_SIDES } from '../../../shared/overrides';
import { regionsOf } from '../../stats/summaries';
import { controlledComparisons } from '../controls/summary';
import { isAvailable, type BinaryFit } from '../figures/group-rates';
import type { GapFigures } from '../figures/quantities';
import { sidesNeeded, type Unavailable } from '../figures/unavailable';
import { hasOverrides } from '../pool';
import type { Rules } from '../rules';
import { bothSides, countOrigins, tallyPool, type Count } from '../tallies';

/** The bar that a verdict must clear to be firm, and what set it. */
export interface Guard {
  /** The planned comparisons that can be estimated, a rate and its complement counted once. */
  comparisons: number;
  /** Labels collected through the queue, where they differ from the plan's budget while cases remained. */
  offPlan: number | null;
  /** Both posteriors must reach it: where the scores mislead, the model-free one is the only guard. */
  firmLevel: number;
  /** Whether the estimator's probabilities mean what they say, and the supplied outcomes pass for a random sample. */
  soundOutcomes: boolean;
  /** Whether the labels bear out the score's direction. If not, no verdict at all is firm. */
  soundDirection: boolean;
}

export function guardOf(fit: BinaryFit, labelDoubts: readonly Warning[]): Guard {
  const { pool, labels, plan, unseen } = fit;
  const { overshoot } = fit.rules.verdicts;
  const comparisons = countComparisons(fit, labels.length > 0);

  const { random, chosen } = countOrigins(labels);
  const collected = random + chosen;
  const tally = tallyPool(pool, labels);
  const { rows, labelled } = unseen ? tally[otherSide(unseen)] : bothSides(tally);
  const meetsBudget = collected >= plan.labelBudget && collected <= overshoot * plan.labelBudget;
  const offPlan = collected > 0 && !meetsBudget && labelled < rows ? collected : null;

  const isClearOf = (doubt: WarningCode): boolean => labelDoubts.every(({ code }) => code !== doubt);
  return {
    comparisons,
    offPlan,
    firmLevel: firmLevelOf(fit, comparisons, offPlan !== null),
    soundOutcomes: hasSoundEstimator(fit) && isClearOf('supplied-labels-not-random'),
    soundDirection: isClearOf('score-direction'),
  };
}

/** Each other outcome that has labels repeats the comparisons that need them. */
export function countComparisons(fit: BinaryFit, hasLabels: boolean): number {
  const others = (fit.otherOutcomes ?? []).filter(({ labels }) => labels.length > 0).length;
  return countOwn(fit, hasLabels) + others * (countOwn(fit, true) - countOwn(fit, false));
}

function countOwn({ pool, plan, unseen, controlled }: BinaryFit, hasLabels: boolean): number {
  const isEstimable = (figure: PlannedFigure): boolean =>
    !needsOutcomes(figure) || (hasLabels && !sidesNeeded(figure).some((side) => side === unseen));
  const compared = pool.population.partitions.reduce((sum, { groups }) => sum + groups.length - 1, 0);
  const forEachGroup = [
    distinctFigures(plan.primaryFigures).filter(isEstimable).length,
    // The ratio of unfavourable rates, and a gap and a ratio of overrides on each side, are planned with the gap in decisions.
    plan.primaryFigures.includes('favourableRate')
      ? 1 + (hasOverrides(pool) ? 2 * OVERRIDE_SIDES.length : 0)
      : 0,
    controlledComparisons(controlled),
  ];
  return compared * forEachGroup.reduce((sum, count) => sum + count);
}

export function firmLevelOf({ analysis, rules }: BinaryFit, comparisons: number, isOffPlan: boolean): number {
  return 1 - (1 - analysis.level) / (Math.max(1, comparisons) * (isOffPlan ? rules.verdicts.looks : 1));
}

function hasSoundEstimator({ fillsIn, analysis, labels, posterior }: BinaryFit): boolean {
  if (fillsIn === 'nothing') return countOrigins(labels).chosen === 0;
  return fillsIn === 'outcomes' && analysis.priorScale >= 1 && (posterior?.diagnostics?.reliable ?? true);
}

export function hasEnoughLabels({ rows, labelled }: Omit<Count, 'events'>, { verdicts }: Rules): boolean {
  return labelled >= Math.min(verdicts.fewestLabels, rows);
}

const REGIONS = ['pBelow', 'pWithin', 'pAbove'] as const;

export function leadingRegion(regions: Regions): keyof Regions {
  return REGIONS.reduce((best, region) => (regions[region] > regions[best] ? region : best));
}

export function likeliestRegion(regions: Regions): number {
  return regions[leadingRegion(regions)];
}

/** The model-free gap is sure enough of the verdict's region, and its whole interval lies there, as a reader can see. */
export function supports(
  check: GapFigures | Unavailable,
  verdict: Regions,
  { firmLevel }: Guard,
  tolerance: number,
): boolean {
  const region = leadingRegion(verdict);
  return (
    isAvailable(check) &&
    check[region] >= firmLevel &&
    regionsOf([check.lower, check.upper], tolerance)[region] === 1
  );
}
