import type { Warning } from '../../../shared/estimates';
import type { LabelTally } from '../../../shared/trail';
import { fisherExact } from '../../stats/fisher-exact';

const FALSE_ALARM_RATE = 0.05;

/** Each group against all the rest, by Fisher's exact test with Bonferroni's allowance for the number of groups. */
export function notFoundWarnings({ byGroup }: LabelTally): Warning[] {
  return byGroup.flatMap(({ attribute, groups }) => {
    const sought = groups
      .map(({ name, labelled, notFound, skipped }) => ({ name, lost: notFound, found: labelled + skipped }))
      .filter(({ lost, found }) => lost + found > 0);
    const allLost = sought.reduce((total, { lost }) => total + lost, 0);
    const allFound = sought.reduce((total, { found }) => total + found, 0);
    // With two groups, both tests are the same one.
    const tests = sought.length === 2 ? 1 : sought.length;
    return sought.flatMap(({ name, lost, found }): Warning[] => {
      const otherLost = allLost - lost;
      const otherFound = allFound - found;
      const losesMore = lost * otherFound > otherLost * found;
      if (
        !losesMore ||
        fisherExact(lost, lost + found, otherLost, otherLost + otherFound) >= FALSE_ALARM_RATE / tests
      )
        return [];
      const message = `Files were not found for ${lost} of ${lost + found} cases sought in "${name}" (${attribute}), against ${otherLost} of ${otherLost + otherFound} in the other groups. If missing files differ from those found, this group's figures are biased. Only the institution can say why they are missing.`;
      return [{ code: 'not-found-differs', message }];
    });
  });
}
