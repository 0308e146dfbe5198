import { fitAudit } from '../engines/estimators/estimators';
import { once } from '../engines/figures/quantities';
import { answerQuestion, compareSlices } from '../engines/findings/answer';
import { assess } from '../engines/findings/assessment';
import { analyseSensitivity } from '../engines/findings/sensitivity';
import { requireBinary, type Sample } from '../engines/input';
import { describeOutcomes } from '../engines/outcomes/describe-outcomes';
import type { Rules } from '../engines/rules';
import type { Edition } from './edition';

/** Round numbers, closer together in the tails, where a calibration curve bends fastest. */
const LOWER_EDGES = [
  0.001, 0.002, 0.005, 0.01, 0.0125, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1,
  0.115, 0.13, 0.15, 0.165, 0.18, 0.2, 0.225, 0.25, 0.275, 0.3, 0.325, 0.35, 0.375, 0.4, 0.425, 0.45, 0.475,
];

export const RULES: Rules = {
  binning: {
    distinctScores: 64,
    edges: [...LOWER_EDGES, 0.5, ...LOWER_EDGES.map((edge) => Number((1 - edge).toFixed(4)))],
    fewestBands: 16,
    confidenceCuts: [0.99, 0.999],
    rivals: 32,
  },
  priors: {
    robust: {
      // Ranks are centred on the threshold, where the event may be rare or common.
      level: { probability: 1.2, other: 2 },
      // At a threshold the step only mends the curve's shape. A recorded decision may know what the score does not, and
      // with no score it is all there is.
      step: { threshold: 0.9, recorded: 1.5, withoutScore: 3 },
      // A probability is taken nearly at its word. A rank claims nothing: 0.7 is the slope at an AUC of about 0.8.
      slope: { mean: { trusted: 0.8, extreme: 0.3, points: 0.7 }, sd: 0.3 },
      groups: {
        withScore: { level: 0.35, spike: 0.1, onset: 1.45 },
        // These also carry the differences that a score would have explained.
        withoutScore: { level: 0.55, spike: 0.25, onset: 1.45 },
      },
      crossing: { level: 0.15, spike: 0.05, onset: 1.7, profiles: 100 },
      spreadSd: 0.4,
      slab: 3,
      // Where only one of the two scores tells anything, the slope on the lead is about 0.7 either way.
      challenger: {
        lead: 0.8,
        groupLead: { spike: 0.4, onset: 1 },
        shared: { spike: 0.6, onset: 1 },
        group: { spike: 0.2, onset: 1.45 },
      },
    },
    tilt: { spike: 0.4, slab: 2, slabChance: 0.2 },
    modelFree: { bands: 4, labelsPerBand: 8, weightStrength: 3 },
    classes: {
      trend: [1.5, 0.7, 0.35],
      mainScale: 0.4,
      interactionScale: 0.25,
      draws: { ofAllCells: 500_000, fewest: 400 },
    },
    process: 0.5,
  },
  sampler: {
    full: {
      drawsPerChain: 1000,
      attempts: [
        { windows: [15, 25, 50, 30], thinning: 1, acceptance: 0.85, maxDepth: 7 },
        { windows: [25, 50, 100, 50], thinning: 2, acceptance: 0.95, maxDepth: 8 },
        { windows: [50, 100, 200, 100], thinning: 3, acceptance: 0.99, maxDepth: 9 },
      ],
      standard: { arms: 40, rHat: 1.01, ess: 1000, divergentShare: 0.001 },
      cellDraws: 8e6,
    },
    quick: {
      drawsPerChain: 100,
      attempts: [
        { windows: [6, 12, 10], thinning: 1, acceptance: 0.8, maxDepth: 6 },
        { windows: [15, 25, 50, 30], thinning: 2, acceptance: 0.95, maxDepth: 8 },
      ],
      standard: { arms: 8, rHat: 1.1, ess: 50, divergentShare: 0.02 },
      cellDraws: 8e6,
    },
  },
  verdicts: { fewestLabels: 10, looks: 10, overshoot: 1.05, blindSpotRatio: 0.02 },
  alternatives: {
    methods: ['robust', 'hierarchical', 'llo', 'unpooled', 'counts'],
    manyProfiles: 30,
    thresholdSteps: { wide: [0.1, 0.25, 0.45, 0.7], narrow: [0.15, 0.45] },
    priorFactors: { wide: [0.25, 0.5, 2, 4], narrow: [0.5, 2] },
    references: 5,
  },
};

export const EDITION_2: Edition = {
  analyse({ samples, ...choices }, onProgress) {
    const fit = fitAudit({ ...(samples[0] as Sample), ...choices, rules: RULES }, 'full', onProgress);
    const results = once(() => ({ edition: 2 as const, ...describeOutcomes(requireBinary(fit)) }));
    return {
      results,
      sensitivity: (report) => analyseSensitivity(requireBinary(fit), results(), report),
      assessment: () => ({ edition: 2, ...assess(fit), agreement: fit.agreement }),
      answer: (question) => answerQuestion(fit, question),
      compare: (comparison) => compareSlices(fit, comparison),
    };
  },
};
