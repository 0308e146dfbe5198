import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { EngineProcess } from '../../jobs/engine-process';

/** Electron reports no exit for a process that it failed to launch, so silence has to count as one. */
const LAUNCH_LIMIT_MS = 60_000;

export function spawnUtilityEngine(): EngineProcess {
  const child = utilityProcess.fork(join(import.meta.dirname, 'electron-engine.js'), [], {
    serviceName: 'Evenhand engine',
  });
  const kill = (): void => {
    // Before the process has started, kill() does nothing.
    if (!child.kill()) child.once('spawn', () => child.kill());
  };
  const ended = new Promise<void>((resolve) => {
    const launchTimer = setTimeout(() => {
      kill();
      resolve();
    }, LAUNCH_LIMIT_MS).unref();
    child.once('spawn', () => clearTimeout(launchTimer));
    child.once('exit', () => resolve());
  });
  // With no listener this would be thrown in the main process. An exit follows it.
  child.on('error', (type, location) => console.error(`An engine stopped: ${type} at ${location}`));

  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => void ended.then(listener),
    kill,
  };
}
