import { Prompt } from './prompt.svelte';

export const STEPS = ['import', 'groups', 'plan', 'label', 'results', 'report'] as const;
export type Step = (typeof STEPS)[number];

/** The screens that need no project. */
export const TOOLS = ['verify', 'compare', 'planner', 'glossary'] as const;

export type Screen = Step | (typeof TOOLS)[number] | 'start' | 'new' | 'trail' | 'replay';

/** A screen's edits, which are not to be left behind without a word. */
export interface Edits {
  readonly changed: boolean;
  /** False if they were not saved after all. */
  save(): Promise<boolean>;
}

let screen = $state<Screen>('start');
let edits: Edits | null = null;

export const navigation = {
  get screen(): Screen {
    return screen;
  },
};

export const leavingPrompt = new Prompt<true, 'save' | 'discard'>();

/** Guards the edits for as long as the calling component lives. */
export function guardEdits(guarded: Edits): void {
  $effect(() => {
    edits = guarded;
    return () => {
      if (edits === guarded) edits = null;
    };
  });
}

export function hasUnsavedEdits(): boolean {
  return edits?.changed ?? false;
}

/** True once nothing unsaved stands in the way of leaving the screen. */
export async function settleEdits(): Promise<boolean> {
  const pending = edits;
  if (!pending?.changed) return true;
  const answer = await leavingPrompt.ask(true);
  if (answer === 'discard') edits = null;
  return answer === 'save' ? pending.save() : answer === 'discard';
}

export async function goTo(next: Screen): Promise<void> {
  if (next !== screen && (await settleEdits())) screen = next;
}
