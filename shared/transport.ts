/** The name under which Electron's preload puts the bridge on `window`. */
export const BRIDGE_NAME = 'evenhand';

/** The browser host's routes. Each takes the launch token as `Authorization: Bearer`. */
export const ROUTES = {
  call: '/api/call',
  /** One JSON event a line, for as long as the page stays. */
  events: '/api/events',
  /** The body is the file and `?name=` its name. The answer is a `Reply` that holds the copy's path. */
  upload: '/api/upload',
  /** The saved PDF at `?file=`, for a tab of its own. A link has no headers, so the token is in the address. */
  report: '/api/report',
} as const;

export const TOKEN_PARAMETER = 'token';

export interface EventInbox {
  deliver(event: string): void;
  listen(listener: (event: string) => void): void;
}

/** Keeps the events that arrive before the first listener, and hands them to it. */
export function createEventInbox(): EventInbox {
  const listeners: ((event: string) => void)[] = [];
  const early: string[] = [];
  return {
    deliver(event) {
      if (listeners.length === 0) early.push(event);
      for (const listener of listeners) listener(event);
    },
    listen(listener) {
      listeners.push(listener);
      for (const event of early.splice(0)) listener(event);
    },
  };
}
