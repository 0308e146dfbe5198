import type { AttributeResult, GroupResult } from '../../../shared/results';

/** The reference and so many others, in their own order: first any that stand out, and then the largest. */
export function leadingGroups(
  attribute: AttributeResult,
  others: number,
  standsOut: (group: GroupResult) => boolean = () => false,
): AttributeResult {
  const leading = attribute.groups
    .filter(({ name }) => name !== attribute.reference)
    .sort((a, b) => Number(standsOut(b)) - Number(standsOut(a)) || b.rows - a.rows)
    .slice(0, others);
  const groups = attribute.groups.filter(
    (group) => group.name === attribute.reference || leading.includes(group),
  );
  return { ...attribute, groups };
}
