import type { AttributeResult, GroupResult } from '../../../shared/results';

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
