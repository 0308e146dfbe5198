<script lang="ts">
  import Field, { type FieldProps } from './Field.svelte';

  interface Props extends FieldProps {
    value: string;
    placeholder?: string;
    required?: boolean;
    secret?: boolean;
    /** More than one gives a text area. */
    lines?: number;
    /** Offered while typing. */
    suggestions?: readonly string[];
    /** When the field is left with a new value. */
    onchange?: () => void;
  }

  let {
    value = $bindable(),
    label,
    hint,
    problem,
    secret,
    lines = 1,
    suggestions,
    ...native
  }: Props = $props();
  const list = $props.id();

  /** Otherwise the form would save the last good value, which is not the one on screen. */
  function blockSubmitOnProblem(input: HTMLInputElement): void {
    input.setCustomValidity(problem ?? '');
  }
</script>

<Field {label} {hint} {problem}>
  {#snippet children(control)}
    {#if lines > 1}
      <textarea {...control} {...native} rows={lines} bind:value></textarea>
    {:else}
      <input
        {...control}
        {...native}
        type={secret ? 'password' : 'text'}
        list={suggestions && list}
        autocomplete="off"
        bind:value
        {@attach blockSubmitOnProblem}
      />
      {#if suggestions}
        <datalist id={list}>
          {#each suggestions as suggestion, index (index)}<option value={suggestion}></option>{/each}
        </datalist>
      {/if}
    {/if}
  {/snippet}
</Field>
