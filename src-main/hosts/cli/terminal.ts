import type { Warning } from '../../../shared/estimates';
import type { WorkProgress } from '../../../shared/messages';
import { blindingWarning } from '../../../shared/presentation/blinding';
import { list, type Block } from '../../../shared/presentation/blocks';
import { groupSentences, mappingSentences } from '../../../shared/presentation/read-back';
import type { Audit } from '../../../shared/project';
import { blocksAsText, printable } from './text-blocks';

const WIDEST_PROSE = 110;
/** Quick work shows no progress at all, and a log gets a line only now and then. */
const QUIET_MS = { terminal: 400, log: 3000 };
const CLEAR_LINE = '\r\x1b[K';

let quietSince = performance.now();
let progressShowing = false;

function clearProgress(): void {
  if (progressShowing) process.stderr.write(CLEAR_LINE);
  progressShowing = false;
}

export function showProgress({ stage, share }: WorkProgress): void {
  const { isTTY } = process.stderr;
  if (performance.now() - quietSince < QUIET_MS[isTTY ? 'terminal' : 'log']) return;
  const line = `${stage}: ${Math.floor(share * 100)}%`;
  if (!isTTY) return say(line);
  process.stderr.write(CLEAR_LINE + line);
  progressShowing = true;
}

/** To standard error, which takes all that is not the command's answer. */
export function say(line: string): void {
  clearProgress();
  quietSince = performance.now();
  process.stderr.write(`${printable(line)}\n`);
}

export function sayWarnings(warnings: readonly Warning[]): void {
  for (const { code, message } of warnings) say(`Warning (${code}): ${message}`);
}

export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

export function printBlocks(blocks: readonly Block[]): void {
  print(blocksAsText(blocks, Math.min(process.stdout.columns || Infinity, WIDEST_PROSE)));
}

/** The answer for a script or for a person, never both. */
export function printAnswer(flags: { json?: boolean }, json: object, blocks: () => readonly Block[]): void {
  if (flags.json) print(JSON.stringify(json));
  else printBlocks(blocks());
}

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
