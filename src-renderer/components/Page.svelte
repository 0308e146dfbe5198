<script lang="ts">
  import type { Snippet } from 'svelte';

  /** The frame of every step and screen. */
  interface Props {
    title: string;
    /** What the screen is for, in a sentence. */
    purpose: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, purpose, actions, children }: Props = $props();
</script>

<div class="stack">
  <header class="row spread">
    <div class="grow">
      <h1>{title}</h1>
      <p class="muted">{purpose}</p>
    </div>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </header>
  {@render children()}
</div>

<style>
  header {
    --least: 22rem;
    column-gap: var(--space-5);
  }

  p {
    max-width: 64rem;
  }

  h1 {
    margin-bottom: var(--space-1);
  }
</style>
