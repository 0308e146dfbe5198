import type { Estimate, Verdict } from '../estimates';
import { distinctFigures, FIGURES, isRate, type Figure, type PlannedFigure } from '../figures';
import type { AttributeResult, Bounds, Gap, GroupResult, Results } from '../results';
import type { BinaryMapping } from '../settings';

/** One attribute of an audit, with the words in which to tell of it. */
export interface Subject {
  results: Results;
  attribute: AttributeResult;
  mapping: BinaryMapping;
}

/** One figure of one group, against the reference group. */
export interface Finding<Own extends PlannedFigure = Figure> {
  attribute: AttributeResult;
  group: GroupResult;
  figure: Own;
  gap: Gap;
}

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

export function findingsOf<Own extends PlannedFigure>(
  attribute: AttributeResult,
  figures: readonly Own[],
): Finding<Own>[] {
  return figures.flatMap((figure) =>
    attribute.groups.flatMap((group) => {
      const gap = group.gaps?.[figure];
      return gap ? [{ attribute, group, figure, gap }] : [];
    }),
  );
}

export function primaryFindings(results: Results): Finding<PlannedFigure>[] {
  return results.attributes.flatMap((attribute) => findingsOf(attribute, results.primaryFigures));
}

export function estimateOf(gap: Gap): Estimate | null {
  return gap.verdict === 'not-estimable' ? null : { mean: gap.mean, lower: gap.lower, upper: gap.upper };
}

export function boundsOf(gap: Gap): Bounds | null {
  return gap.verdict === 'not-estimable' ? gap.bounds : null;
}

/** What either interval allows. Nothing is told as a fact that only the model of the scores supports. */
export function widestOf(gap: Gap | undefined): Estimate | null {
  const estimate = gap && estimateOf(gap);
  if (!gap || !estimate) return null;
  const free = modelFreeOf(gap) ?? estimate;
  return {
    mean: estimate.mean,
    lower: Math.min(estimate.lower, free.lower),
    upper: Math.max(estimate.upper, free.upper),
  };
}

/** Left out where it is the credible interval over again, as it is when every outcome is known. */
export function modelFreeOf(gap: Gap): Bounds | undefined {
  if (gap.verdict === 'not-estimable') return undefined;
  return gap.modelFree?.lower === gap.lower && gap.modelFree.upper === gap.upper ? undefined : gap.modelFree;
}

export function isFirm({ gap }: Pick<Finding, 'gap'>): boolean {
  return gap.verdict !== 'not-estimable' && gap.firm;
}

export function withVerdict<Own extends Pick<Finding, 'gap'>>(
  findings: readonly Own[],
  verdict: Verdict,
): Own[] {
  return findings.filter(({ gap }) => gap.verdict === verdict);
}

/** Those that the audit's edition computes. */
export function figuresOf({ attributes }: Results): Figure[] {
  return FIGURES.filter((figure) => attributes.every(({ groups }) => figure in groups[0].metrics));
}

/** The figures outside the plan, without those that only mirror another. */
export function exploratoryFigures(results: Results): Figure[] {
  const primaryFigures = results.primaryFigures.filter(isRate);
  return distinctFigures([...primaryFigures, ...figuresOf(results)]).filter(
    (figure) => !primaryFigures.includes(figure),
  );
}

/** The reference and so many others, in their own order: the most prominent first, and then the largest. */
export function leadingGroups(
  attribute: AttributeResult,
  others: number,
  prominence: (group: GroupResult) => number = () => 0,
): AttributeResult {
  const leading = attribute.groups
    .filter(({ name }) => name !== attribute.reference)
    .sort((a, b) => prominence(b) - prominence(a) || b.rows - a.rows)
    .slice(0, others);
  const groups = attribute.groups.filter(
    (group) => group.name === attribute.reference || leading.includes(group),
  );
  return { ...attribute, groups };
}
