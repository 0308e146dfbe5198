import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

export interface Serving {
  url: string;
  pid: number;
  /** All that it has printed so far, on both streams. */
  said(): string;
  /** Resolves to the exit status. */
  stop(): Promise<number | null>;
}

/** Starts a program that serves the app, and waits for it to print its address. */
export async function startServing(program: string, args: string[], options: SpawnOptions): Promise<Serving> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let said = '';
  const url = await new Promise<string>((resolve, reject) => {
    const hear = (chunk: Buffer) => {
      said += chunk;
      const address = /http:\/\/127\.0\.0\.1:\d+\/\S*(?=\s)/.exec(said);
      if (address) resolve(address[0]);
    };
    child.stdout.on('data', hear);
    child.stderr.on('data', hear);
    closed.then(() => reject(new Error(`It ended without serving: ${said}`)), reject);
  });
  return {
    url,
    pid: Number(child.pid),
    said: () => said,
    async stop() {
      child.kill();
      return (await closed)[0];
    },
  };
}
