<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Lets a wide or long table scroll within its place, by keyboard too. */
  interface Props {
    label: string;
    /** Also limits the height. */
    short?: boolean;
    children: Snippet;
  }

  const { label, short = false, children }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0" class={{ short }}>{@render children()}</div>

<style>
  div {
    position: relative;
    overflow: auto;
    scrollbar-width: thin;
  }

  .short {
    max-height: 21rem;
  }

  .short :global(thead th) {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
</style>
