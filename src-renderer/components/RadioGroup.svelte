<script lang="ts" generics="Value">
  import type { ChoiceProps } from './options';

  let { label, value = $bindable(), options }: ChoiceProps<Value> = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="tiles">
    {#each options as option, index (index)}
      <label class="option">
        <input
          type="radio"
          {name}
          required
          checked={option.value === value}
          onchange={() => (value = option.value)}
        />
        <span>
          {option.label}
          {#if option.hint}<small>{option.hint}</small>{/if}
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  label {
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  label:hover {
    border-color: var(--line-strong);
  }

  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
