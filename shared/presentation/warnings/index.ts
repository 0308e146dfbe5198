import type { Warning, WarningCode } from '../../estimates';
import { note, type Block } from '../blocks';
import { CONTROL_WARNINGS } from './controls';
import { FIGURE_WARNINGS } from './figures';
import { FILE_WARNINGS } from './file';
import type { WarningKind } from './kind';
import { LABEL_WARNINGS } from './labels';
import { OUTCOME_WARNINGS } from './outcomes';

const KINDS = {
  ...FILE_WARNINGS,
  ...LABEL_WARNINGS,
  ...OUTCOME_WARNINGS,
  ...FIGURE_WARNINGS,
  ...CONTROL_WARNINGS,
};

type ParametersOf = { [Name in keyof typeof KINDS]: Parameters<(typeof KINDS)[Name]['word']>[0] };

export function warn<Name extends keyof ParametersOf>(name: Name, parameters: ParametersOf[Name]): Warning {
  const kinds: { [Each in keyof ParametersOf]: WarningKind<ParametersOf[Each]> } = KINDS;
  const { code, topic, word } = kinds[name];
  return { code, topic, parameters, message: word(parameters) };
}

/** These say how something was done. The rest say that something may be wrong. */
const INFORMATIVE: readonly WarningCode[] = [
  'merged-values',
  'file-reading',
  'small-groups',
  'collinear-controls',
  'many-comparisons',
  'ece-bias',
  'unused-setting',
];

export function warningTone({ code }: Warning): 'info' | 'warning' {
  return INFORMATIVE.includes(code) ? 'info' : 'warning';
}

/** The serious ones first. */
export function orderedWarnings(warnings: readonly Warning[]): Warning[] {
  return ['warning', 'info'].flatMap((tone) => warnings.filter((warning) => warningTone(warning) === tone));
}

export function warningBlocks(warnings: readonly Warning[]): Block[] {
  return orderedWarnings(warnings).map((warning) => note(warningTone(warning), warning.message));
}
