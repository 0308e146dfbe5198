import type { Warning } from '../../estimates';
import { listOf } from '../../format';
import { quoted } from '../terms';

/** One cause of doubt: its public code, where it belongs, and its words. */
export interface WarningKind<Parameters> extends Pick<Warning, 'code' | 'topic'> {
  word: (parameters: Parameters) => string;
}

export function kindsAbout(
  topic: Warning['topic'],
): <Parameters extends object = object>(
  code: Warning['code'],
  word: (parameters: Parameters) => string,
) => WarningKind<Parameters> {
  return (code, word) => ({ code, topic, word });
}

export interface GroupRef {
  attribute: string;
  group: string;
}

export const NAMES_SHOWN = 4;

export function groupList(groups: readonly GroupRef[]): string {
  return listOf(
    groups.map(({ attribute, group }) => `${quoted(group)} (${attribute})`),
    NAMES_SHOWN,
  );
}
