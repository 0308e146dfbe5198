import { fork, type Serializable } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { EngineProcess } from '../../jobs/engine-process';
import type { Host } from '../../workbench/host';

export function forkEngine(entry: string): EngineProcess {
  const child = fork(entry, {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  return {
    // A send fails only when the child is gone, which its exit reports.
    send: (message) => void child.send(message as Serializable, () => undefined),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void ended.then(listener),
    kill: () => void child.kill('SIGKILL'),
  };
}

/** The folder that Electron uses too, so that both windowed hosts know the same recent projects. */
function platformSettingsFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Evenhand');
  const base = process.platform === 'win32' ? process.env.APPDATA : process.env.XDG_CONFIG_HOME;
  return join(base ?? join(homedir(), '.config'), 'Evenhand');
}

function platformDocumentsFolder(): string {
  const documents = join(homedir(), 'Documents');
  return existsSync(documents) ? documents : homedir();
}

/** The abilities of plain Node, for the browser host and the command line. */
export function createNodeHost(emit: Host['emit']): Host {
  const home = process.env.EVENHAND_HOME;
  return {
    spawnEngine: () => forkEngine(join(import.meta.dirname, 'engine.js')),
    settingsFolder: home ?? platformSettingsFolder(),
    documentsFolder: home ?? platformDocumentsFolder(),
    chooseFile: null,
    emit,
  };
}
