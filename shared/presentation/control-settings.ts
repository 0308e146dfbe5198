import type { ControlsReading } from '../controls';
import { countOf, formatExact, listOf } from '../format';
import type { Amount, Control, Mapping, Stratifier } from '../settings';
import { sentences } from './blocks';
import { quoted } from './terms';

export function stratifierText({ column, cuts = [] }: Stratifier): string {
  return quoted(column) + (cuts.length > 0 ? ` (cut at ${listOf(cuts.map(formatExact))})` : '');
}

export function controlText({ column, levels }: Control): string {
  return quoted(column) + (levels ? ' (as levels)' : '');
}

export function amountText({ column, worse, tolerance = 0 }: Amount): string {
  return `${quoted(column)} (${worse} is worse, tolerance ${formatExact(tolerance)})`;
}

function lackText(people: number): string {
  return countOf(people, 'person lacks', 'people lack');
}

/** The choices of strata, controls and amounts, read back with counts. */
export function controlSentences(mapping: Mapping, reading: ControlsReading | undefined): string[] {
  if (!reading || mapping.kind !== 'binary') return [];
  const { within = [], amounts = [] } = mapping;
  const { strata, controls } = reading;
  const loose = within.filter(({ column }) => controls.every((control) => control.column !== column));
  const measured = [
    (mapping.decision ?? mapping.score)?.column,
    ...reading.amounts.map(({ column }) => column),
  ];
  const own = controls.map(({ column }) => column).filter((column) => measured.includes(column));
  const described = controls.map(({ column, levels, lacking }) => {
    const form = levels === null ? 'a number' : countOf(levels, 'level');
    return `${quoted(column)} (${form}${lacking > 0 ? `; ${lackText(lacking)} it` : ''})`;
  });
  return [
    ...reading.amounts.map(({ column, rows, lowest, highest }, place) => {
      const { worse, tolerance = 0 } = amounts[place];
      return sentences(
        `${countOf(rows, 'person has', 'people have')} an amount in ${quoted(column)}, from ${formatExact(lowest)} to ${formatExact(highest)}, and a ${worse} one is worse.`,
        tolerance > 0
          ? `A gap of up to ${formatExact(tolerance)} is tolerated.`
          : 'No gap in it is tolerated.',
      );
    }),
    ...(strata
      ? [
          sentences(
            `Groups are also compared within ${countOf(strata.count, 'stratum', 'strata')} of ${listOf(within.map(stratifierText))}.`,
            strata.lacking > 0 && `${lackText(strata.lacking)} a stratum.`,
          ),
        ]
      : []),
    ...(controls.length > 0
      ? [
          sentences(
            `A regression holds equal ${listOf(described)}.`,
            own.length > 0 && `No column is a control for what is read from it: ${listOf(own.map(quoted))}.`,
            loose.length > 0 &&
              `It is a separate comparison, and does not hold ${listOf(loose.map(({ column }) => quoted(column)))} equal.`,
          ),
        ]
      : []),
  ];
}
