import type { Warning, WarningCode } from '../estimates';
import { note, type Block } from './blocks';

/** These say how something was done. The rest say that something may be wrong. */
const INFORMATIVE: readonly WarningCode[] = [
  'merged-values',
  'file-reading',
  'small-groups',
  'many-comparisons',
  'ece-bias',
];

export function warningTone({ code }: Warning): 'info' | 'warning' {
  return INFORMATIVE.includes(code) ? 'info' : 'warning';
}

/** Each message once, the serious ones first. */
export function orderedWarnings(warnings: readonly Warning[]): Warning[] {
  const distinct = [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
  return ['warning', 'info'].flatMap((tone) => distinct.filter((warning) => warningTone(warning) === tone));
}

export function warningBlocks(warnings: readonly Warning[]): Block[] {
  return orderedWarnings(warnings).map((warning) => note(warningTone(warning), warning.message));
}
