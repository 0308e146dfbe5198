<script lang="ts">
  import { formatCount } from '../../../shared/format';
  import { matchingChoices, type Choice } from './choices';

  interface Props {
    choices: Choice[];
    /** False if the answer could not be taken yet, in which case the typing is kept. */
    onchoose: (choice: Choice) => boolean;
  }

  const { choices, onchoose }: Props = $props();
  const id = $props.id();
  const MATCHES_SHOWN = 6;

  let input: HTMLInputElement;
  let typed = $state('');
  let active = $state(0);
  const matches = $derived(typed.trim() === '' ? [] : matchingChoices(choices, typed));
  const shown = $derived(matches.slice(0, MATCHES_SHOWN));

  export function focus(): void {
    input.focus();
  }

  function choose(choice: Choice | undefined): void {
    if (choice && onchoose(choice)) [typed, active] = ['', 0];
  }

  function press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter') choose(shown.at(active));
    else if (event.key === 'Escape' && typed !== '') typed = '';
    else if (event.key === 'Escape') input.blur();
    else if (event.key === 'ArrowDown') active = Math.max(0, Math.min(active + 1, shown.length - 1));
    else if (event.key === 'ArrowUp') active = Math.max(active - 1, 0);
    else return;
    event.preventDefault();
  }
</script>

<div class="stack tight">
  <input
    role="combobox"
    aria-label="True class"
    aria-autocomplete="list"
    aria-controls={id}
    aria-describedby="{id}-help"
    aria-expanded={shown.length > 0}
    aria-activedescendant={shown.length > 0 ? `${id}-${active}` : undefined}
    autocomplete="off"
    placeholder="Type one of {formatCount(choices.length)} classes"
    bind:this={input}
    bind:value={typed}
    oninput={() => (active = 0)}
    onkeydown={press}
  />
  <ul {id} class="plain-list" role="listbox" aria-label="Matching classes" hidden={shown.length === 0}>
    {#each shown as choice, index (choice.outcome)}
      <!-- The input above takes the keys, as in any combobox. -->
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <li id="{id}-{index}" role="option" aria-selected={index === active} onclick={() => choose(choice)}>
        {choice.label}
      </li>
    {/each}
  </ul>
  <p id="{id}-help" class="small muted" aria-live="polite">
    {#if typed.trim() !== '' && matches.length === 0}
      No class has that name. One that the file never names can be added in Import.
    {:else if matches.length > shown.length}
      And {formatCount(matches.length - shown.length)} more. Keep typing.
    {:else}
      <kbd>Enter</kbd> records the marked class. <kbd>Esc</kbd> leaves the box, for the keys below.
    {/if}
  </p>
</div>

<style>
  input {
    min-height: 2.75rem;
    font-size: var(--text-large);
  }

  li {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    cursor: pointer;
  }

  li:hover {
    background: var(--sunken);
  }

  li[aria-selected='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
