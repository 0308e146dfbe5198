import { EvenhandError } from '../shared/errors';
import type { Bridge } from '../shared/messages';
import { BRIDGE_NAME } from '../shared/transport';
import { connectOverLoopback } from './loopback-bridge';

declare global {
  interface Window {
    [BRIDGE_NAME]?: Bridge<File>;
  }
}

/** An error thrown in the preload would lose its fields on the way, so it is made on this side. */
function connectOverPreload(exposed: Bridge<File>): Bridge<File> {
  return {
    call: exposed.call,
    onEvent: exposed.onEvent,
    async pathOf(file) {
      const path = await exposed.pathOf(file);
      if (path !== '') return path;
      throw new EvenhandError(
        'unreadable-file',
        `${file.name} is not a file on disk; it may still be inside an email or an archive. Save it in a folder first.`,
      );
    },
  };
}

const exposed = window[BRIDGE_NAME];

export const bridge: Bridge<File> = exposed ? connectOverPreload(exposed) : connectOverLoopback();
