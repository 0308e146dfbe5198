<script lang="ts" module>
  export interface FieldProps {
    label: string;
    hint?: string;
    /** What is wrong with the value. */
    problem?: string;
  }

  interface ControlAttributes {
    id: string;
    'aria-describedby': string | undefined;
    'aria-invalid': true | undefined;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props extends FieldProps {
    children: Snippet<[ControlAttributes]>;
  }

  const { label, hint, problem, children }: Props = $props();
  const id = $props.id();
  const note = $derived(problem ?? hint);
</script>

<div class="stack">
  <label for={id}>{label}</label>
  {@render children({
    id,
    'aria-describedby': note ? `${id}-note` : undefined,
    'aria-invalid': problem ? true : undefined,
  })}
  {#if note}<p id="{id}-note" class={['small muted', { problem }]}>{note}</p>{/if}
</div>

<style>
  div {
    gap: var(--space-1);
  }

  label {
    font-weight: 600;
  }

  .problem {
    color: var(--danger);
  }
</style>
