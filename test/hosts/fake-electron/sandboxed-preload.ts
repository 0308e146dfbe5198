import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';

export type Invoke = (channel: string, ...args: unknown[]) => Promise<unknown>;

/** Runs a preload as the sandbox does: one script, no Node, and only `electron` to require. */
export function runPreload(file: string, invoke: Invoke) {
  const window: Record<string, unknown> = {};
  const ipcRenderer = Object.assign(new EventEmitter(), { invoke });
  const electron = {
    ipcRenderer,
    webUtils: { getPathForFile: (dropped: { onDisk?: string }) => dropped.onDisk ?? '' },
    contextBridge: {
      exposeInMainWorld(name: string, api: object) {
        if (Object.values(api).includes(ipcRenderer)) throw new Error('ipcRenderer cannot cross the bridge.');
        window[name] = Object.freeze({ ...api });
      },
    },
  };
  const require = (name: string) => {
    if (name !== 'electron') throw new Error(`A sandboxed preload cannot require ${name}.`);
    return electron;
  };
  runInContext(`(function (require, exports) {${readFileSync(file, 'utf8')}\n})`, createContext())(
    require,
    {},
  );
  return {
    window,
    receive: (channel: string, ...args: unknown[]) =>
      ipcRenderer.emit(channel, { sender: ipcRenderer }, ...args),
  };
}
