import type { Warning } from '../../../shared/estimates';
import { distinctFigures, needsOutcomes, type PlannedFigure } from '../../../shared/figures';
import { when } from '../../../shared/presentation/tables';
import { warn } from '../../../shared/presentation/warnings';
import type { GroupRef } from '../../../shared/presentation/warnings/kind';
import type { AttributeResult, EstimatedGap, Gap, GroupResult } from '../../../shared/results';
import { SMALL_GROUP } from '../figures/examiner';
import type { BinaryFit } from '../figures/group-rates';
import { hasEnoughLabels, likeliestRegion, type Guard } from '../findings/guard';

/** Doubts about particular groups and verdicts. */
export function findingWarnings(
  { labels, analysis, plan, rules, unanswered }: BinaryFit,
  attributes: readonly AttributeResult[],
  { comparisons, firmLevel, offPlan }: Guard,
): Warning[] {
  const groupsWhere = (test: (group: GroupResult) => boolean): GroupRef[] =>
    attributes.flatMap(({ name, groups }) =>
      groups.filter(test).map((group) => ({ attribute: name, group: group.name })),
    );
  const verdictsOn = (figures: readonly PlannedFigure[]): EstimatedGap[] =>
    attributes
      .flatMap(({ groups }) => groups)
      .flatMap(({ gaps }) => (gaps ? distinctFigures(figures).flatMap((figure) => gaps[figure] ?? []) : []))
      .filter((gap): gap is EstimatedGap => gap.verdict === 'gap' || gap.verdict === 'within');

  const disputed = groupsWhere(({ crossCheck }) =>
    Object.values(crossCheck).some(({ disagrees }) => disagrees),
  );
  const shaken = groupsWhere(({ gaps = {} }) =>
    Object.values<Gap>(gaps).some((gap) => 'overturnable' in gap),
  );
  const thin = groupsWhere((group) => !hasEnoughLabels(group, rules));
  const small = groupsWhere(({ examiner }) => examiner.small);
  const yardsticks = attributes
    .filter(({ groups, reference }) =>
      groups.some(({ name, examiner }) => examiner.small && name === reference),
    )
    .map(({ name }) => name);
  const isAnyWeak = verdictsOn(plan.primaryFigures).some((gap) => likeliestRegion(gap) < firmLevel);
  const stopped = offPlan !== null && verdictsOn(plan.primaryFigures.filter(needsOutcomes)).length > 0;
  return [
    ...when(disputed.length > 0, warn('disagreement', { groups: disputed })),
    ...when(shaken.length > 0, warn('overturnable', { groups: shaken, cases: unanswered.length })),
    ...(labels.length === 0
      ? when(plan.primaryFigures.some(needsOutcomes), warn('noLabels', {}))
      : when(thin.length > 0, warn('fewLabels', { groups: thin, fewest: rules.verdicts.fewestLabels }))),
    ...when(small.length > 0, warn('smallGroups', { groups: small, size: SMALL_GROUP, yardsticks })),
    ...when(comparisons > 1 && isAnyWeak, warn('manyComparisons', { comparisons, level: analysis.level })),
    ...(stopped ? [warn('stoppedEarly', { collected: offPlan, budget: plan.labelBudget })] : []),
  ];
}
