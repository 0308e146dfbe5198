<script lang="ts">
  import { countOf, formatCount } from '../../../shared/format';
  import { tallyBlocks } from '../../../shared/presentation/label-tally';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Notice, TaskStatus, Terms } from '../../components';
  import { opened, Task, updateProject } from '../../state';

  const { view, audit } = $derived(opened);
  const FILL_STEP = 25;

  const { tally } = $derived(audit);
  const { collected, askable, unspent } = $derived(opened.counts);
  const budget = $derived(audit.settings.plan.labelBudget);
  const left = $derived(Math.min(unspent, askable));
  const filling = new Task();

  function fill(count: number): void {
    if (filling.busy) return;
    void filling.run(async (ask) =>
      updateProject(await ask('labels.fillFromAnswerKey', { project: view.path, count })),
    );
  }
</script>

<section class="card stack" aria-label="Progress">
  {#if collected + askable > 0}
    <div class="stack tight">
      {#if collected > budget}
        <p><strong>{countOf(collected, 'label')}</strong>, where the plan called for {formatCount(budget)}</p>
      {:else}
        <p><strong>{formatCount(collected)}</strong> of {countOf(budget, 'planned label')}</p>
      {/if}
      <progress aria-label="Labels against the budget" max={Math.max(budget, 1)} value={collected}></progress>
      {#if tally.supplied > 0}
        <p class="small muted">
          Beside these, {countOf(tally.supplied, 'outcome was', 'outcomes were')} supplied.
        </p>
      {/if}
    </div>
  {/if}
  {#if view.isSample && askable > 0}
    <div class="stack tight">
      <p class="muted">This sample has an answer key, so you need not label every case yourself.</p>
      <div class="row">
        <button onclick={() => fill(FILL_STEP)}>Fill in {Math.min(FILL_STEP, askable)} from the key</button>
        {#if left > FILL_STEP}<button onclick={() => fill(left)}>Fill in the rest of the budget</button>{/if}
      </div>
      <TaskStatus task={filling} label="Filling in labels" />
    </div>
  {/if}
  {#each audit.warnings as warning, index (index)}<Notice tone="warning">{warning.message}</Notice>{/each}
  <details>
    <summary>How the labels were obtained</summary>
    <Blocks blocks={tallyBlocks(tally)} />
    <Terms keys={['label', 'supplied', 'chosen']} />
  </details>
</section>
