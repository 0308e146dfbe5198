import type { Agreement } from '../../../shared/outcomes';
import { countedShare } from './follow-up';

/**
 * Cohen's kappa. Its interval is that of the share who disagree, over the disagreement that chance would give. Unlike
 * the large-sample standard error, that keeps a width where a few dozen cases all agree.
 */
export function agreementOf(
  pairs: readonly (readonly [first: string, second: string])[],
  level: number,
): Omit<Agreement, 'adjudicated' | 'unread'> {
  const cases = pairs.length;
  const agreed = pairs.filter(([first, second]) => first === second).length;
  const seconds = new Map<string, number>();
  for (const [, second] of pairs) seconds.set(second, (seconds.get(second) ?? 0) + 1);
  const matches = pairs.reduce((sum, [first]) => sum + (seconds.get(first) ?? 0), 0);
  const byChance = 1 - matches / (cases * cases);
  const disagreement = countedShare(cases - agreed, cases, level);
  const kappaAt = (share: number): number => Math.max(-1, 1 - share / byChance);
  const { mean, lower, upper } = disagreement;
  const kappa = byChance > 0 ? { mean: kappaAt(mean), lower: kappaAt(upper), upper: kappaAt(lower) } : null;
  return { cases, agreed, kappa, disagreement };
}
