<script lang="ts">
  import { countOf, formatCount } from '../../shared/format';
  import { Notice, Page } from '../components';
  import { opened } from '../state';
  import ReplayForm from './ReplayForm.svelte';

  const { view, audit, counts } = $derived(opened);
  const unlabelled = $derived(audit.population.analysed - counts.known);
</script>

<Page
  title="Replay"
  purpose="Hide the outcomes of a fully labelled file and audit it many times over, to see how few labels would have been enough. Nothing in the project changes."
>
  {#if unlabelled > 0 && !view.isSample}
    <Notice>
      A replay needs the outcome of every case, and this project lacks {formatCount(unlabelled)} of
      {countOf(audit.population.analysed, 'outcome')}. Open a fully labelled file or one of the samples, or
      exclude the rows that have no outcome.
    </Notice>
  {:else}
    <ReplayForm />
  {/if}
</Page>
