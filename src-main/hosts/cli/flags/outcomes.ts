import { Option } from 'commander';
import { binaryColumnOf } from '../../../../shared/codes';
import type { BinaryMapping } from '../../../../shared/settings';
import { given, numberFlag, repeatedFlag, splitColumn, usageError } from './values';

export interface OutcomeFlags {
  alsoOutcome?: string[];
  alsoEvent?: string[];
  alsoDefinition?: string[];
  started?: string;
  windowDays?: number;
  asOf?: string;
  /** Empty under `amend --clear follow-up`. */
  followUp?: [];
}

export const OUTCOME_FLAGS = [
  repeatedFlag(
    '--also-outcome <name[=column[=value]]>',
    'another outcome of the same cases; with no column, it comes from labels alone',
  ),
  repeatedFlag('--also-event <name=words>', 'that outcome in words, to follow "will"'),
  repeatedFlag('--also-definition <name=text>', 'what counts as that outcome'),
  new Option('--started <column>', "the date on which each case's follow-up began"),
  numberFlag('--window-days <days>', 'how long each case must have been followed'),
  new Option('--as-of <date>', 'the day on which the data was drawn, such as 2024-12-31'),
];

type Parts = Pick<BinaryMapping, 'otherOutcomes' | 'followUp'>;

function splitName(argument: string): [name: string, rest: string] {
  const [name, ...rest] = argument.split('=');
  return [name.trim(), rest.join('=')];
}

function otherOutcomesFrom(
  flags: OutcomeFlags,
  was: Parts | null,
  columns: readonly string[],
): Parts['otherOutcomes'] {
  const pairs = flags.alsoOutcome?.map((text): [string, string] =>
    columns.includes(text) ? [text, text] : splitName(text),
  );
  const named =
    pairs &&
    [...new Set(pairs.map(([name]) => name))].map((name) => {
      const parts = pairs.flatMap(([own, rest]) =>
        own === name && rest !== '' ? splitColumn(rest, columns) : [],
      );
      if (name === '' || parts.some(({ column }) => column !== parts[0].column))
        throw usageError(
          'Each --also-outcome takes a name of its own and one column, as in --also-outcome violent=violent_rearrest.',
        );
      const outcome =
        parts.length === 0
          ? null
          : binaryColumnOf(
              parts[0].column,
              parts.flatMap(({ value }) => value ?? []),
            );
      return { ...was?.otherOutcomes?.find((other) => other.name === name), name, outcome };
    });
  const others = structuredClone(named ?? was?.otherOutcomes ?? []);
  for (const [key, texts] of [
    ['event', flags.alsoEvent],
    ['definition', flags.alsoDefinition],
  ] as const)
    for (const [name, text] of (texts ?? []).map(splitName)) {
      const other = others.find((each) => each.name === name);
      if (!other || text.trim() === '')
        throw usageError(
          `--also-${key} takes the name of an --also-outcome and its words, as in --also-${key} "absent=fail to appear".`,
        );
      other[key] = text;
    }
  return others.length > 0 ? others : undefined;
}

function followUpFrom(flags: OutcomeFlags, was: Parts | null): Parts['followUp'] {
  const kept = flags.followUp ? undefined : was?.followUp;
  const { started, windowDays, asOf } = { ...kept, ...given(flags) };
  if ((started ?? windowDays ?? asOf) === undefined) return undefined;
  if (started === undefined || windowDays === undefined || asOf === undefined)
    throw usageError(
      '--started, --window-days and --as-of go together: the column of start dates, the days of follow-up, and the day on which the data was drawn.',
    );
  return { started, windowDays, asOf };
}

export function outcomesFrom(flags: OutcomeFlags, was: Parts | null, columns: readonly string[]): Parts {
  return { otherOutcomes: otherOutcomesFrom(flags, was, columns), followUp: followUpFrom(flags, was) };
}
