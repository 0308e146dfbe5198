<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { GoTo, Notice, TaskStatus } from '../../components';
  import { opened } from '../../state';
  import CaseCard from './CaseCard.svelte';
  import { COMMAND_KEYS } from './choices';
  import { LabelQueue } from './label-queue.svelte';
  import NothingToLabel from './NothingToLabel.svelte';
  import { onShortcut } from './shortcuts.svelte';

  const { audit } = $derived(opened);
  const { tally, settings } = $derived(audit);
  let pastBudget = $state(false);
  const { askable, unspent } = $derived(opened.counts);
  const exhausted = $derived(askable === 0);
  const spent = $derived(!pastBudget && tally.open === 0 && unspent <= 0);
  const queue = new LabelQueue(() => exhausted || spent);

  onShortcut((key) => {
    if (key === COMMAND_KEYS.undo) queue.undo();
    return key === COMMAND_KEYS.undo;
  });
</script>

<section class="card stack" aria-label="Case to label">
  {#if exhausted || queue.fetching.value?.length === 0}
    <NothingToLabel />
  {:else if spent}
    <h2>The label budget is spent</h2>
    <p>
      The plan allowed {countOf(settings.plan.labelBudget, 'label')}. Stopping here, as planned, is the
      easiest course to defend.
    </p>
    <div class="row">
      <GoTo screen="results" label="See the results" primary />
      <button onclick={() => (pastBudget = true)}>Keep labelling</button>
    </div>
  {:else if queue.current}
    <CaseCard current={queue.current} {queue} />
  {/if}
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
</section>

<style>
  .last {
    margin-bottom: calc(-1 * var(--space-2));
  }
</style>
