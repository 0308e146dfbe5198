<script lang="ts" generics="Value">
  import type { Option } from '../components/option';

  /** How the cases are divided in what follows. Nothing is shown where there is no choice. */
  interface Props {
    value: Value;
    options: readonly Option<Value>[];
  }

  let { value = $bindable(), options }: Props = $props();
  const id = $props.id();
</script>

{#if options.length > 1}
  <div class="row" role="group" aria-labelledby={id}>
    <span {id} class="muted">Show by</span>
    {#each options as option, index (index)}
      <button type="button" aria-pressed={option.value === value} onclick={() => (value = option.value)}>
        {option.label}
        {#if option.hint}<span class="small hint">{option.hint}</span>{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  button {
    min-height: 1.75rem;
    padding-block: 0;
    border-radius: 1rem;
  }

  button[aria-pressed='true'] {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }

  .hint {
    font-weight: 400;
  }
</style>
