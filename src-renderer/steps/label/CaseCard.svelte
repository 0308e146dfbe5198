<script lang="ts">
  import { settingsFor } from '../../../shared/outcomes';
  import type { OpenCase } from '../../../shared/project';
  import { opened } from '../../state';
  import { choicesOf, COMMAND_KEYS } from './choices';
  import ClassSearch from './ClassSearch.svelte';
  import type { LabelQueue } from './label-queue.svelte';
  import { onShortcut } from './shortcuts.svelte';
  import SkipDialog from './SkipDialog.svelte';

  interface Props {
    current: OpenCase;
    queue: LabelQueue;
  }

  const { current, queue }: Props = $props();
  const choices = $derived(choicesOf(opened.audit, queue.of));
  const definition = $derived(settingsFor(opened.settings, queue.of).plan.outcomeDefinition);
  const mayBePending = $derived(opened.settings.mapping.kind === 'binary');
  const row = $derived(current.row);
  const byKey = $derived(choices.every(({ key }) => key !== null));
  let search = $state<{ focus: () => void }>();
  /** The question that the dialog was opened for: another window may answer it meanwhile. */
  let skipping = $state<string>();

  function askWhySkip(): void {
    if (queue.ready) skipping = queue.question;
  }

  /** The second click of a double click would land on the next case. */
  const once = (act: () => unknown) => (event: MouseEvent) => {
    if (event.detail < 2) act();
  };

  onShortcut((key) => {
    const choice = choices.find((each) => each.key === key);
    if (choice) queue.record(choice);
    else if (key === COMMAND_KEYS.notFound) queue.skip('not-found', '');
    else if (key === COMMAND_KEYS.pending && mayBePending) queue.skip('pending', '');
    else if (key === COMMAND_KEYS.skip) askWhySkip();
    else return false;
    return true;
  });

  $effect(() => {
    void row;
    search?.focus();
  });
</script>

{#snippet action(label: string, key: string, act: () => unknown)}
  <button aria-disabled={!queue.ready} aria-keyshortcuts={key} onclick={once(act)}>
    {label}
    <kbd aria-hidden="true">{key.toUpperCase()}</kbd>
  </button>
{/snippet}

<div aria-live="polite" aria-atomic="true">
  {#key row}
    <div class="stack case">
      <h2><span class="small muted">Case</span> {current.id}</h2>
      {#if current.fields.length > 0}
        <dl class="facts breakable">
          {#each current.fields as { column, value } (column)}
            <dt class="muted">{column}</dt>
            <dd>
              {#if value === ''}<span class="muted">(empty)</span>{:else}{value}{/if}
            </dd>
          {/each}
        </dl>
      {/if}
    </div>
  {/key}
</div>

<fieldset>
  <legend aria-live="polite">
    What do the records show{queue.of === undefined ? '' : ` of “${queue.of}”`}?
  </legend>
  {#if definition}<p class="muted definition">As the plan defines it: {definition}</p>{/if}
  {#if byKey}
    <div class={['tiles', { many: choices.length > 2 }]}>
      {#each choices as choice (choice.outcome)}
        {@render action(choice.label, choice.key ?? '', () => queue.record(choice))}
      {/each}
    </div>
  {:else}
    <ClassSearch {choices} onchoose={(choice) => queue.record(choice)} bind:this={search} />
  {/if}
</fieldset>

<div class="row">
  {@render action('File not found', COMMAND_KEYS.notFound, () => queue.skip('not-found', ''))}
  {#if mayBePending}{@render action('Pending', COMMAND_KEYS.pending, () => queue.skip('pending', ''))}{/if}
  {@render action('Skip…', COMMAND_KEYS.skip, askWhySkip)}
</div>

{#if skipping !== undefined && skipping === queue.question}
  <SkipDialog
    caseId={current.id}
    onclose={() => (skipping = undefined)}
    onskip={(reason, note) => {
      if (queue.skip(reason, note)) skipping = undefined;
    }}
  />
{/if}

<style>
  .case {
    animation: arrive 0.25s;
  }

  @keyframes arrive {
    from {
      translate: var(--space-3);
    }
  }

  h2 {
    font-size: calc(var(--text-title) * 1.25);
  }

  h2 span {
    display: block;
  }

  .definition {
    margin-bottom: var(--space-2);
  }

  .many {
    grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr));
  }

  .tiles button {
    justify-content: space-between;
    min-height: 3rem;
    border-color: var(--accent);
    background: var(--accent-soft);
    font-size: var(--text-large);
    text-align: left;
    overflow-wrap: anywhere;
  }

  .tiles button:hover {
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
