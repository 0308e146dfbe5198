import type { Narrative } from '../../../shared/settings';
import { project, saveSettings } from '../../state/project.svelte';
import { Task } from '../../state/task.svelte';

export interface NarrativeEditor {
  /** What is stored, with what has been typed since laid over it. */
  readonly value: Narrative;
  readonly saving: Task;
  edit(change: Partial<Narrative>): void;
  /** Stores the edits and shows any failure. */
  save(): void;
  /** Resolves once every edit is in the project, so that no report goes out without one. */
  flush(): Promise<void>;
}

/** The report's free text saves itself as each field is left: it is no amendment, so there is nothing to ask. */
export function editNarrative(stored: () => Narrative): NarrativeEditor {
  const path = project.view?.path;
  const saving = new Task();
  let edits = $state.raw<Partial<Narrative>>({});
  let queue = Promise.resolve();

  async function write(): Promise<void> {
    const sent = edits;
    const audit = project.view?.path === path ? project.view?.audit : null;
    if (!audit) return;
    await saveSettings({ narrative: { ...audit.settings.narrative, ...sent } });
    if (edits === sent) edits = {};
  }

  // Each save must name the one before it, so they go one at a time.
  const flush = (): Promise<void> => (queue = queue.then(write, write));

  return {
    saving,
    flush,
    get value() {
      return { ...stored(), ...edits };
    },
    edit: (change) => (edits = { ...edits, ...change }),
    save: () => void saving.run(flush),
  };
}
