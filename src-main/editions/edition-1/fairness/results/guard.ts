import type { WarningCode } from '../../../../../shared/estimates';
import { otherSide, type Figure } from '../../figures';
import { distinctFigures, needsOutcomes, restsOnSide } from '../fractions';
import { bothSides, countOrigins, tallyPool, type Tally } from '../tallies';
import type { Evidence } from './evidence';
import type { Warning } from '../../types';

/** Below this many labels, a group's figures come more from the other groups and the prior than from its own outcomes. */
export const FEW_LABELS = 10;

/** Looking after every batch and stopping at a verdict is charged as this many separate chances to be wrong. */
const LOOKS = 5;

/** A batch seldom ends on the budget, and a few labels more leave little room to wait for a verdict. */
const OVERSHOOT = 1.05;

/** The bar that a verdict must clear to be firm, and what set it. */
export interface Guard {
  /** Gaps in those primary figures that can be estimated, a rate and its complement counted once. */
  comparisons: number;
  /** Labels collected through the queue, where they differ from the plan's budget while cases remained. */
  offPlan: number | null;
  firmLevel: number;
  /** Whether the estimator's probabilities mean what they say. If not, no verdict on outcomes is firm. */
  soundEstimator: boolean;
  /** Whether the supplied outcomes pass for a random sample. If not, no verdict on outcomes is firm. */
  soundLabels: boolean;
  /** Whether the labels bear out the score's direction. If not, no verdict at all is firm. */
  soundDirection: boolean;
}

export function guardOf(evidence: Evidence, labelDoubts: readonly Warning[]): Guard {
  const { pool, labels, analysis, plan, posterior, unseen } = evidence;
  const isEstimable = (figure: Figure): boolean =>
    !needsOutcomes(figure) || (posterior !== null && !(unseen && restsOnSide(figure, unseen)));
  const compared = pool.population.partitions.reduce((sum, { groups }) => sum + groups.length - 1, 0);
  const comparisons = compared * distinctFigures(plan.primaryFigures).filter(isEstimable).length;

  const { random, chosen } = countOrigins(labels);
  const collected = random + chosen;
  const tally = tallyPool(pool, labels);
  const { rows, labelled } = unseen ? tally[otherSide(unseen)] : bothSides(tally);
  const meetsBudget = collected >= plan.labelBudget && collected <= OVERSHOOT * plan.labelBudget;
  const offPlan = collected > 0 && !meetsBudget && labelled < rows ? collected : null;

  const chances = Math.max(1, comparisons) * (offPlan === null ? 1 : LOOKS);
  const firmLevel = 1 - (1 - analysis.level) / chances;
  const isClearOf = (doubt: WarningCode): boolean => labelDoubts.every(({ code }) => code !== doubt);
  return {
    comparisons,
    offPlan,
    firmLevel,
    soundEstimator: isSound(evidence, labelled === rows),
    soundLabels: isClearOf('supplied-labels-not-random'),
    soundDirection: isClearOf('score-direction'),
  };
}

function isSound({ analysis, labels, posterior }: Evidence, complete: boolean): boolean {
  if (analysis.method === 'robust')
    return complete || (analysis.priorScale >= 1 && (posterior?.diagnostics?.reliable ?? true));
  if (analysis.method === 'counts') return complete || countOrigins(labels).chosen === 0;
  // The published curves give a point for a fully labelled file, which is right only as a statement about that file.
  return complete && analysis.scope === 'file';
}

export function hasEnoughLabels(tally: Tally): boolean {
  const { rows, labelled } = bothSides(tally);
  return labelled >= Math.min(FEW_LABELS, rows);
}
