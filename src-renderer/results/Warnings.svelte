<script lang="ts">
  import type { Warning } from '../../shared/estimates';
  import { countOf } from '../../shared/format';
  import { orderedWarnings, warningTone } from '../../shared/presentation/warnings';
  import type { Results } from '../../shared/results';
  import type { Settings } from '../../shared/settings';
  import Notice from '../components/Notice.svelte';
  import TaskStatus from '../components/TaskStatus.svelte';
  import { goTo } from '../state/navigation.svelte';
  import { saveSettings } from '../state/project.svelte';
  import { Task } from '../state/task.svelte';
  import { remediesFor, type Remedy } from './remedies';

  interface Props {
    warnings: readonly Warning[];
    settings: Settings;
    /** Null for a model with classes. */
    results: Results | null;
    /** Newer figures are on their way, so a remedy may already have been applied. */
    stale: boolean;
  }

  const { warnings, settings, results, stale }: Props = $props();
  const saving = new Task<boolean>();
  const ordered = $derived(orderedWarnings(warnings));
  const remarks = $derived(ordered.filter((warning) => warningTone(warning) === 'info'));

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

{#each ordered.filter((warning) => !remarks.includes(warning)) as warning (warning.message)}
  {@render notice(warning)}
{/each}
<TaskStatus task={saving} label="Changing the settings" />
{#if remarks.length > 0}
  <details>
    <summary>{countOf(remarks.length, 'note')} on these figures</summary>
    <div class="stack tight">
      {#each remarks as warning (warning.message)}{@render notice(warning)}{/each}
    </div>
  </details>
{/if}
