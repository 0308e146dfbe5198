import type { Settings } from '../../shared/settings';
import { guardEdits, type Edits } from './navigation.svelte';
import { saveSettings } from './project.svelte';
import { Task } from './task.svelte';

interface DraftSpec<Value> {
  /** What the form shows of the stored settings, as plain data. The edits start afresh when it changes. */
  saved: () => Value;
  /** What is still missing, in words for the auditor. */
  problemWith: (value: Value) => string | null;
  /** Only asked of a value that has no problem. */
  toSettings: (value: Value) => Partial<Settings>;
}

function editable<Value>(text: string): Value {
  const copy = $state(JSON.parse(text) as Value);
  return copy;
}

/** A form's edits to some of the settings, guarded against being left behind. */
export class Draft<Value> implements Edits {
  value: Value;
  readonly problem: string | null;
  readonly saving = new Task<boolean>();

  readonly #toSettings: DraftSpec<Value>['toSettings'];
  readonly #savedText: string;
  readonly #text: string;
  #justSaved = $state('');

  constructor({ saved, problemWith, toSettings }: DraftSpec<Value>) {
    this.#toSettings = toSettings;
    this.#savedText = $derived(JSON.stringify(saved()));
    this.value = $derived(editable<Value>(this.#savedText));
    this.#text = $derived(JSON.stringify(this.value));
    this.problem = $derived(problemWith(this.value));
    guardEdits(this);
  }

  get changed(): boolean {
    // An edit that the settings do not keep, such as a trailing space, is no change once it has been saved.
    return this.#text !== this.#savedText && this.#text !== this.#justSaved;
  }

  discard(): void {
    this.value = editable(this.#savedText);
    this.saving.reset();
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
