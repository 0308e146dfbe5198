import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { EvenhandError } from '../../../shared/errors';
import { usageError } from './flags/values';

async function askUnseen(question: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  process.stderr.write(question);
  try {
    return await new Promise((resolve, reject) => {
      lines.once('close', () => reject(new EvenhandError('cancelled', 'Cancelled. Nothing was changed.')));
      lines.once('SIGINT', () => lines.close());
      lines.once('line', resolve);
    });
  } finally {
    lines.close();
    process.stderr.write('\n');
  }
}

/** Never from a flag, which other users of the machine could read. */
export async function readPassphrase(purpose: 'new' | 'existing'): Promise<string> {
  const given = process.env.EVENHAND_PASSPHRASE;
  if (given !== undefined) return given;
  if (!process.stdin.isTTY) {
    throw usageError(
      'The identity needs a passphrase, and there is no terminal to ask at. Set EVENHAND_PASSPHRASE.',
    );
  }
  const passphrase = await askUnseen('Passphrase: ');
  if (purpose === 'new' && passphrase !== (await askUnseen('The same again: '))) {
    throw usageError('The two passphrases differ. Nothing was written. Try again.');
  }
  return passphrase;
}
