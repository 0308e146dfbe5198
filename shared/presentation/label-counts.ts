import type { Audit } from '../project';

interface LabelCounts {
  /** Asked for and answered: what the budget counts. */
  collected: number;
  /** With those that were supplied. */
  known: number;
  /** Cases that a label could still be had for, whether or not they have been asked for. */
  askable: number;
  /** What the plan still allows. Below zero once the budget is overrun. */
  unspent: number;
}

export function labelCounts({ tally, settings }: Pick<Audit, 'tally' | 'settings'>): LabelCounts {
  const collected = tally.random + tally.chosen;
  return {
    collected,
    known: collected + tally.supplied,
    askable: tally.open + tally.available,
    unspent: settings.plan.labelBudget - collected,
  };
}
