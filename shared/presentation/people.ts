import { countOf, formatCount, formatPercent, listOf } from '../format';
import type { PopulationSummary } from '../population';
import { SURE } from '../proxies';
import type { Attribute, Settings } from '../settings';
import { sentences } from './blocks';
import { quoted } from './terms';

function proxySentence(
  { name, column, proxy }: Attribute,
  { attributes, analysed }: PopulationSummary,
): string[] {
  const counts = attributes.find((each) => each.name === name)?.proxy;
  if (!proxy || !counts) return [];
  const known = `${quoted(column)} gives the group of ${countOf(counts.known, 'person', 'people')}`;
  return [
    sentences(
      `${listOf(proxy.columns.map((each) => quoted(each.column)))} give each person’s chance of each group by ${name}, so those groups’ sizes are expected numbers.`,
      proxy.known === 'some' && `${known}, which overrides their proxy.`,
      proxy.known === 'random' && `${known}, taken as a random sample from which to correct the proxy.`,
      counts.known < analysed &&
        `The proxy is ${formatPercent(SURE, 0)} sure of ${formatCount(counts.sure)} of ${counts.known > 0 ? 'the other ' : ''}${formatCount(analysed - counts.known)}.`,
    ),
  ];
}

/** Wherever a row is not simply one person in one group, what it is, with counts. */
export function peopleSentences(
  { mapping, attributes }: Pick<Settings, 'mapping' | 'attributes'>,
  population: PopulationSummary,
): string[] {
  const { frequency, weight, person, keep = 'first' } = mapping;
  const { read, analysed, weights, repeats } = population;
  return [
    frequency &&
      `Each row stands for as many people as ${quoted(frequency)} says, ${formatCount(read)} in all. Every count is of people, and no row can be labelled.`,
    weight &&
      weights &&
      `Each case is weighted by ${quoted(weight)}. As evidence, the ${countOf(analysed, 'case')} are then worth about ${formatCount(weights.effective)}.`,
    person &&
      repeats &&
      sentences(
        `Only the ${keep} row of each person in ${quoted(person)} is kept, in the file’s order, which leaves out ${countOf(repeats.removed, 'row')}.`,
        repeats.unnamed > 0 &&
          `Rows with no person, of which there are ${formatCount(repeats.unnamed)}, are each kept.`,
      ),
    ...attributes.flatMap((attribute) => proxySentence(attribute, population)),
  ].filter((sentence) => typeof sentence === 'string');
}
