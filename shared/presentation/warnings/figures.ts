import { ESTIMATORS } from '../../estimators';
import {
  countOf,
  formatCount,
  formatExact,
  formatLevel,
  formatPercent,
  formatSize,
  listOf,
} from '../../format';
import type { Diagnostics } from '../../results';
import type { Method } from '../../settings';
import { quoted } from '../terms';
import { groupList, kindsAbout, NAMES_SHOWN, type GroupRef } from './kind';

const kind = kindsAbout('audit');
const ofClassifier = kindsAbout('classifier');

const ECE_RUNS_HIGH =
  'Calibration error (ECE) adds up gaps whichever way they run, so chance pushes its estimate upwards.';

/** Doubts about the estimator, and about particular groups, classes and verdicts. */
export const FIGURE_WARNINGS = {
  proxyAlone: kind<{ attribute: string }>(
    'proxy-alone',
    ({ attribute }) =>
      `Groups by ${attribute} rest on a proxy that no random sample of known groups has checked. A proxy can miss a gap or make one, and its intervals do not allow for that, so no verdict by ${attribute} is firm.`,
  ),
  knownUnevenly: kind<{ attribute: string }>(
    'known-not-random',
    ({ attribute }) =>
      `The people whose ${attribute} is known were said to be a random sample, but they differ from the rest in their decisions or their proxy beyond chance. The calibrated reading may be biased, so no verdict by ${attribute} is firm.`,
  ),
  sampler: kind<Diagnostics>('sampler', ({ rHat, bulkEss, tailEss, divergences, attempts }) => {
    const effective = bulkEss === null || tailEss === null ? null : Math.min(bulkEss, tailEss);
    return `The computation behind the intervals did not pass its own checks after ${countOf(attempts, 'attempt')} (R-hat ${rHat?.toFixed(3) ?? 'undefined'}, effective draws ${formatCount(effective)}, ${countOf(divergences, 'divergence')}), so figures that need outcomes may be off and no verdict on them is firm. The model-free intervals do not depend on it. More labels, or merging very small groups, usually mends this.`;
  }),
  extremeScores: kind<{ discounted: boolean }>(
    'extreme-scores',
    ({ discounted }) =>
      `Most scores are almost exactly 0 or 1, which usually means that the model is overconfident. ${discounted ? 'They are given less weight, so intervals are wider until labels come in' : 'This estimator takes them nearly at their word, so its intervals may be far too narrow'}. The error rates need at least 100 labels to be relied on.`,
  ),
  narrowPrior: kind<{ priorScale: number }>(
    'narrow-prior',
    ({ priorScale }) =>
      `The prior scale is ${formatExact(priorScale)}, below the default of 1. That assumes that a score means nearly the same in every group, which narrows the intervals without evidence. No verdict on outcomes is marked firm.`,
  ),
  publishedMethod: kind<{ method: Method; level: number; chosen: boolean }>(
    'published-method',
    ({ method, level, chosen }) => {
      const flaw =
        ESTIMATORS[method].fillsIn === 'chances'
          ? `It leaves out the chance in each unlabelled outcome and trusts the shape of its curve, so its ${formatLevel(level)} intervals cover the truth less often than they claim, and more so as labels accumulate. No verdict that rests on it is marked firm.`
          : chosen
            ? 'It treats the labels as a random sample, but these were chosen, so its figures are biased and its intervals may not cover the truth. No verdict that rests on it is marked firm.'
            : 'It ignores the unlabelled rows, so its intervals cover the truth when labels are a random sample but are wider than they need be.';
      return `The estimator "${method}" is used as published. ${flaw} The default, "robust", is the one meant for findings that must be defended.`;
    },
  ),
  unusedSettings: kind<{ settings: string[]; cause: 'binary' | 'classes' | 'known' | 'amounts' }>(
    'unused-setting',
    ({ settings, cause }) =>
      `The choice of ${listOf(settings)} changes no figure here, since ${{ binary: 'it is for a model with classes', classes: 'it is for a model with two outcomes', known: 'every outcome is known and the figures are counted', amounts: 'there are only amounts, each with a tolerance of its own' }[cause]}.`,
  ),
  onlyInAudit: kind<{ settings: string[] }>(
    'unused-setting',
    ({ settings }) => `This gives no figures for ${listOf(settings)}. The commands “audit” and “results” do.`,
  ),
  disagreement: kind<{ groups: GroupRef[] }>(
    'cross-check-disagrees',
    ({ groups }) =>
      `For ${groupList(groups)}, a model-free interval does not overlap the credible one. Either the labelled cases are unlike the rest or the model of the scores fits badly there. Neither figure is safe to rely on until those labels have been checked or more have been taken from the queue.`,
  ),
  noLabels: kind(
    'few-labels',
    () =>
      'No outcome has been labelled, so nothing is said about accuracy or error rates. Favourable rates and impact ratios need no labels and are complete. The rest needs labels.',
  ),
  fewLabels: kind<{ groups: GroupRef[]; fewest: number }>(
    'few-labels',
    ({ groups, fewest }) =>
      `There are fewer than ${fewest} labels for ${groupList(groups)}. Accuracy and error rates there rest mostly on assumptions and on other groups, so no verdict on them is firm, and a group with no label gets none. More labels, or merging small groups, would change that.`,
  ),
  smallGroups: kind<{ groups: GroupRef[]; size: number; yardsticks: string[] }>(
    'small-groups',
    ({ groups, size, yardsticks }) =>
      `${groupList(groups)} ${groups.length === 1 ? 'has' : 'each have'} fewer than ${size} people, so one or two cases can move a rate by several points.${yardsticks.length > 0 ? ` For ${listOf(yardsticks, NAMES_SHOWN)}, the reference group is among them, which affects every ratio taken against it.` : ''} The intervals are a safer guide there than the single figures.`,
  ),
  lostRows: kind<{
    cause: 'unusable' | 'excluded';
    groups: GroupRef[];
    reference: string;
    share: number;
    referenceShare: number;
  }>('lost-rows', ({ cause, groups, reference, share, referenceShare }) => {
    const shares = `${formatPercent(share)} of ${groupList(groups.slice(0, 1))} and ${formatPercent(referenceShare)} of ${quoted(reference)}`;
    return cause === 'excluded'
      ? `The exclusions fall unevenly: they leave out ${shares}. The findings say nothing of those people, and a disparity could lie among them.`
      : `The rows of ${shares} could not be used. A disparity could lie among those people, so no verdict of within tolerance is firm for ${groups.length === 1 ? 'that group' : groupList(groups)}. Only the institution can supply what the rows lack.`;
  }),
  unevenTiers: kind<
    GroupRef & Record<'reference' | 'from', string> & Record<'share' | 'referenceShare', number>
  >(
    'uneven-tiers',
    ({ attribute, group, reference, from, share, referenceShare }) =>
      `The verdicts on rates are for the audited cut only, and another cut shows a gap beyond the tolerance: ${formatPercent(share)} of ${groupList([{ attribute, group }])} are rated ${quoted(from)} or riskier, against ${formatPercent(referenceShare)} of ${quoted(reference)}.`,
  ),
  manyComparisons: kind<Record<'comparisons' | 'level', number>>(
    'many-comparisons',
    ({ comparisons, level }) =>
      `The plan makes ${formatCount(comparisons)} comparisons, and among so many some can reach ${formatLevel(level)} by chance. Some verdicts do not clear the stricter bar that allows for this. A provisional verdict is a lead to follow up with more data, not a finding.`,
  ),
  stoppedEarly: kind<{ collected: number; budget: number }>(
    'stopped-early',
    ({ collected, budget }) =>
      `${countOf(collected, 'label was', 'labels were')} collected where the plan called for ${formatCount(budget)}. Stopping when a verdict appears makes a wrong one likelier, so the bar for a firm verdict has been raised. Only firm verdicts are safe to rely on${collected < budget ? ' until the planned labels are complete' : ''}.`,
  ),

  oneSideAssessed: ofClassifier<{ prediction: string }>(
    'one-sided-labels',
    ({ prediction }) =>
      `No outcome can ever be seen for cases with the ${prediction} prediction, so they are left out. These figures describe the other cases only.`,
  ),
  extremeConfidence: ofClassifier<Record<'above' | 'share' | 'labels', number>>(
    'extreme-scores',
    ({ above, share, labels }) =>
      `The model states a confidence above ${formatPercent(above, 0)} for ${formatPercent(share, 0)} of the cases. The assessment starts from its word, so if it is overconfident, accuracy is overstated and the intervals are too narrow. They need at least ${labels} labels, or the uniform prior, to be relied on.`,
  ),
  thinPool: ofClassifier<{ labelled: number }>(
    'few-labels',
    ({ labelled }) =>
      `${labelled === 0 ? 'No case is' : `Only ${countOf(labelled, 'case is', 'cases are')}`} labelled, so these figures rest largely on the prior. They need more labels to be relied on.`,
  ),
  thinClasses: ofClassifier<Record<'thin' | 'classes' | 'fewest', number>>(
    'few-labels',
    ({ thin, classes, fewest }) =>
      `${thin} of the ${classes} predicted classes ${thin === 1 ? 'has' : 'have'} fewer than ${fewest} labels. The figures of such a class lean on the prior, and the intervals for its accuracy, its calibration error, its cost and mistakes not yet seen can be too narrow. They need more labels to be relied on.`,
  ),
  eceNoise: ofClassifier<{ floor: number; ece: number }>(
    'ece-bias',
    ({ floor, ece }) =>
      `${ECE_RUNS_HIGH} With these labels a perfectly calibrated model would show about ${formatSize(floor)} points; this one shows ${formatSize(ece)} points. The figures for classes and groups are pushed up further. More labels or fewer bins reduce the effect.`,
  ),
  sliceEceNoise: ofClassifier(
    'ece-bias',
    () =>
      `${ECE_RUNS_HIGH} That matters little overall, but a class or group with few labels can look worse calibrated than it is.`,
  ),
};
