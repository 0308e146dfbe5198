import type { FilePurpose } from '../../shared/files';
import type { AppEvent } from '../../shared/messages';
import type { EngineProcess } from '../jobs/engine-process';

/** The abilities that a host hands in. The core never asks where it runs. */
export interface Host {
  spawnEngine(): EngineProcess;
  /** Whether brief work may hold up this process, as it may where no window waits on it. */
  mayBlock?: boolean;
  /** For recent projects and the like. It may not exist yet. Null remembers nothing. */
  settingsFolder: string | null;
  documentsFolder: string;
  /** Null where there are no native dialogs. */
  chooseFile: ((purpose: FilePurpose, suggestedName: string) => Promise<string | null>) | null;
  /** Opens a file in the system's own program for it. Gives the cause of a failure, or else an empty text. */
  openFile?(file: string): Promise<string>;
  emit(event: AppEvent): void;
}
