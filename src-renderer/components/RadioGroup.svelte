<script lang="ts" generics="Value">
  import type { Option } from './option';

  interface Props {
    label: string;
    value: Value;
    options: readonly Option<Value>[];
  }

  let { label, value = $bindable(), options }: Props = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="options">
    {#each options as option, index (index)}
      <label>
        <input
          type="radio"
          {name}
          required
          checked={option.value === value}
          onchange={() => (value = option.value)}
        />
        <span>
          {option.label}
          {#if option.hint}<span class="hint small muted">{option.hint}</span>{/if}
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .options {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(10.5rem, 100%), 1fr));
    gap: var(--space-2);
  }

  label {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  label:hover {
    border-color: var(--line-strong);
  }

  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  .hint {
    display: block;
  }
</style>
