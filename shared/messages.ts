import type { Failure } from './errors';
import type { MethodName } from './methods';

// Both windowed hosts carry these as JSON strings, so browser tests exercise the messages that ship.

export interface Request {
  /** Unique among all pages: progress and cancelling refer to it. */
  id: string;
  method: MethodName;
  params: unknown;
}

export type Reply = { ok: true; value: unknown } | { ok: false; error: Failure };

export interface WorkProgress {
  /** In words: "Reading the file". */
  stage: string;
  share: number;
}

export type MenuCommand =
  'new-project' | 'open-project' | 'close-project' | 'verify-report' | 'planner' | 'glossary';

export type AppEvent =
  | ({ type: 'progress'; id: string } & WorkProgress)
  | { type: 'project-changed'; project: string }
  | { type: 'menu'; command: MenuCommand }
  /** The operating system asked for a project to be opened. */
  | { type: 'open-project'; project: string };

/** What a host gives the page. `DroppedFile` is the DOM's File, which shared code cannot name. */
export interface Bridge<DroppedFile> {
  call(request: string): Promise<string>;
  /** Events that arise before the first listener are kept for it. */
  onEvent(listener: (event: string) => void): void;
  /** A path at which the core can read a dropped file. In a browser that is a temporary copy. */
  pathOf(file: DroppedFile): Promise<string>;
}
