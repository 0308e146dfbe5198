import { untrack } from 'svelte';
import type { Settings } from '../../shared/settings';
import { guardEdits, type Edits } from './navigation.svelte';
import { saveSettings } from './project.svelte';
import { Task } from './task.svelte';

interface DraftSpec<Value> {
  /** What the form shows of the stored settings, as plain data. A form with no edits follows it. */
  saved: () => Value;
  /** What is still missing, in words for the auditor. */
  problemWith: (value: Value) => string | null;
  /** Only asked of a value that has no problem. */
  toSettings: (value: Value) => Partial<Settings>;
}

/** A form's edits to some of the settings, guarded against being left behind. */
export class Draft<Value> implements Edits {
  value: Value;
  /** The same settings were saved elsewhere while these edits were unsaved. */
  overtaken = $state(false);
  readonly problem: string | null;
  readonly saving = new Task<boolean>();

  readonly #toSettings: DraftSpec<Value>['toSettings'];
  readonly #savedText: string;
  readonly #text: string;
  #justSaved = $state('');

  constructor({ saved, problemWith, toSettings }: DraftSpec<Value>) {
    this.#toSettings = toSettings;
    this.#savedText = $derived(JSON.stringify(saved()));
    let begunFrom = this.#savedText;
    this.value = $state(JSON.parse(begunFrom) as Value);
    this.#text = $derived(JSON.stringify(this.value));
    this.problem = $derived(problemWith(this.value));
    guardEdits(this);
    $effect.pre(() => {
      const stored = this.#savedText;
      untrack(() => {
        if (stored === begunFrom) return;
        if (this.saving.busy || !this.changed || this.#text === begunFrom) this.#followSaved();
        else this.overtaken = true;
        begunFrom = stored;
      });
    });
  }

  get changed(): boolean {
    // An edit that the settings do not keep, such as a trailing space, is no change once it has been saved.
    return this.#text !== this.#savedText && this.#text !== this.#justSaved;
  }

  discard(): void {
    this.#followSaved();
    this.saving.reset();
  }

  #followSaved(): void {
    this.value = JSON.parse(this.#savedText) as Value;
    this.overtaken = false;
  }

  async save(): Promise<boolean> {
    if (this.problem !== null || this.saving.busy) return false;
    const sent = this.#text;
    const change = this.#toSettings(JSON.parse(sent) as Value);
    const done = (await this.saving.run((ask) => saveSettings(change, ask))) === true;
    this.#justSaved = done && this.#text === sent ? sent : '';
    return done;
  }
}
