<script lang="ts">
  import type { Audit, ProjectView } from '../../shared/project';
  import Card from '../components/Card.svelte';
  import LiveAnswer from './LiveAnswer.svelte';
  import LiveGaps from './LiveGaps.svelte';

  interface Props {
    view: ProjectView;
    audit: Audit;
  }

  const { view, audit }: Props = $props();
  const mapping = $derived(audit.settings.mapping);

  /** The way that an interval moves can hint at a case's group or prediction, so a labeller may look away. */
  let isShown = $state(true);
</script>

<Card title="What the labels show so far">
  {#snippet actions()}
    <button type="button" class="quiet" aria-expanded={isShown} onclick={() => (isShown = !isShown)}>
      {isShown ? 'Hide' : 'Show'}
    </button>
  {/snippet}
  {#if isShown}
    {#key audit.settingsEntry}
      {#if mapping.kind === 'binary' && audit.settings.labelling.question.task === 'fairness'}
        <LiveGaps project={view.path} {audit} wording={mapping} />
      {:else}
        <LiveAnswer project={view.path} {audit} />
      {/if}
    {/key}
  {/if}
</Card>
