import type { Warning } from '../../../shared/estimates';
import { countOf, formatCount } from '../../../shared/format';
import { quoted } from '../../../shared/presentation/terms';
import type { LabelTally } from '../../../shared/trail';

/** Labelling at the keyboard always leaves a case or two open. */
const FEWEST_UNANSWERED = 5;
const UNANSWERED_SHARE = 0.05;

/** Doubts for whoever reads the figures. They name groups of open cases, so a labeller's screen does not show them. */
export function tallyWarnings(tally: LabelTally): Warning[] {
  return [unanswered(tally), overruled(tally)].filter((warning) => warning !== null);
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
      groups.map((group) => ({
        ...group,
        attribute,
        missing: group.requested - group.labelled - group.notFound,
      })),
    )
    .sort((a, b) => b.missing - a.missing)
    .at(0);
  const where = most?.missing
    ? ` The most are in ${quoted(most.name)} (${most.attribute}): ${formatCount(most.missing)} of its ${formatCount(most.requested)}.`
    : '';
  const message = `${formatCount(missing)} of the ${formatCount(asked)} cases asked for are still open, were skipped, or were left out afterwards.${where} The figures assume that these are like the cases answered. If answers were withheld for what they would show, even a firm verdict can be wrong.`;
  return { code: 'unanswered-cases', message };
}

function overruled({ overruling }: LabelTally): Warning | null {
  if (overruling === 0) return null;
  const message = `For ${countOf(overruling, 'case')}, the label differs from the outcome in the file, and the label is used. The file’s other outcomes may be as doubtful.`;
  return { code: 'overruled-outcomes', message };
}
