<script lang="ts">
  import type { Snippet } from 'svelte';
  import { sentences } from '../../../shared/presentation/blocks';
  import type { GroupAudit } from '../../../shared/presentation/findings';
  import { groupSummary, summaryBlocks } from '../../../shared/presentation/summary';
  import { coverageSentence } from '../../../shared/presentation/verdict-summary';
  import Blocks from '../../blocks/Blocks.svelte';

  /** The summary of page 1. The warnings, which have their remedies here, take the place of its doubts. */
  interface Props extends GroupAudit {
    children: Snippet;
  }

  const { results, mapping, children }: Props = $props();
  const summary = $derived(groupSummary({ results, mapping }));
  const basis = $derived(sentences(summary.basis, coverageSentence(results)));
</script>

<section class="card stack tight" aria-label="Summary">
  {@render children()}
  <Blocks blocks={summaryBlocks({ ...summary, basis, doubts: [], chart: null })} />
</section>
