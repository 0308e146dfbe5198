import { spawnSync } from 'node:child_process';
import { builtPath } from './built';

export const COMMAND_LINE = builtPath('main/cli.js');
export const PASSPHRASE = 'correct horse';

interface Conditions {
  env?: Record<string, string | undefined>;
  /** A program that sets a limit and then runs the rest. */
  under?: string[];
}

/** The built command line, run in `folder`. */
export function evenhandIn(folder: string, { env, under = [] }: Conditions = {}) {
  return (...args: string[]) => {
    const [program, ...rest] = [...under, process.execPath, COMMAND_LINE, ...args];
    const { status, stdout, stderr } = spawnSync(program, rest, {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      env: { ...process.env, EVENHAND_PASSPHRASE: PASSPHRASE, EVENHAND_HOME: folder, ...env },
    });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  };
}
