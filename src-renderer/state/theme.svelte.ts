import { MediaQuery } from 'svelte/reactivity';

export type ThemeChoice = 'system' | 'light' | 'dark';

const STORAGE_KEY = 'theme';

function storedChoice(): ThemeChoice {
  const stored = localStorage.getItem(STORAGE_KEY);
  return stored === 'light' || stored === 'dark' ? stored : 'system';
}

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
let choice = $state(storedChoice());

export const theme = {
  get choice(): ThemeChoice {
    return choice;
  },
  set choice(next: ThemeChoice) {
    choice = next;
    localStorage.setItem(STORAGE_KEY, next);
  },
  /** The theme in force. */
  get current(): 'light' | 'dark' {
    if (choice !== 'system') return choice;
    return systemIsDark.current ? 'dark' : 'light';
  },
};
