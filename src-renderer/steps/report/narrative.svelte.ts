import type { Narrative } from '../../../shared/settings';
import { opened, project, saveSettings, Task } from '../../state';

/** The report's free text saves itself as each field is left: it is no amendment, so there is nothing to ask. */
export class NarrativeEditor {
  readonly saving = new Task();
  readonly #path = opened.view.path;
  #edits = $state.raw<Partial<Narrative>>({});
  #queue = Promise.resolve();

  /** What is stored, with what has been typed since laid over it. */
  get value(): Narrative {
    return { ...opened.settings.narrative, ...this.#edits };
  }

  edit(change: Partial<Narrative>): void {
    this.#edits = { ...this.#edits, ...change };
  }

  /** Stores the edits and shows any failure. */
  save = (): void => void this.saving.run(() => this.flush());

  /** Resolves once every edit is in the project, so that no report goes out without one. */
  flush(): Promise<void> {
    // Each save must name the one before it, so they go one at a time.
    return (this.#queue = this.#queue.then(this.#write, this.#write));
  }

  #write = async (): Promise<void> => {
    const sent = this.#edits;
    if (project.view?.path !== this.#path || !project.view.audit) return;
    await saveSettings({ narrative: this.value });
    if (this.#edits === sent) this.#edits = {};
  };
}
