import { Option, type Command } from 'commander';
import { FIGURES, type Figure, type Side } from '../../../../shared/figures';
import {
  CLASS_STRATEGIES,
  METHODS,
  RANKING_TASKS,
  type Analysis,
  type AssessmentOptions,
  type BinaryMapping,
  type ClassQuestion,
  type ClassStrategy,
  type Mapping,
  type Narrative,
  type ScoreColumn,
} from '../../../../shared/settings';
import type { ReadOptions } from '../../../../shared/source';
import { choiceFlag, listFlag, numberFlag, repeatedFlag } from './values';

export interface Flags
  extends
    Partial<Analysis>,
    Partial<Narrative>,
    Partial<ReadOptions>,
    Partial<Omit<AssessmentOptions, 'costs'>> {
  score?: string;
  scale?: ScoreColumn['scale'];
  threshold?: string;
  reversed?: boolean;
  bands?: string;
  decision?: string;
  outcome?: string;
  favourable?: Side;
  observable?: BinaryMapping['observable'];
  event?: string;
  truth?: string;
  predicted?: string;
  confidence?: string;
  probabilities?: string;
  class?: string[];
  costs?: string;
  id?: string;
  missing?: string[];
  decimalMark?: Mapping['decimalMark'];
  group?: string[];
  cuts?: string[];
  rename?: string[];
  intersect?: string[];
  exclude?: string[];
  system?: string;
  period?: string;
  outcomeDefinition?: string;
  primary?: Figure[];
  budget?: number;
  show?: string[];
  askBothSides?: boolean;
  task?: ClassQuestion['task'] | 'fairness';
  by?: string;
  top?: number;
  compare?: string[];
  strategy?: ClassStrategy;
  json?: boolean;
  force?: boolean;
}

const TASKS = ['fairness', 'estimate-accuracy', 'estimate-confusion', ...RANKING_TASKS, 'compare'];

const FLAG_SETS = {
  'The model': (): Option[] => [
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
    new Option(
      '--decision <column[=value]>',
      'recorded predictions, beside a score or instead of one; value is the positive one',
    ),
    new Option(
      '--outcome <column[=value]>',
      'true outcomes, where known; 1, true and yes are positive without a value',
    ),
    choiceFlag('--favourable <prediction>', 'which prediction is good for the person; required', [
      'positive',
      'negative',
    ]),
    choiceFlag('--observable <whose>', 'whose outcome can ever be seen', [
      'all',
      'favourable',
      'unfavourable',
    ]),
    new Option('--event <words>', 'what the score predicts, to follow "will": reoffend, default'),
  ],
  'A model with classes': (): Option[] => [
    new Option('--truth <column>', 'the true class, where known'),
    new Option('--predicted <column>', 'the predicted class'),
    new Option('--confidence <column>', "the model's confidence in it"),
    new Option(
      '--probabilities <prefix>',
      'instead of those two: one column for each class, named prefix + class',
    ),
    repeatedFlag('--class <name>', 'a true class that the file never names'),
    new Option('--costs <file>', 'a cost matrix: true classes down, predicted classes across'),
    numberFlag('--bins <count>', 'confidence bins (default: 10)'),
    choiceFlag('--prior <prior>', 'informative by default', ['informative', 'uniform']),
    numberFlag('--strength <labels>', "the prior's weight (default: 2)"),
  ],
  'Cases and groups': (): Option[] => [
    repeatedFlag(
      '--group <column[=reference]>',
      'a protected attribute; the default reference is the largest group',
    ),
    repeatedFlag('--cuts <column=numbers>', 'band a numeric group, such as age=25,62'),
    repeatedFlag('--rename <column=from=to>', 'rename a group; the same new name merges groups'),
    repeatedFlag('--intersect <columns>', 'also report on combinations of groups, such as race,sex'),
    repeatedFlag(
      '--exclude <rule>',
      'leave rows out, such as "age<18: Minors"; tests are = != < <= > >= and ~ (contains)',
    ),
    new Option('--id <column>', "the case identifier (default: the data row's number, from 1)"),
    repeatedFlag('--missing <value>', 'one more spelling of "missing", such as -1'),
    choiceFlag('--decimal-mark <mark>', 'where the numbers alone do not tell', ['auto', 'point', 'comma']),
  ],
  'Reading the file': (): Option[] => [
    new Option('--sheet <name>', 'for workbooks (default: the first)'),
    new Option('--separator <character>', 'for text files; \\t is a tab').argParser((text) =>
      text === '\\t' ? '\t' : text,
    ),
    choiceFlag('--encoding <name>', 'for text files', ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252']),
    numberFlag('--header-line <number>', 'the line that names the columns'),
  ],
  Analysis: (): Option[] => [
    choiceFlag('--method <name>', 'the estimator, robust by default', METHODS),
    choiceFlag('--scope <scope>', 'the decision process (the default), or only these rows', [
      'process',
      'file',
    ]),
    numberFlag('--tolerance <share>', 'the largest gap that is of no concern (default: 0.05)'),
    numberFlag('--level <share>', 'of the credible intervals (default: 0.95)'),
    numberFlag('--prior-scale <factor>', 'widens or narrows the priors (default: 1)'),
    numberFlag('--seed <number>', 'the same seed gives the same output (default: 1)'),
  ],
  'The plan': (): Option[] => [
    new Option('--system <text>', 'the system audited'),
    new Option('--period <text>', 'the period that the cases cover'),
    new Option('--outcome-definition <text>', 'what counts as the event'),
    listFlag('--primary <figures>', 'the figures that the audit is about', FIGURES),
    numberFlag('--budget <labels>', 'how many labels are planned (default: 200)'),
  ],
  Labelling: (): Option[] => [
    repeatedFlag('--show <column>', 'a column that the labeller may see'),
    new Option('--ask-both-sides', 'ask for cases on a side of the threshold that seems to have no outcomes'),
  ],
  'The question': (): Option[] => [
    choiceFlag('--task <task>', 'what the labels should answer', TASKS),
    new Option('--by <attribute>', "ask it of an attribute's groups, not of the predicted classes"),
    numberFlag('--top <count>', 'how many of the worst or best (default: 1)'),
    repeatedFlag('--compare <name>', 'one of the two classes or groups to compare'),
  ],
  "The report's text": (): Option[] => [
    new Option('--organisation <text>', 'who made the audit'),
    new Option('--summary <text>', "the auditor's summary"),
    new Option('--limitations <text>', "the auditor's own caveats"),
    new Option('--response <text>', "the auditee's response"),
    choiceFlag('--paper <size>', 'A4 by default', ['A4', 'Letter']),
  ],
};

export function withFlags(command: Command, ...sets: (keyof typeof FLAG_SETS)[]): Command {
  for (const set of sets)
    for (const option of FLAG_SETS[set]()) command.addOption(option.helpGroup(`${set}:`));
  return command;
}

/** All that a project stores. */
export function withSettingFlags(command: Command): Command {
  withFlags(
    command,
    'The model',
    'A model with classes',
    'Cases and groups',
    'Analysis',
    'The plan',
    'The question',
    'Labelling',
  );
  return command.addOption(
    choiceFlag('--strategy <name>', 'how cases are chosen', CLASS_STRATEGIES).helpGroup('Labelling:'),
  );
}

export function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    ['\nExamples:', ...examples.map((example) => `  evenhand ${example}`)].join('\n'),
  );
}

export const jsonFlag = (): Option => new Option('--json', 'print only JSON on standard output');
export const forceFlag = (): Option => new Option('--force', 'replace the output file if it exists');
