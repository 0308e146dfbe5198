import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { LabelTally } from '../../../shared/trail';
import { fisherExact } from '../../stats/fisher-exact';

/** Labelling at the keyboard always leaves a case or two open. */
const FEWEST_UNANSWERED = 5;
const UNANSWERED_SHARE = 0.05;

/** Doubts for whoever reads the figures. They name groups of open cases, so a labeller's screen does not show them. */
export function tallyWarnings(tally: LabelTally): Warning[] {
  return [
    unanswered(tally),
    tally.overruling > 0 ? warn('overruled', { cases: tally.overruling }) : null,
  ].filter((warning) => warning !== null);
}

/** Withholding awkward answers biases the figures just as choosing the cases would. */
function unanswered({
  random,
  chosen,
  open,
  notFound,
  skipped,
  leftOut,
  byGroup,
}: LabelTally): Warning | null {
  const [labelled, missing] = [random + chosen, open + skipped + leftOut];
  const asked = labelled + notFound + missing;
  if (labelled === 0 || missing < FEWEST_UNANSWERED || missing <= UNANSWERED_SHARE * asked) return null;
  const most = byGroup
    .flatMap(({ attribute, groups }) =>
      groups.map(({ name, requested, labelled, notFound }) => ({
        attribute,
        group: name,
        asked: requested,
        missing: requested - labelled - notFound,
      })),
    )
    .sort((a, b) => b.missing - a.missing)
    .at(0);
  return warn('unanswered', { missing, asked, most: most?.missing ? most : null });
}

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
      return [
        warn('notFoundDiffers', {
          attribute,
          group: name,
          lost,
          sought: lost + found,
          otherLost,
          otherSought: otherLost + otherFound,
        }),
      ];
    });
  });
}
