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
    /* Where scroll bars hide themselves, a shade on the edge shows that there is more. The covers move with the content. */
    --shade: color-mix(in srgb, var(--text) 22%, transparent), transparent;
    background:
      linear-gradient(var(--surface) 0 0) right / 1rem 100% local,
      linear-gradient(var(--surface) 0 0) bottom / 100% 1rem local,
      linear-gradient(to left, var(--shade)) right / 0.5rem 100% scroll,
      linear-gradient(to top, var(--shade)) bottom / 100% 0.5rem scroll;
    background-repeat: no-repeat;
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
