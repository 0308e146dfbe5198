import type { Figure } from '../../figures';
import { countOf, formatCount, formatLevel, listOf, quoted } from '../../wording';
import type { EstimatedGap } from '../../../../../shared/results';
import { distinctFigures, needsOutcomes } from '../fractions';
import { likeliestRegion } from '../results/comparisons';
import type { Evidence } from '../results/evidence';
import { SMALL_GROUP } from '../results/examiner';
import { FEW_LABELS, hasEnoughLabels, type Guard } from '../results/guard';
import type { AttributeResult, GroupResult, Warning } from '../../types';

const NAMES_SHOWN = 4;

/** Doubts about particular groups and verdicts. */
export function findingWarnings(
  evidence: Evidence,
  attributes: readonly AttributeResult[],
  guard: Guard,
): Warning[] {
  return [
    disagreement(attributes),
    fewLabels(evidence),
    smallGroups(attributes),
    manyComparisons(evidence, attributes, guard),
    stoppedEarly(evidence, attributes, guard),
  ].filter((warning) => warning !== null);
}

function groupLabel(group: string, attribute: string): string {
  return `${quoted(group)} (${attribute})`;
}

function namesWhere(attributes: readonly AttributeResult[], test: (group: GroupResult) => boolean): string[] {
  return attributes.flatMap(({ name, groups }) =>
    groups.filter(test).map((group) => groupLabel(group.name, name)),
  );
}

function disagreement(attributes: readonly AttributeResult[]): Warning | null {
  const names = namesWhere(attributes, ({ crossCheck }) =>
    Object.values(crossCheck).some(({ disagrees }) => disagrees),
  );
  if (names.length === 0) return null;
  const message = `For ${listOf(names, NAMES_SHOWN)}, an interval from the labels alone does not overlap the reported one. Either the labelled cases are unlike the rest or the model of the scores fits badly there. Neither figure is safe to rely on until those labels have been checked or more have been taken from the queue.`;
  return { code: 'cross-check-disagrees', message };
}

function fewLabels({ pool, posterior, tallies }: Evidence): Warning | null {
  const code = 'few-labels';
  if (!posterior) {
    const message =
      'No outcome has been labelled, so nothing is said about accuracy or error rates. Favourable rates and impact ratios need no labels and are complete. The rest needs labels.';
    return { code, message };
  }
  const names = pool.population.partitions.flatMap(({ name, groups }, partition) =>
    groups
      .filter((_, group) => !hasEnoughLabels(tallies[partition][group]))
      .map((group) => groupLabel(group, name)),
  );
  if (names.length === 0) return null;
  const message = `There are fewer than ${FEW_LABELS} labels for ${listOf(names, NAMES_SHOWN)}. Accuracy and error rates there rest mostly on assumptions and on other groups, and no verdict on them is firm. More labels, or merging small groups, would change that.`;
  return { code, message };
}

function smallGroups(attributes: readonly AttributeResult[]): Warning | null {
  const names = namesWhere(attributes, ({ examiner }) => examiner.small);
  if (names.length === 0) return null;
  const yardsticks = attributes.filter(({ groups, highest, reference }) =>
    groups.some(({ name, examiner }) => examiner.small && (name === highest || name === reference)),
  );
  const yardstick =
    yardsticks.length === 0
      ? ''
      : ` For ${listOf(
          yardsticks.map(({ name }) => name),
          NAMES_SHOWN,
        )}, the reference or the highest-rate group is among them, which affects every ratio taken against it.`;
  const message = `${listOf(names, NAMES_SHOWN)} ${names.length === 1 ? 'has' : 'each have'} fewer than ${SMALL_GROUP} people, so one or two cases can move a rate by several points.${yardstick} The intervals are a safer guide there than the single figures.`;
  return { code: 'small-groups', message };
}

function verdictsOn(attributes: readonly AttributeResult[], figures: readonly Figure[]): EstimatedGap[] {
  return attributes
    .flatMap(({ groups }) => groups)
    .flatMap(({ gaps }) => (gaps ? distinctFigures(figures).map((figure) => gaps[figure]) : []))
    .filter((gap): gap is EstimatedGap => gap.verdict === 'gap' || gap.verdict === 'within');
}

function manyComparisons(
  { analysis, plan }: Evidence,
  attributes: readonly AttributeResult[],
  { comparisons, firmLevel }: Guard,
): Warning | null {
  const verdicts = verdictsOn(attributes, plan.primaryFigures);
  const weak = verdicts.filter((gap) => likeliestRegion(gap) < firmLevel).length;
  if (comparisons < 2 || weak === 0) return null;
  const message = `The plan makes ${formatCount(comparisons)} comparisons, and among so many some can reach ${formatLevel(analysis.level)} by chance. Of the ${countOf(verdicts.length, 'verdict')} reached, ${formatCount(weak)} ${weak === 1 ? 'does' : 'do'} not clear the stricter bar that allows for this. A provisional verdict is a lead to follow up with more data, not a finding.`;
  return { code: 'many-comparisons', message };
}

function stoppedEarly(
  { plan }: Evidence,
  attributes: readonly AttributeResult[],
  { offPlan }: Guard,
): Warning | null {
  if (offPlan === null || verdictsOn(attributes, plan.primaryFigures.filter(needsOutcomes)).length === 0)
    return null;
  const isShort = offPlan < plan.labelBudget;
  const message = `${countOf(offPlan, 'label')} ${offPlan === 1 ? 'was' : 'were'} collected where the plan called for ${formatCount(plan.labelBudget)}. Stopping when a verdict appears makes a wrong one likelier, so the bar for a firm verdict has been raised. Only firm verdicts are safe to rely on${isShort ? ' until the planned labels are complete' : ''}.`;
  return { code: 'stopped-early', message };
}
