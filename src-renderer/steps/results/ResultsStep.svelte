<script lang="ts">
  import Page from '../../components/Page.svelte';
  import { goTo } from '../../state/navigation.svelte';
  import { opened } from '../../state/project.svelte';
  import EditionOffer from '../plan/EditionOffer.svelte';
  import AssessmentResults from './AssessmentResults.svelte';
  import FairnessResults from './FairnessResults.svelte';

  const { settings, counts } = $derived(opened);
  const mapping = $derived(settings.mapping);
</script>

<Page title="Results" purpose="What the evidence shows so far, and how sure it is.">
  {#snippet actions()}
    {#if counts.askable > 0}
      <button type="button" onclick={() => goTo('label')}>Label more</button>
    {/if}
    <button type="button" class="primary" onclick={() => goTo('report')}>Continue to Report</button>
  {/snippet}
  <EditionOffer brief />
  {#if mapping.kind === 'binary'}
    <FairnessResults {mapping} />
  {:else}
    <AssessmentResults />
  {/if}
</Page>
