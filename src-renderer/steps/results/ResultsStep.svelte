<script lang="ts">
  import { labelCounts } from '../../../shared/presentation/label-tally';
  import type { Audit, ProjectView } from '../../../shared/project';
  import Page from '../../components/Page.svelte';
  import { goTo } from '../../state/navigation.svelte';
  import EditionOffer from '../plan/EditionOffer.svelte';
  import AssessmentResults from './AssessmentResults.svelte';
  import FairnessResults from './FairnessResults.svelte';

  interface Props {
    view: ProjectView;
    audit: Audit;
  }

  const { view, audit }: Props = $props();
  const mapping = $derived(audit.settings.mapping);
</script>

<Page title="Results" purpose="What the evidence shows so far, and how sure it is.">
  {#snippet actions()}
    {#if labelCounts(audit).askable > 0}
      <button type="button" onclick={() => goTo('label')}>Label more</button>
    {/if}
    <button type="button" class="primary" onclick={() => goTo('report')}>Continue to Report</button>
  {/snippet}
  <EditionOffer settings={audit.settings} brief />
  {#if mapping.kind === 'binary'}
    <FairnessResults {view} {audit} {mapping} />
  {:else}
    <AssessmentResults {view} {audit} />
  {/if}
</Page>
