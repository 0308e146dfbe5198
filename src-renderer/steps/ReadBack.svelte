<script lang="ts">
  import type { Snippet } from 'svelte';
  import { warningTone } from '../../shared/presentation/warnings';
  import { Card, Notice, TaskStatus } from '../components';
  import type { Task } from '../state';
  import type { Trial } from './trial.svelte';

  interface Props {
    trial: Task<Trial>;
    sentences: string[];
    /** What the auditor must still say before there is anything to read back. */
    waitingFor: string | null;
    /** Stays in view below the sentences. */
    children?: Snippet;
  }

  const { trial, sentences, waitingFor, children }: Props = $props();
  // Until the choices are complete, a warning would speak of ones that the auditor has not made.
  const warnings = $derived(waitingFor ? [] : (trial.value?.population.warnings ?? []));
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
          <Notice tone={warningTone(warning)}>{warning.message}</Notice>
        {/each}
      {/if}
      <TaskStatus task={trial} label="Counting the rows" />
    </div>
  </Card>
  {@render children?.()}
</div>
