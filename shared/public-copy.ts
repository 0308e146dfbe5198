import { z } from 'zod';
import { isAmountsOnly, withoutDecisions, type AmountResult } from './controls';
import type { Estimate, Ruling, WarningCode } from './estimates';
import type { ConfusionTable, PlannedFigure } from './figures';
import type { Wording } from './presentation/kinds';
import type { EqualScoreFigures } from './ranking';
import type { Evidence } from './report';
import type { Analysis, Exclusion, Narrative, Plan } from './settings';

export const DEFAULT_MIN_CELL = 10;

export const publicCopySchema = z.object({ minCell: z.number().int().min(2) });

export type PublicGap = Estimate & Ruling & Pick<EqualScoreFigures, 'conceals'>;

/** Null, or a missing key, is a figure that is withheld or that the audit does not have. */
export interface PublicGroup {
  name: string;
  rows: number;
  favourable: number | null;
  /** Only where every outcome is known. */
  counts: ConfusionTable | null;
  metrics: Partial<Record<PlannedFigure, Estimate>>;
  gaps: Partial<Record<PlannedFigure, PublicGap>>;
  ratios: { unfavourableRate?: PublicGap };
  tiers?: { name: string; rows: number; rate?: Estimate }[];
  within?: PublicAdjustment;
  adjusted?: PublicAdjustment;
  amounts?: (Pick<AmountResult, 'name' | 'worse' | 'tolerance'> & Partial<Record<AmountGap, PublicGap>>)[];
}

export const AMOUNT_GAPS = ['gap', 'withinGap', 'adjustedGap'] as const;
type AmountGap = (typeof AMOUNT_GAPS)[number];

export type PublicAdjustment = Partial<Record<'gap' | 'unfavourableRatio', PublicGap>>;

export interface PublicAttribute {
  name: string;
  isIntersection: boolean;
  /** Null where there is none, or it is withheld. */
  reference: string | null;
  groups: PublicGroup[];
  /** Some groups are withheld, names and all. */
  hasOthers: boolean;
}

/** The choices that most bear on a verdict, so that a reader can see whether they were amended. */
export interface PublicChoices
  extends Pick<Analysis, 'method' | 'scope' | 'tolerance' | 'level'>, Pick<Plan, 'primaryFigures'> {
  ratioTolerance: number;
  threshold: number | null;
  attributes: string[];
  proxied: string[];
  strata: string[];
  controls: string[];
  exclusions: number;
}

/**
 * What a public copy embeds, and all that its pages are drawn from. It is built key by key, never copied, so whatever is
 * added to the full report stays out of it. It is recomputed in verifying, and so belongs to the edition.
 */
export interface PublicEvidence extends Pick<
  Evidence,
  'software' | 'edition' | 'createdAt' | 'projectId' | 'synthetic' | 'head'
> {
  format: 2;
  publicCopy: z.output<typeof publicCopySchema>;
  source: { fileName: string; sha256: string; rows: number | null };
  settings: {
    /** Null for a model with classes. */
    mapping: Wording | null;
    plan: Pick<Plan, 'system' | 'period' | 'outcomeDefinition'>;
    choices: PublicChoices;
    narrative: Omit<Narrative, 'appendices'>;
  };
  plan: {
    fixed: { at: string; choices: PublicChoices } | null;
    amendments: { at: string; afterLabelling: boolean }[];
  };
  population: {
    /** `rule` is null where it could name a case, and for rows that could not be used. */
    leftOut: { rows: number; reason: string; rule: Omit<Exclusion, 'reason'> | null }[];
    /** Other rules or faults took too few rows to be shown. */
    hasOthers: boolean;
  };
  warnings: { code: WarningCode }[];
  results: {
    rows: number | null;
    labelled: number | null;
    overall: Partial<Record<'accuracy' | 'auc', Estimate>>;
    attributes: PublicAttribute[];
    /** Planned comparisons that found a gap, and are not shown. */
    withheldGaps: number;
  };
}

/** What a report of either kind embeds. */
export type Attachment = Evidence | PublicEvidence;

export function isPublic(attachment: Attachment): attachment is PublicEvidence {
  return 'publicCopy' in attachment;
}

/** As a verifier will read it: JSON has no NaN and no negative zero, and amounts alone have no count of decisions. */
export function asEmbedded(attachment: Attachment): Attachment {
  const results = !isPublic(attachment) && isAmountsOnly(attachment.settings.mapping) && attachment.results;
  const stated = results
    ? { ...attachment, results: { ...results, ...withoutDecisions(results) } }
    : attachment;
  return JSON.parse(JSON.stringify(stated)) as Attachment;
}
