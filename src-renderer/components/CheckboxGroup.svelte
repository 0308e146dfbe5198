<script lang="ts" generics="Value">
  import type { Option } from './options';

  interface Props {
    label: string;
    /** In the order of the options. */
    values: Value[];
    options: readonly Option<Value>[];
  }

  let { label, values = $bindable(), options }: Props = $props();

  function set(changed: Value, checked: boolean): void {
    values = options
      .map(({ value }) => value)
      .filter((value) => (value === changed ? checked : values.includes(value)));
  }
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="options">
    {#each options as option, index (index)}
      <label class="option">
        <input
          type="checkbox"
          bind:checked={() => values.includes(option.value), (checked) => set(option.value, checked)}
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
  .options {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr));
    gap: var(--space-1) var(--space-4);
  }
</style>
