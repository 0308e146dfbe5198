<script lang="ts" generics="Value">
  import { amendmentPrompt, type Task } from '../state';
  import Notice from './Notice.svelte';

  /** Progress with Cancel while a task is busy, and its failure with Try again. Nothing otherwise. */
  interface Props {
    task: Task<Value>;
    /** What is being done, until the core names a stage: "Reading the file". */
    label: string;
    /** Shows no progress while an earlier value is on screen. */
    quiet?: boolean;
  }

  const { task, label, quiet = false }: Props = $props();

  // Asking again cannot mend these: the auditor has to change something first.
  const NEEDS_A_CHANGE = [
    'bad-request',
    'bad-mapping',
    'ambiguous-file',
    'limit-exceeded',
    'wrong-passphrase',
  ];
</script>

{#snippet retry()}
  <button type="button" onclick={() => task.retry()}>Try again</button>
{/snippet}

{#if task.busy}
  <!-- A save that waits for the auditor's reason is not at work. -->
  {#if (!quiet || task.value === undefined) && !amendmentPrompt.question}
    <div class="busy">
      <div class="stack tight">
        <span class="muted" role="status">{task.progress?.stage ?? label}…</span>
        <progress aria-label={label} value={task.progress?.share ?? 0}></progress>
      </div>
      <button type="button" onclick={() => task.cancel()}>Cancel</button>
    </div>
  {/if}
{:else if task.failure?.code === 'cancelled'}
  <Notice actions={retry}>Cancelled. Nothing was changed.</Notice>
{:else if task.failure}
  <Notice tone="danger" actions={NEEDS_A_CHANGE.includes(task.failure.code) ? undefined : retry}>
    {task.failure.message}
  </Notice>
{/if}

<style>
  .busy {
    display: grid;
    grid-template-columns: minmax(0, 28rem) max-content;
    align-items: end;
    gap: var(--space-4);
    /* Most work is over before this appears, and so never flashes or moves the page. */
    animation: wait 0.3s step-end;
  }

  @keyframes wait {
    from {
      position: absolute;
      visibility: hidden;
    }
  }
</style>
