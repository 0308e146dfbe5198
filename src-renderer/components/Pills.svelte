<script lang="ts" generics="Value">
  import type { ChoiceProps } from './options';

  /** A choice of what is shown below, with every option in sight. Nothing is shown where there is no choice. */
  let { label, value = $bindable(), options }: ChoiceProps<Value> = $props();
  const id = $props.id();
</script>

{#if options.length > 1}
  <div class="row small" role="group" aria-labelledby={id}>
    <span {id} class="muted">{label}</span>
    {#each options as option, index (index)}
      <button type="button" aria-pressed={option.value === value} onclick={() => (value = option.value)}>
        {option.label}
        {#if option.hint}<span class="hint">{option.hint}</span>{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  button {
    min-height: 1.75rem;
    padding: 0 0.625rem;
    border-radius: 1rem;
  }

  button[aria-pressed='true'] {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }

  .hint {
    padding-left: var(--space-2);
    border-left: 1px solid;
    font-weight: 400;
    line-height: 1;
  }
</style>
