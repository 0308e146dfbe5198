import { on } from 'svelte/events';
import { COMMAND_KEYS } from './choices';

function shortcutOf(event: KeyboardEvent): string | null {
  const key = event.key.toLowerCase();
  const typedSoFar = event.target instanceof HTMLInputElement ? event.target.value : null;
  if (event.altKey || document.querySelector('dialog[open]')) return null;
  if (event.ctrlKey || event.metaKey)
    return key === 'z' && !event.shiftKey && !typedSoFar ? COMMAND_KEYS.undo : null;
  // A drop-down list keeps the focus after it is used, so it must not keep the keys too.
  return typedSoFar === null ? key : null;
}

/**
 * Hands on single keys, in lower case, while the calling component lives: never one that is typed into a field
 * or a dialog, and never the repeats of one held down. The handler says whether the key was its own.
 */
export function onShortcut(handle: (key: string) => boolean): void {
  $effect(() =>
    on(window, 'keydown', (event) => {
      if (event.repeat) {
        // Enter held on a button would press it again and again.
        if (event.key === 'Enter') event.preventDefault();
        return;
      }
      const key = shortcutOf(event);
      if (key !== null && handle(key)) event.preventDefault();
    }),
  );
}
