import type { Command } from 'commander';
import type { Warning } from '../../../../shared/estimates';
import { warn } from '../../../../shared/presentation/warnings';
import { sayWarnings } from '../terminal';

const warnings: Warning[] = [];

export function noteRepeat(flag: string, kept: string, dropped: string[]): void {
  const warning = warn('repeatedFlag', { flag, kept, dropped });
  warnings.push(warning);
  sayWarnings([warning]);
}

/** A script that reads only the JSON must learn of them too. */
export function withRepeatWarnings<Own extends { warnings: Warning[] }>(answer: Own): Own {
  return { ...answer, warnings: [...warnings, ...answer.warnings] };
}

/** commander keeps the last value of a flag that is not repeatable, and says nothing. */
export function warnOfRepeats(command: Command): void {
  for (const option of command.options) {
    const texts: string[] = [];
    command.on(`option:${option.name()}`, (text?: string) => text !== undefined && texts.push(text));
    command.hook('preAction', () => {
      const kept = texts[texts.length - 1];
      const dropped = texts.filter((text) => text !== kept);
      if (dropped.length > 0 && !Array.isArray(command.getOptionValue(option.attributeName())))
        noteRepeat(`--${option.name()}`, kept, dropped);
    });
  }
}
