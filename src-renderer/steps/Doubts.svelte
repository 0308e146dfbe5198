<script lang="ts">
  import { GoTo, Notice } from '../components';
  import { opened, type Step } from '../state';

  /** What looks wrong in Import and Groups, shown before the two acts that cannot be taken back: planning and signing. */
  const { audit } = $derived(opened);
  const { mapping, attributes } = $derived(audit.settings);
  const isUndeclared = $derived(mapping.kind === 'binary' && mapping.observable === 'all');
  const doubts = $derived(
    audit.population.warnings.filter(
      ({ code }) => code === 'score-direction' || (code === 'one-sided-labels' && isUndeclared),
    ),
  );
</script>

{#snippet doubt(message: string, remedy: string, step: Step)}
  <Notice tone="warning">
    {message}
    {#snippet actions()}<GoTo screen={step} label={remedy} />{/snippet}
  </Notice>
{/snippet}

{#each doubts as { message } (message)}{@render doubt(message, 'Check the columns', 'import')}{/each}
{#if mapping.kind === 'binary' && attributes.length === 0}
  {@render doubt('No groups are defined, so the audit can find no gap.', 'Define groups', 'groups')}
{/if}
