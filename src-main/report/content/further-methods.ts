import { list, type Block } from '../../../shared/presentation/blocks';
import type { GroupResult, Results } from '../../../shared/results';

/** How each figure beyond the plain rates was worked out, for those that the audit has. */
export function furtherMethodBlocks({ attributes, effectiveRows }: Results): Block[] {
  const has = (read: (group: GroupResult) => unknown): boolean =>
    attributes.some(({ groups }) => groups.some(read));
  return list([
    has(({ ratios }) => ratios?.unfavourableRate) &&
      'A ratio of unfavourable rates is judged in the same way as a gap, against its own tolerance.',
    has(({ within }) => within) &&
      'Within strata, the gap is standardised to the group’s own mix, over the strata that hold both groups. The odds ratio is Mantel and Haenszel’s.',
    has(({ adjusted }) => adjusted) &&
      'With controls, one logistic regression is fitted over all groups. The gap is the group’s mean prediction minus the same people’s as members of the reference. Its interval is a large-sample one.',
    has(({ amounts }) => amounts?.length) &&
      'A gap in an amount is a difference of means, or with controls a coefficient of least squares with HC1 errors. Its tolerance is in the amount’s own unit.',
    has(({ metrics }) => metrics.auc) &&
      'The AUC counts ties as half. Risk at equal score sets a group’s outcome rate against the reference’s at the group’s own scores.',
    has(({ proxy }) => proxy) &&
      'Where groups are proxied, error rates count each row towards each group by its probability. Only a proxy corrected by a random sample of known groups can give a firm verdict.',
    effectiveRows !== undefined &&
      'Sampling weights change the estimates and add no evidence: intervals use the effective sample size.',
  ]);
}
