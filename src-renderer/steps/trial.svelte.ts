import type { PopulationSummary } from '../../shared/population';
import type { Settings } from '../../shared/settings';
import { opened, rerun, Task } from '../state';

/** Counts, with the very settings that gave them, so that no sentence mixes new choices with old counts. */
export interface Trial {
  settings: Settings;
  population: PopulationSummary;
}

const TYPING_PAUSE_MS = 250;

/** Counts what unsaved settings would give, as they are edited. */
export function trySettings(settings: () => Settings | null): Task<Trial> {
  const task = new Task<Trial>();
  rerun(
    task,
    () => {
      const tried = settings();
      return tried && { project: opened.view.path, settings: tried };
    },
    async (ask, params) => ({ settings: params.settings, population: await ask('settings.try', params) }),
    { delayMs: TYPING_PAUSE_MS },
  );
  return task;
}
