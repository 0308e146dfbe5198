<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { ChoiceProps } from './options';

  interface Props extends ChoiceProps<Value> {
    /** Within another row of tabs. */
    minor?: boolean;
    /** The chosen tab's content. */
    children: Snippet;
  }

  let { label, value = $bindable(), options, minor = false, children }: Props = $props();
  const id = $props.id();
  const found = $derived(options.findIndex((option) => option.value === value));
  const chosen = $derived(Math.max(0, found));

  function move(event: KeyboardEvent): void {
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: chosen - 1,
      ArrowRight: chosen + 1,
      Home: 0,
      End: -1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + options.length) % options.length;
    value = options[index].value;
    document.getElementById(`${id}-${index}`)?.focus();
  }
</script>

<div class="stack">
  <div role="tablist" aria-label={label} class={{ minor }}>
    {#each options as option, index (index)}
      <button
        type="button"
        role="tab"
        class="tab"
        id="{id}-{index}"
        aria-selected={index === chosen}
        aria-controls="{id}-panel"
        tabindex={index === chosen ? 0 : -1}
        onclick={() => (value = option.value)}
        onkeydown={move}
      >
        {option.label}
      </button>
    {/each}
  </div>
  <div role="tabpanel" id="{id}-panel" aria-labelledby="{id}-{chosen}" class="stack">
    {@render children()}
  </div>
</div>

<style>
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-5);
    border-bottom: 1px solid var(--line);
  }

  button {
    color: var(--muted);
    font-weight: 600;
  }

  button:hover,
  [aria-selected='true'] {
    color: var(--text);
  }

  [aria-selected='true'] {
    border-bottom-color: var(--accent);
  }

  .minor {
    align-self: start;
    gap: 2px;
    padding: 2px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .minor button {
    margin: 0;
    padding: 0 var(--space-3);
    border: 1px solid transparent;
    border-radius: var(--radius);
  }

  .minor [aria-selected='true'] {
    border-color: var(--line-strong);
    background: var(--surface);
  }
</style>
