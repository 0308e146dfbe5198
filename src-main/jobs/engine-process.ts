/** The core's end of an engine process. Messages are structured clones. */
export interface EngineProcess {
  /** May be called at once, before the process has started. */
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** Called once, however the process ends, and also if it never starts. */
  onExit(listener: () => void): void;
  /** Must work at any moment, even before the process has started or while it is busy. */
  kill(): void;
}

/** The engine process's own end. */
export interface ParentPort {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
}
