import { blindingWarning } from '../../../shared/presentation/blinding';
import { list, type Block } from '../../../shared/presentation/blocks';
import { groupSentences, mappingSentences } from '../../../shared/presentation/read-back';
import type { Audit } from '../../../shared/project';
import { printBlocks, say, sayWarnings } from './terminal';

type Choices = Pick<Audit, 'settings' | 'population'>;

export function readBackBlocks({ settings, population }: Choices): Block[] {
  return list(mappingSentences(settings, population));
}

/** The settings said back with their counts, and whatever looks like a slip. */
export function printChoices(choices: Choices, changes: readonly Block[] = []): void {
  printBlocks([...readBackBlocks(choices), ...list(groupSentences(choices.population)), ...changes]);
  sayWarnings(choices.population.warnings);
  const unblinding = blindingWarning(choices.settings);
  if (unblinding) say(`Warning: ${unblinding}`);
}
