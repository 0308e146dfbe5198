import { countOf, formatCount, formatDate } from '../format';
import { mappingFor, UNFINISHED } from '../outcomes';
import type { PopulationSummary } from '../population';
import type { BinaryMapping } from '../settings';
import { outcomeText, quoted } from './terms';

/** The other outcomes and the follow-up window, said back with the counts that they give. */
export function furtherOutcomeSentences(
  mapping: BinaryMapping,
  { binary, analysed, waterfall }: PopulationSummary,
): string[] {
  const others = (mapping.otherOutcomes ?? []).map(({ name, outcome }, place) => {
    const counts = binary?.otherOutcomes?.[place];
    if (!outcome || !counts)
      return `The outcome ${quoted(name)} has no column, so each must come from labelling.`;
    return (
      `${quoted(outcome.column)} gives the outcome ${quoted(name)} for ${formatCount(counts.supplied)} of ${countOf(analysed, 'case')}. ` +
      `Of those, ${formatCount(counts.suppliedPositive)} ${outcomeText('positive', mappingFor(mapping, name))}.`
    );
  });
  if (!mapping.followUp) return others;
  const { started, windowDays, asOf } = mapping.followUp;
  const setAside = waterfall.findLast(({ label }) => label === UNFINISHED)?.rows ?? 0;
  const followed = `been followed for ${countOf(windowDays, 'day')} from ${quoted(started)} by ${formatDate(asOf)}`;
  return [
    ...others,
    setAside === 0
      ? `Every case had ${followed}.`
      : `${countOf(setAside, 'case')} had not ${followed}. Such cases are set aside, whatever their outcome.`,
  ];
}
