<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  interface Props {
    tone?: 'info' | 'good' | 'warning' | 'danger';
    children: Snippet;
    actions?: Snippet;
  }

  const { tone = 'info', children, actions }: Props = $props();
  const ICONS = { info: 'info', good: 'check', warning: 'warning', danger: 'cross' } as const;
  const colour = $derived(tone === 'info' ? 'accent' : tone);
</script>

<div class="notice" style:background="var(--{colour}-soft)" role={tone === 'danger' ? 'alert' : undefined}>
  <span style:color="var(--{colour})"><Icon name={ICONS[tone]} /></span>
  <div class="row spread body">
    <div class="text breakable">
      {#if tone === 'warning'}<span class="visually-hidden">Warning:</span>{/if}
      {@render children()}
    </div>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    position: relative;
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
  }

  .body {
    flex: 1;
    align-items: baseline;
    min-width: 0;
  }

  .text {
    flex: 1 1 max(16rem, 65%);
  }
</style>
