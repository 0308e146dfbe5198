<script lang="ts">
  import type { TermKey } from '../../shared/presentation/glossary';
  import Term from './Term.svelte';

  /** The terms that a card uses, each explained where it stands. */
  interface Props {
    keys: readonly TermKey[];
  }

  const { keys }: Props = $props();
</script>

<div class="row small muted">
  <span>What these mean:</span>
  {#each keys as key (key)}<Term {key} />{/each}
</div>

<style>
  .row {
    gap: 0 var(--space-3);
  }
</style>
