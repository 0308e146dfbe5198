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

/** Of the children that have ended, in the kernel's hundredths of a second. */
function childCpuSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

interface Conditions {
  /** Node, unless another is named. */
  program?: string;
  env?: Record<string, string>;
  /** The exit status to expect. */
  status?: number;
  /** Past either, the run is stopped and fails. */
  cap?: { seconds: number; megabytes: number };
}

/** Wall and CPU time, and the peak of resident memory summed over the process and its engines. Linux only. */
export async function measure(
  args: string[],
  { program = process.execPath, env, status: expected = 0, cap }: Conditions = {},
) {
  const [started, cpuBefore] = [performance.now(), childCpuSeconds()];
  const elapsed = () => (performance.now() - started) / 1000;
  const child = spawn(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, ...env },
  });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  let megabytes = 0;
  const sampling = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(Number(child.pid)));
    if (cap && !child.killed && (elapsed() > cap.seconds || megabytes > cap.megabytes)) child.kill();
  }, SAMPLE_MS);
  const [status] = await once(child, 'close');
  clearInterval(sampling);
  if (child.killed)
    throw new Error(`Stopped at the cap, after ${elapsed().toFixed(0)} s and ${megabytes.toFixed(0)} MB`);
  if (status !== expected) throw new Error(`Exit status ${status}: ${errors}`);
  return { seconds: elapsed(), cpuSeconds: childCpuSeconds() - cpuBefore, megabytes, errors };
}

export function shown({ seconds, cpuSeconds, megabytes }: Awaited<ReturnType<typeof measure>>): string {
  return `${seconds.toFixed(1)} s (CPU ${cpuSeconds.toFixed(1)}), ${megabytes.toFixed(0)} MB`;
}
