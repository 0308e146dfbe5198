import type { Estimate, Judged } from './estimates';
import type { Results } from './results';
import type { Amount, Mapping } from './settings';

/** Such an audit has no decision and no outcome, and so none of their figures. */
export function isAmountsOnly(mapping: Mapping): boolean {
  return mapping.kind === 'binary' && !mapping.score && !mapping.decision;
}

/** With amounts alone nobody has a decision, which a count of 0 would misstate. */
export function withoutDecisions({ attributes }: Results): object {
  return {
    favourable: null,
    attributes: attributes.map((attribute) => ({
      ...attribute,
      highest: null,
      groups: attribute.groups.map((group) => ({ ...group, favourable: null, examiner: null })),
    })),
  };
}

/** Who stands behind a comparison of like with like. The counts are of the group's people. */
export interface Basis {
  compared: number;
  /** Left out for want of a control or a stratum. */
  lacking: number;
  referenceLacking: number;
  /** In strata that hold no member of the reference. */
  unmatched: number;
  /** With nothing held equal, among those who lack nothing. */
  rawGap: number | null;
  /** The part of `rawGap` that each control accounts for. With the adjusted gap they add up to it. */
  explained: { control: string; gap: number }[];
  /** Why there is no gap. */
  reason?: string;
}

/** It is not `within` while any one stratum, or level of a control, is credibly outside the tolerance. `unevenIn` names those. */
export type JudgedAverage = Judged & { unevenIn?: string[] };

/** The group's favourable rate against what the same people would have had as members of the reference. */
export interface AdjustedDecisions extends Basis {
  gap: JudgedAverage | null;
  oddsRatio: Estimate | null;
  unfavourableRatio: JudgedAverage | null;
}

export interface StratumTable {
  name: string;
  rows: number;
  favourable: number;
  referenceRows: number;
  referenceFavourable: number;
  /** In favourable rate, with any sampling weights. Null with no member of the reference. */
  gap: number | null;
}

/** All in the amount's own unit, over the people who have one. The reference group has no gaps. */
export interface AmountResult {
  name: string;
  worse: Amount['worse'];
  tolerance: number;
  rows: number;
  /** People with no amount, though others with their decision have one. */
  lacking: number;
  mean: number | null;
  gap: Judged | null;
  /** Why a group other than the reference has no `gap`. */
  reason?: string;
  adjustedGap: JudgedAverage | null;
  adjusted?: Basis;
  withinGap: JudgedAverage | null;
  within?: Basis;
}

/** Each is there only if the plan asks for it, and the first two not for the reference group. */
export interface ControlledResults {
  within?: AdjustedDecisions & { strata: StratumTable[] };
  adjusted?: AdjustedDecisions;
  amounts?: AmountResult[];
}

/** How the chosen columns were read, over the analysed rows. */
export interface ControlsReading {
  strata: { count: number; lacking: number } | null;
  /** `levels` is null for a number. */
  controls: { column: string; levels: number | null; lacking: number }[];
  amounts: { column: string; rows: number; lowest: number; highest: number }[];
}
