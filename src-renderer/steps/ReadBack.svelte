<script lang="ts">
  import type { Snippet } from 'svelte';
  import { suspectedCodes, withColumnCodes, type ColumnCode } from '../../shared/codes';
  import { warningTone } from '../../shared/presentation/warnings';
  import { Card, Notice, TaskStatus } from '../components';
  import { opened, saveSettings, Task } from '../state';
  import type { Trial } from './trial.svelte';

  interface Props {
    trial: Task<Trial>;
    sentences: string[];
    /** What the auditor must still say before there is anything to read back. */
    waitingFor: string | null;
    /** Takes codes that the auditor declares missing. By default they are saved at once. */
    oncodes?: (codes: ColumnCode[]) => void;
    /** Stays in view below the sentences. */
    children?: Snippet;
  }

  const { trial, sentences, waitingFor, oncodes = saveCodes, children }: Props = $props();
  // Until the choices are complete, a warning would speak of ones that the auditor has not made.
  const warnings = $derived(waitingFor ? [] : (trial.value?.population.warnings ?? []));
  const saving = new Task<boolean>();

  function saveCodes(codes: ColumnCode[]): void {
    void saving.run((ask) => saveSettings({ mapping: withColumnCodes(opened.settings.mapping, codes) }, ask));
  }
</script>

<div class="stack pinned">
  <Card title="What this means">
    <div class="stack tight" aria-live="polite" aria-busy={trial.busy}>
      {#if !trial.failure}
        {#if waitingFor}<p class="muted">
            {waitingFor} Your choices are then read back here, with counts.
          </p>{/if}
        {#each sentences as sentence, index (index)}<p class={{ ruled: index > 0 }}>{sentence}</p>{/each}
        {#each warnings as warning, index (index)}
          {const codes = $derived(suspectedCodes(warning))}
          {#snippet remedy()}
            <button type="button" disabled={trial.busy} onclick={() => oncodes(codes)}>
              Treat them as missing
            </button>
          {/snippet}
          <Notice tone={warningTone(warning)} actions={codes.length > 0 ? remedy : undefined}>
            {warning.message}
          </Notice>
        {/each}
      {/if}
      <TaskStatus task={trial} label="Counting the rows" />
      <TaskStatus task={saving} label="Saving" />
    </div>
  </Card>
  {@render children?.()}
</div>
