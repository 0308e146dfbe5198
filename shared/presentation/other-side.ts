import { isAmountsOnly } from '../controls';
import { countOf, formatPercent } from '../format';
import { FOUR_FIFTHS } from '../settings';
import { referenceOf } from './compared-gaps';
import { byHarm, isAdverse, unplannedStatements, type GroupAudit, type Placed } from './findings';
import { decisionWords } from './kinds';
import { questionsOf } from './questions';
import type { Defence } from './questions/topic';
import { quoted } from './terms';

/** Edition 1 judges no ratio, and there a gap of a few points can hide one group's being refused far more often. */
function unjudgedRatios({ results, mapping }: GroupAudit): string[] {
  if (isAmountsOnly(mapping)) return [];
  return results.attributes.flatMap((attribute) => {
    const reference = referenceOf(attribute);
    const theirs = 1 - reference.examiner.selectionRate;
    return attribute.groups
      .toSorted((a, b) => b.rows - a.rows)
      .filter(
        ({ ratios, examiner }) =>
          ratios && !('unfavourableRate' in ratios) && (examiner.fisherP ?? 1) < 1 - results.level,
      )
      .filter(
        ({ examiner }) =>
          examiner.belowFourFifthsOfReference === true || (1 - examiner.selectionRate) * FOUR_FIFTHS > theirs,
      )
      .map(
        ({ name, examiner }) =>
          `As counted, ${formatPercent(1 - examiner.selectionRate)} of ${quoted(name)} ${decisionWords('unfavourable', mapping).verb}, against ${formatPercent(theirs)} of ${quoted(reference.name)}. As a ratio that is large, and no verdict here judges ratios.`,
      );
  });
}

/** Where the plan shows no adverse gap: the best reason not to be reassured. */
function againstComfort(
  audit: GroupAudit,
  leading: readonly Placed[],
  all: readonly Placed[],
): string | null {
  const favoured = leading.find(({ verdict, effect }) => verdict === 'gap' && effect === 'favours');
  const unplanned = byHarm(unplannedStatements(audit)).find(isAdverse);
  const open = all.filter(({ verdict }) => verdict === 'inconclusive' || verdict === 'not-estimable').length;
  const concealing = all.find(({ conceals }) => conceals);
  if (concealing)
    return `One comparison that is within tolerance is no sign of equal treatment. ${concealing.sentence}`;
  if (favoured)
    return `A gap in favour of ${quoted(favoured.group.name)} is equally a gap against ${quoted(favoured.attribute.reference)}, the reference.`;
  if (unplanned)
    return `A figure outside the plan, and so weaker evidence, shows an adverse gap. ${unplanned.sentence}`;
  return (
    unjudgedRatios(audit).at(0) ??
    (open > 0
      ? `No adverse gap was shown, but ${countOf(open, 'comparison')} could not rule one out. That is not evidence of equal treatment.`
      : null)
  );
}

/** The strongest fact that tells against the leading finding, whichever way that points. */
export function otherSide(
  audit: GroupAudit,
  leading: readonly Placed[],
  all: readonly Placed[],
): string | null {
  const lead = leading.at(0);
  if (lead?.verdict !== 'gap' || lead.effect === 'favours') return againstComfort(audit, leading, all);
  const subject = { ...audit, attribute: lead.attribute };
  const defences: Defence[] = [
    ...questionsOf(audit.mapping)
      .flatMap(({ topics }) => topics)
      .flatMap((topic) => topic.defence?.(subject, lead.group) ?? []),
    ...byHarm(all)
      .filter(
        ({ group, verdict, effect, conceals }) =>
          (verdict === 'within' && !conceals) ||
          (group === lead.group && verdict === 'gap' && effect === 'favours'),
      )
      .map(({ group, firm, sentence, verdict }) => ({
        sentence: verdict === 'within' ? `${sentence} That is within tolerance.` : sentence,
        strength: (group === lead.group ? 0.6 : 0.1) + (firm ? 0.1 : 0),
      })),
  ].filter(({ sentence }) => !leading.some((each) => sentence.startsWith(each.sentence)));
  return (
    defences.sort((a, b) => b.strength - a.strength).at(0)?.sentence ??
    'No other comparison reached a verdict that weighs against these findings.'
  );
}
