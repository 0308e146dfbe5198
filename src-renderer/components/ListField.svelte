<script lang="ts">
  import type { FieldProps } from './Field.svelte';
  import TextField from './TextField.svelte';

  /** A few short values, typed with semicolons between them: a comma may belong to a number. */
  interface Props extends FieldProps {
    values: string[];
    placeholder?: string;
  }

  let { values = $bindable(), ...field }: Props = $props();
  const stored = $derived(values.join('; '));
  let text = $derived(stored);

  function commit(): void {
    values = text
      .split(';')
      .map((value) => value.trim())
      .filter((value) => value !== '');
  }
</script>

<TextField {...field} bind:value={text} onchange={commit} />
