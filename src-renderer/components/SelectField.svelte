<script lang="ts" generics="Value">
  import Field, { type FieldProps } from './Field.svelte';
  import type { ChoiceProps } from './options';

  let { value = $bindable(), options, hint, ...field }: FieldProps & ChoiceProps<Value> = $props();
  const chosen = $derived(options.findIndex((option) => option.value === value));
</script>

<Field {...field} hint={options[chosen]?.hint ?? hint}>
  {#snippet children(control)}
    <select {...control} bind:value={() => chosen, (index) => (value = options[index].value)}>
      {#if chosen < 0}<option value={-1} disabled>Choose…</option>{/if}
      {#each options as option, index (index)}<option value={index}>{option.label}</option>{/each}
    </select>
  {/snippet}
</Field>
