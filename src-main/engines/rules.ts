import type { Method } from '../../shared/settings';
import type { ChainPlan } from '../stats/chains';

/** An audit's own figures get `full`. Alternatives, forecasts and replays take `quick`: the same model with fewer draws. */
export type Effort = 'full' | 'quick';

/** Past `manyProfiles` a fit is slow, so fewer alternatives are tried. */
export type Breadth = 'wide' | 'narrow';

export interface BinningRules {
  /** Up to this many distinct scores get a band each. */
  distinctScores: number;
  /** Probabilities are cut at these values, and points at these quantiles. */
  edges: readonly number[];
  /** Probabilities crowded into fewer bands than this are also cut at their twentieths. */
  fewestBands: number;
  /** Where the confidence of a model with classes is cut, beside its bins. */
  confidenceCuts: readonly number[];
  /** How many of a class's likeliest mistakes have a prior of their own. */
  rivals: number;
}

/** How far the groups of one split may differ. */
export interface GroupPrior {
  /** The prior median of the spread of their levels. */
  level: number;
  /** The usual standard deviation of a group's departure on one side. */
  spike: number;
  /** A departure is large about as often as a standard normal passes this. */
  onset: number;
}

/** Standard deviations, on the scale of log odds. */
export interface RobustPrior {
  level: Record<'probability' | 'other', number>;
  step: Record<'threshold' | 'recorded' | 'withoutScore', number>;
  slope: { mean: Record<'trusted' | 'extreme' | 'points', number>; sd: number };
  groups: Record<'withScore' | 'withoutScore', GroupPrior>;
  /** The crossing of all attributes is a split too, if it has no more than these profiles. */
  crossing: GroupPrior & { profiles: number };
  /** Of the logarithm of each spread of levels. */
  spreadSd: number;
  /** Of a large departure. */
  slab: number;
  /** With a challenger: of the slope on its lead and a group's own, and the departures of everybody and of a group where the two disagree. */
  challenger: { lead: number } & Record<'groupLead' | 'shared' | 'group', Omit<GroupPrior, 'level'>>;
}

/** Standard deviations of the log odds by which an arm's riskiest end departs from its middle. */
export type TiltPrior = Record<'spike' | 'slab' | 'slabChance', number>;

export interface ModelFreeRules {
  /** Each arm is cut by score into this many bands, which are merged until each has `labelsPerBand`. */
  bands: number;
  labelsPerBand: number;
  /** What the queue's rates by arm are worth, in labels, beside a profile's own count. More than 1. */
  weightStrength: number;
}

export interface ClassPrior {
  /** The standard deviations of the trend's three coefficients, at the default strength. */
  trend: readonly number[];
  mainScale: number;
  interactionScale: number;
  /** Every draw visits every cell, so a pool with more cells gets fewer. */
  draws: { ofAllCells: number; fewest: number };
}

export interface SamplerRules {
  drawsPerChain: number;
  /** Each takes more care than the last: a longer warm-up, smaller steps, and thinning. */
  attempts: readonly Omit<ChainPlan, 'draws'>[];
  /** What a fit must reach to pass, in the shared coefficients and in this many of the best-labelled arms. Shorter chains need less `ess` in proportion. */
  standard: { arms: number; rHat: number; ess: number; divergentShare: number };
  /** Draws are thinned, by up to four, until there are no more than this many for all cells together. */
  cellDraws: number;
}

export interface VerdictRules {
  /** With fewer, a group's figures come more from the other groups and the prior than from its own outcomes. */
  fewestLabels: number;
  /** Looking after every batch and stopping at a verdict is charged as this many separate chances to be wrong. */
  looks: number;
  /** A batch seldom ends on the budget, and a few labels more leave little room to wait for a verdict. */
  overshoot: number;
  /** Nothing is settled while a slice's labels would be this likely, against the fit, if it were confidently wrong. */
  blindSpotRatio: number;
}

export interface AlternativeRules {
  methods: readonly Method[];
  manyProfiles: number;
  /** Each other threshold moves about this share of the way from the audit's own to the end of the rows, on each side. */
  thresholdSteps: Record<Breadth, readonly number[]>;
  priorFactors: Record<Breadth, readonly number[]>;
  references: number;
}

/** The constants of an edition. They are plain data, and travel with every input. */
export interface Rules {
  binning: BinningRules;
  /** `process` is each shape of the Beta prior by which a rate passes from the file to the process behind it. */
  priors: {
    robust: RobustPrior;
    tilt: TiltPrior;
    modelFree: ModelFreeRules;
    classes: ClassPrior;
    process: number;
  };
  sampler: Record<Effort, SamplerRules>;
  verdicts: VerdictRules;
  alternatives: AlternativeRules;
}
