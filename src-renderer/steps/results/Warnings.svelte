<script lang="ts">
  import type { Warning } from '../../../shared/estimates';
  import { countOf } from '../../../shared/format';
  import { orderedWarnings, warningTone } from '../../../shared/presentation/warnings';
  import type { Results } from '../../../shared/results';
  import { Notice, TaskStatus } from '../../components';
  import { goTo, opened, saveSettings, Task } from '../../state';
  import { remediesFor, type Remedy } from './remedies';

  interface Props {
    warnings: readonly Warning[];
    /** Absent for a model with classes. */
    results?: Results;
    /** Newer figures are on their way, so a remedy may already have been applied. */
    stale: boolean;
    /** Puts the serious ones behind a count too, where they have been shown in full elsewhere. */
    folded: boolean;
  }

  const { warnings, results, stale, folded }: Props = $props();
  const { settings } = $derived(opened);
  const saving = new Task<boolean>();
  const ordered = $derived(orderedWarnings(warnings));
  const serious = $derived(ordered.filter((warning) => warningTone(warning) === 'warning'));
  const remarks = $derived(ordered.filter((warning) => !serious.includes(warning)));
  const tucked = $derived(folded ? [...serious, ...remarks] : remarks);
  const isAlarming = $derived(folded && serious.length > 0);
  const counts = $derived([
    ...(isAlarming ? [countOf(serious.length, 'warning')] : []),
    ...(remarks.length > 0 ? [countOf(remarks.length, 'note')] : []),
  ]);

  async function apply(remedy: Remedy): Promise<void> {
    if ('screen' in remedy) await goTo(remedy.screen);
    else await saving.run((call) => saveSettings(remedy.change, call));
  }
</script>

{#snippet notice(warning: Warning)}
  <Notice tone={warningTone(warning)}>
    {warning.message}
    {#snippet actions()}
      {#each remediesFor(warning, settings, results) as remedy (remedy.label)}
        <button type="button" disabled={stale} onclick={() => apply(remedy)}>{remedy.label}</button>
      {/each}
    {/snippet}
  </Notice>
{/snippet}

{#if !folded}
  {#each serious as warning (warning)}{@render notice(warning)}{/each}
{/if}
<TaskStatus task={saving} label="Changing the settings" />
{#if tucked.length > 0}
  <details>
    <summary class={{ alarming: isAlarming }}>{counts.join(' and ')} on these figures</summary>
    {#each tucked as warning (warning)}{@render notice(warning)}{/each}
  </details>
{/if}

<style>
  .alarming {
    color: var(--warning);
    font-weight: 600;
  }
</style>
