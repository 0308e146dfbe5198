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

export interface Draft<Value> extends Edits {
  readonly value: Value;
  readonly problem: string | null;
  /** Null while there is a problem. */
  readonly settings: Partial<Settings> | null;
  readonly saving: Task<boolean>;
  discard(): void;
}

/** A form's edits to some of the settings, guarded against being left behind. */
export function createDraft<Value>({ saved, problemWith, toSettings }: DraftSpec<Value>): Draft<Value> {
  const savedText = $derived(JSON.stringify(saved()));
  const editable = (): Value => {
    const copy = $state(JSON.parse(savedText) as Value);
    return copy;
  };
  let value = $derived(editable());
  let justSaved = $state('');
  const text = $derived(JSON.stringify(value));
  const problem = $derived(problemWith(value));
  const settings = $derived(problem === null ? toSettings(JSON.parse(text) as Value) : null);
  const saving = new Task<boolean>();

  const draft: Draft<Value> = {
    saving,
    get value() {
      return value;
    },
    get changed() {
      // An edit that the settings do not keep, such as a trailing space, is no change once it has been saved.
      return text !== savedText && text !== justSaved;
    },
    get problem() {
      return problem;
    },
    get settings() {
      return settings;
    },
    discard() {
      value = editable();
      saving.reset();
    },
    async save() {
      if (!settings || saving.busy) return false;
      const [change, sent] = [settings, text];
      const done = (await saving.run((ask) => saveSettings(change, ask))) === true;
      justSaved = done && text === sent ? sent : '';
      return done;
    },
  };
  guardEdits(draft);
  return draft;
}
