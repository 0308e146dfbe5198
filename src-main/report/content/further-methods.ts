import { list, type Block } from '../../../shared/presentation/blocks';
import type { GroupResult, Results } from '../../../shared/results';

/** How each figure beyond the plain rates was worked out, for those that the audit has. */
export function furtherMethodBlocks({ attributes, effectiveRows }: Results): Block[] {
  const has = (read: (group: GroupResult) => unknown): boolean =>
    attributes.some(({ groups }) => groups.some(read));
  return list([
    has(({ ratios }) => ratios?.unfavourableRate) &&
      'A ratio of unfavourable rates is judged in the same way as a gap, against its own tolerance.',
    has(({ metrics }) => metrics.auc) &&
      'The AUC counts ties as half. Risk at equal score sets a group’s outcome rate against the reference’s at the group’s own scores.',
    has(({ proxy }) => proxy) &&
      'Where groups are proxied, error rates count each row towards each group by its probability. Only a proxy corrected by a random sample of known groups can give a firm verdict.',
    effectiveRows !== undefined &&
      'Sampling weights change the estimates and add no evidence: intervals use the effective sample size.',
  ]);
}
