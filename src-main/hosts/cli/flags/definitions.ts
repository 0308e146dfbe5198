import { Option, type Command } from 'commander';
import type { Side } from '../../../../shared/figures';
import { SETTINGS, type FlagSet, type PlainFlag } from '../../../../shared/setting-table';
import {
  RANKING_TASKS,
  type Analysis,
  type ClassQuestion,
  type Mapping,
  type ScoreColumn,
} from '../../../../shared/settings';
import type { ReadOptions } from '../../../../shared/source';
import { CHALLENGER_FLAGS, type ChallengerFlags } from './challenger';
import { CONTROL_FLAGS, type ControlFlags } from './controls';
import { OUTCOME_FLAGS, type OutcomeFlags } from './outcomes';
import { TIER_FLAGS, type TierFlags } from './tiers';
import { choiceFlag, listFlag, numberFlag, repeatedFlag } from './values';

/** The flags that are read by name. Those of `PLAIN_FLAGS` need no place here. */
export interface Flags
  extends ControlFlags, Partial<Analysis>, Partial<ReadOptions>, ChallengerFlags, OutcomeFlags, TierFlags {
  score?: string;
  scale?: ScoreColumn['scale'];
  threshold?: string;
  reversed?: boolean;
  bands?: string;
  decision?: string[];
  outcome?: string[];
  favourable?: Side;
  observable?: string;
  truth?: string;
  predicted?: string;
  confidence?: string;
  probabilities?: string;
  probabilityColumns?: string;
  costs?: string;
  id?: string;
  missing?: string[];
  decimalMark?: Mapping['decimalMark'];
  group?: string[];
  proxy?: string[];
  knownAtRandom?: boolean;
  cuts?: string[];
  rename?: string[];
  intersect?: string[];
  exclude?: string[];
  primary?: string[];
  task?: ClassQuestion['task'] | 'fairness';
  by?: string;
  top?: number;
  compare?: string[];
  /** False with --no-header. */
  header?: boolean;
  hmda?: boolean;
  json?: boolean;
  force?: boolean;
}

function optionOf([, usage, help, takes]: PlainFlag): Option {
  if (takes === undefined) return new Option(usage, help);
  if (typeof takes === 'string') return (takes === 'number' ? numberFlag : repeatedFlag)(usage, help);
  return 'several' in takes ? listFlag(usage, help, takes.several) : choiceFlag(usage, help, takes);
}

/** The flags whose values go straight to the setting at `path`. */
export const PLAIN_FLAGS = SETTINGS.flatMap(({ flag, path }) =>
  typeof flag === 'string'
    ? []
    : { path, set: flag[0], repeated: flag[3] === 'repeated', option: optionOf(flag) },
);

const TASKS = ['fairness', 'estimate-accuracy', 'estimate-confusion', ...RANKING_TASKS, 'compare'];

const OTHER_FLAGS: Partial<Record<FlagSet, Option[]>> = {
  'The model': [
    new Option('--score <column>', "the model's score"),
    choiceFlag('--scale <scale>', 'by default, probability if every score is within 0 to 1', [
      'probability',
      'points',
    ]),
    new Option(
      '--threshold <score>',
      'predicted positive when score >= this; 0.5 for probabilities, required for points',
    ),
    new Option('--reversed', 'low scores mean the event: predicted positive when score < threshold'),
    new Option('--no-reversed', 'high scores mean the event, which is the default'),
    new Option(
      '--bands <names>',
      'a score in words, lowest first, such as Low,Medium,High; the threshold is then one of them',
    ),
    ...TIER_FLAGS,
    repeatedFlag(
      '--decision <column[=value]>',
      'recorded predictions, beside a score or instead of one; value is a positive one',
    ),
    repeatedFlag(
      '--outcome <column[=value]>',
      'true outcomes, where known; 1, true and yes are positive without a value',
    ),
    ...OUTCOME_FLAGS,
    ...CHALLENGER_FLAGS,
  ],
  'A model with classes': [
    new Option('--predicted <column>', 'the predicted class'),
    new Option('--confidence <column>', "the model's confidence in it, if it states one"),
    new Option(
      '--probabilities <prefix>',
      'instead of those two: one column for each class, named prefix + class',
    ),
    new Option('--probability-columns <names>', 'or those columns by name, such as Low,Mid,High'),
    new Option('--costs <file>', 'a cost matrix: true classes down, predicted classes across'),
  ],
  'Cases and groups': [
    repeatedFlag(
      '--group <column[=reference]>',
      'a protected attribute; the default reference is the largest group',
    ),
    repeatedFlag('--missing <[column=]value>', 'a code for "missing", such as -1, or score=0 for one column'),
    repeatedFlag(
      '--proxy <attribute=group=column>',
      "the column with each row's chance of being in that group",
    ),
    new Option('--known-at-random', 'the rows whose group is known, beside a proxy, are a random sample'),
    new Option('--no-known-at-random', 'they are not, which is the default'),
    repeatedFlag('--cuts <column=numbers>', 'band a numeric group, such as age=25,62'),
    repeatedFlag('--rename <column=from=to>', 'rename a group; the same new name merges groups'),
    repeatedFlag('--intersect <columns>', 'also report on combinations of groups, such as race,sex'),
    repeatedFlag(
      '--exclude <rule>',
      'leave rows out, such as "age<18: Minors"; tests are = != < <= > >= and ~ (contains)',
    ),
    ...CONTROL_FLAGS,
  ],
  'Reading the file': [
    new Option('--sheet <name>', 'for workbooks (default: the first)'),
    new Option('--separator <character>', 'for text files; \\t is a tab').argParser((text) =>
      text === '\\t' ? '\t' : text,
    ),
    choiceFlag('--encoding <name>', 'for text files', ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252']),
    numberFlag('--header-line <number>', 'the line that names the columns'),
    new Option('--no-header', 'no line does: they are "Column 1" and so on').conflicts('headerLine'),
    new Option(
      '--hmda',
      'a HMDA register: map its decisions, groups and codes; other flags adjust that',
    ).conflicts('header'),
  ],
  'The question': [
    choiceFlag('--task <task>', 'what the labels should answer', TASKS),
    new Option('--by <attribute>', "ask it of an attribute's groups, not of the predicted classes"),
    numberFlag('--top <count>', 'how many of the worst or best (default: 1)'),
    repeatedFlag('--compare <name>', 'one of the two classes or groups to compare'),
  ],
};

export function withFlags(command: Command, ...sets: FlagSet[]): Command {
  for (const set of sets) {
    const plain = PLAIN_FLAGS.filter((flag) => flag.set === set).map(({ option }) => option);
    for (const option of [...(OTHER_FLAGS[set] ?? []), ...plain])
      command.addOption(option.helpGroup(`${set}:`));
  }
  return command;
}

/** All that a project stores. */
export function withSettingFlags(command: Command): Command {
  withFlags(command, 'The model', 'A model with classes', 'Cases and groups');
  return withFlags(command, 'Analysis', 'The plan', 'The question', 'Labelling');
}

export function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    ['\nExamples:', ...examples.map((example) => `  evenhand ${example}`)].join('\n'),
  );
}

export const jsonFlag = (): Option => new Option('--json', 'print only JSON on standard output');
export const forceFlag = (): Option => new Option('--force', 'replace the output file if it exists');
