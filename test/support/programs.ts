import { spawnSync } from 'node:child_process';

/** Whether to run a test that needs an outside program. Under CI it always runs, so that a missing program fails it. */
export function canRun(program: string): boolean {
  return Boolean(process.env.CI) || spawnSync(program, ['-v']).error === undefined;
}

/** Its standard output and then its standard error. */
export function run(program: string, args: string[], cwd?: string): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  if (error) throw error;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return stdout + stderr;
}
