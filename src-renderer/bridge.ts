import type { Bridge } from '../shared/messages';
import { BRIDGE_NAME } from '../shared/transport';
import { connectOverLoopback } from './loopback-bridge';

declare global {
  interface Window {
    [BRIDGE_NAME]?: Bridge<File>;
  }
}

/** Electron's preload supplies a bridge; in a browser the page makes its own. */
export const bridge: Bridge<File> = window[BRIDGE_NAME] ?? connectOverLoopback();
