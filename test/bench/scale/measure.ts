import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

const SAMPLE_MS = 25;

function residentMegabytes(pid: number | string): number {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((total, child) => total + residentMegabytes(child), own);
  } catch {
    return 0;
  }
}

/** Wall time, and the peak of resident memory summed over the process and its engines. Linux only. */
export async function measure(args: string[], env: Record<string, string> = {}) {
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, ...env },
  });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  let megabytes = 0;
  const sampling = setInterval(
    () => (megabytes = Math.max(megabytes, residentMegabytes(Number(child.pid)))),
    SAMPLE_MS,
  );
  const [status] = await once(child, 'exit');
  clearInterval(sampling);
  if (status !== 0) throw new Error(errors);
  return { seconds: (performance.now() - started) / 1000, megabytes };
}
