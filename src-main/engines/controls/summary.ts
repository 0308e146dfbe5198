import type { AmountResult, Basis, StratumTable } from '../../../shared/controls';
import type { Normal } from '../../stats/stratified';

/** One group against the reference, before it meets a level or a tolerance. */
export interface Compared extends Basis {
  gap: Normal | null;
  /** The effective size of the smaller side, less the share of it that the controls use up. */
  evidence: number;
  /** The reference's people who lack nothing. */
  referenceComplete: number;
  /** Of a decision only. The second is of the unfavourable rates. */
  logOddsRatio?: Normal | null;
  logRatio?: Normal | null;
  /** The fit is not one on which to rest a firm verdict. */
  fragile?: boolean;
  /** How far the raw gap, and the log of the raw ratio, move when those who could not be compared are put back. */
  shift?: Record<'gap' | 'logRatio', number>;
  /** What nearly tells the group from the reference. */
  givenAwayBy?: string[];
  /** Strata within each of which everybody has one decision, so that they only restate it. */
  settledBy?: string[];
  strata?: StratumTable[];
  parts?: Part[];
}

/** A stratum, or one level of a control, that is large enough to be judged alone. */
export interface Part {
  name: string;
  gap: Normal;
  logRatio: Normal | null;
}

/** Beyond this share of the variance in who belongs to the group, controls nearly give it away. */
export const GIVES_AWAY = 0.5;

/** What a regression found about its own controls. */
export interface FitNotes {
  /** Each adds nothing, wholly or in part, to the controls named beside it. */
  collinear: { control: string; with: string[] }[];
  separating: string[];
  /** There are too few people, or too few with the rarer decision, for so many coefficients. */
  crowded: boolean;
}

/** By group. The reference's own entry counts its people, and has no gap. */
export interface MeasureSummary {
  within?: Compared[];
  adjusted?: Compared[];
  notes?: FitNotes;
}

export interface AmountSummary extends MeasureSummary {
  raw: Compared[];
  means: (number | null)[];
  /** By group: the people who lack the amount, though others with their decision have it. */
  lacking: number[];
}

export interface PartitionSummary {
  proxied: boolean;
  decisions: MeasureSummary;
  /** In the order of the plan. */
  amounts: AmountSummary[];
}

export interface AmountPlan extends Pick<AmountResult, 'name' | 'worse' | 'tolerance'> {
  /** A value that looks like a code for "none". */
  placeholder: number | null;
  /** The tolerance is so wide that it was probably meant in another unit. */
  isLax: boolean;
}

/** Plain data, which holds no row. */
export interface ControlSummary {
  amounts: AmountPlan[];
  partitions: PartitionSummary[];
}

/** The verdicts that each group gets: a gap and a ratio for a decision, and a gap for an amount. */
export function controlledComparisons(controlled: ControlSummary | undefined): number {
  const first = controlled?.partitions.at(0);
  if (!first) return 0;
  const methods = ({ within, adjusted }: MeasureSummary): number => [within, adjusted].filter(Boolean).length;
  return first.amounts.reduce((sum, amount) => sum + 1 + methods(amount), 2 * methods(first.decisions));
}
