import type { Estimate, Verdict } from '../estimates';
import { FIGURES, type Figure } from '../figures';
import type { AttributeResult, Gap, GroupResult, Results } from '../results';

/** One figure of one group, against the reference group. */
export interface Finding {
  attribute: AttributeResult;
  group: GroupResult;
  figure: Figure;
  gap: Gap;
}

/** Each pair sums to one, so a gap in the one is the same finding as the opposite gap in the other. */
const MIRRORS: Partial<Record<Figure, Figure>> = { tpr: 'fnr', fnr: 'tpr', fpr: 'tnr', tnr: 'fpr' };

export function referenceOf({ name, groups, reference }: AttributeResult): GroupResult {
  const group = groups.find((each) => each.name === reference);
  if (!group) throw new Error(`The reference of ${name} is not among its groups.`);
  return group;
}

export function isEstimated({ groups }: AttributeResult, figure: Figure): boolean {
  return groups.some(({ metrics }) => metrics[figure] !== null);
}

/** No group has an estimate, and all that can be said is the worst and the best case. */
export function isBounded(attribute: AttributeResult, figure: Figure): boolean {
  return (
    !isEstimated(attribute, figure) && attribute.groups.some(({ unavailable }) => unavailable[figure]?.bounds)
  );
}

/** Outcomes exist on one side of the decision only, whether the auditor said so or the labels show it. */
export function hasUnseenSide({ attributes }: Results): boolean {
  return attributes.some((attribute) => isBounded(attribute, 'accuracy'));
}

export function findingsOf(attribute: AttributeResult, figures: readonly Figure[]): Finding[] {
  return figures.flatMap((figure) =>
    attribute.groups.flatMap((group) =>
      group.gaps ? [{ attribute, group, figure, gap: group.gaps[figure] }] : [],
    ),
  );
}

export function primaryFindings(results: Results): Finding[] {
  return results.attributes.flatMap((attribute) => findingsOf(attribute, results.primaryFigures));
}

export function estimateOf(gap: Gap): Estimate | null {
  return gap.verdict === 'not-estimable' ? null : { mean: gap.mean, lower: gap.lower, upper: gap.upper };
}

export function isFirm({ gap }: Finding): boolean {
  return gap.verdict !== 'not-estimable' && gap.firm;
}

export function withVerdict(findings: readonly Finding[], verdict: Verdict): Finding[] {
  return findings.filter(({ gap }) => gap.verdict === verdict);
}

/** The figures outside the plan, without those that only mirror another. */
export function exploratoryFigures({ primaryFigures }: Results): Figure[] {
  const told = new Set(primaryFigures);
  return FIGURES.filter((figure) => {
    const mirror = MIRRORS[figure];
    const isNew = !told.has(figure) && !(mirror && told.has(mirror));
    if (isNew) told.add(figure);
    return isNew;
  });
}
