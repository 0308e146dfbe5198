<script lang="ts">
  import { Card } from '../../components';
  import { opened, viewpoint } from '../../state';
  import LiveAnswer from './LiveAnswer.svelte';
  import LiveGaps from './LiveGaps.svelte';

  const { audit } = $derived(opened);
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
        <LiveGaps {mapping} />
      {:else}
        <LiveAnswer />
      {/if}
    {/key}
  {:else}
    <p class="muted">Hidden, so that the way the figures move cannot hint at a case’s group or prediction.</p>
  {/if}
</Card>
