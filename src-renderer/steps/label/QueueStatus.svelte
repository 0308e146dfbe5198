<script lang="ts">
  import { Notice, TaskStatus } from '../../components';
  import { COMMAND_KEYS } from './choices';
  import type { LabelQueue } from './label-queue.svelte';
  import { onShortcut } from './shortcuts.svelte';

  /** What the last key did, and the way to undo it. */
  interface Props {
    queue: LabelQueue;
  }

  const { queue }: Props = $props();

  onShortcut((key) => {
    if (key === COMMAND_KEYS.undo) queue.undo();
    return key === COMMAND_KEYS.undo;
  });
</script>

<TaskStatus task={queue.fetching} label="Picking a case" quiet />
<TaskStatus task={queue.writing} label="Saving" />
{#if queue.remark}<div role="status"><Notice>{queue.remark}</Notice></div>{/if}
{#if queue.last}
  <div class="row spread ruled last">
    <p class="muted" role="status">Saved {queue.last.description}</p>
    <button class="quiet" aria-keyshortcuts={COMMAND_KEYS.undo} onclick={() => queue.undo()}>
      Undo <kbd aria-hidden="true">{COMMAND_KEYS.undo.toUpperCase()}</kbd>
    </button>
  </div>
{/if}

<style>
  .last {
    margin-bottom: calc(-1 * var(--space-2));
  }
</style>
