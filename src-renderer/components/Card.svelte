<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, hint, actions, children }: Props = $props();
  const id = $props.id();
</script>

<section class="card stack" aria-labelledby={id}>
  <div class="row spread head">
    <div class="grow">
      <h2 {id}>{title}</h2>
      {#if hint}<p class="muted">{hint}</p>{/if}
    </div>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
  {@render children()}
</section>

<style>
  .head {
    align-items: baseline;
  }

  .head > .row {
    margin-block: calc(-1 * var(--space-1));
  }
</style>
