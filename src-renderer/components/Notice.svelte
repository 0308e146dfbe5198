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
</script>

<div class="notice {tone}" role={tone === 'danger' ? 'alert' : undefined}>
  <span class="icon"><Icon name={ICONS[tone]} /></span>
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
    --tone: var(--accent);
    position: relative;
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .good {
    --tone: var(--good);
    background: var(--good-soft);
  }

  .warning {
    --tone: var(--warning);
    background: var(--warning-soft);
  }

  .danger {
    --tone: var(--danger);
    background: var(--danger-soft);
  }

  .icon {
    color: var(--tone);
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
