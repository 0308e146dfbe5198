<script lang="ts">
  import type { Audit, ProjectView } from '../../../shared/project';
  import Card from '../../components/Card.svelte';
  import { viewpoint } from '../../state/viewpoint.svelte';
  import LiveAnswer from './LiveAnswer.svelte';
  import LiveGaps from './LiveGaps.svelte';

  interface Props {
    view: ProjectView;
    audit: Audit;
  }

  const { view, audit }: Props = $props();
  const mapping = $derived(audit.settings.mapping);

  const isShown = $derived(!viewpoint.hidesProgress);
</script>

<Card title="What the labels show so far">
  {#snippet actions()}
    <button
      type="button"
      class="quiet"
      aria-expanded={isShown}
      onclick={() => (viewpoint.hidesProgress = isShown)}
    >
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
  {:else}
    <p class="muted">Hidden, so that the way the figures move cannot hint at a case’s group or prediction.</p>
  {/if}
</Card>
