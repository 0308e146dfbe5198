<script lang="ts">
  import { GoTo, Page } from '../../components';
  import { opened } from '../../state';
  import EditionOffer from '../plan/EditionOffer.svelte';
  import AssessmentResults from './AssessmentResults.svelte';
  import FairnessResults from './FairnessResults.svelte';

  const { settings, counts } = $derived(opened);
  const mapping = $derived(settings.mapping);
</script>

<Page title="Results" purpose="What the evidence shows so far, and how sure it is.">
  {#snippet actions()}
    {#if counts.areWanted && counts.askable > 0}
      <GoTo screen="label" label="Label more" />
    {/if}
    <GoTo screen="report" label="Continue to Report" primary />
  {/snippet}
  <EditionOffer brief />
  {#if mapping.kind === 'binary'}
    <FairnessResults {mapping} />
  {:else}
    <AssessmentResults />
  {/if}
</Page>
