<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { agreementSentence } from '../../../shared/presentation/agreement';
  import { Card, TaskStatus, TextField } from '../../components';
  import { opened, refreshProject, saveFile, Task } from '../../state';
  import Adjudication from './Adjudication.svelte';
  import type { ReturnedFile } from './ReturnedPreview.svelte';
  import ReturnedAnswers from './ReturnedAnswers.svelte';
  import SecondReadingLoop from './SecondReadingLoop.svelte';

  interface Props {
    returned: ReturnedFile | null;
  }

  let { returned = $bindable() }: Props = $props();
  const { view, audit, counts } = $derived(opened);
  const reading = $derived(audit.tally.secondReading);
  const open = $derived(reading?.open ?? 0);

  const MORE = 10;
  let name = $state('');
  const second = $derived({ reader: name.trim() || undefined });
  let atKeyboard = $state(false);
  const working = new Task();
  let isExhausted = $state(false);

  function draw(count?: number): void {
    void working.run(async (ask) => {
      isExhausted = (await ask('labels.drawSecond', { project: view.path, count })).cases === 0;
      await refreshProject();
    });
  }

  function exportList(): void {
    void saveFile(working, 'save-table', `${view.name} second reading.xlsx`, async (ask, target) => {
      await ask('labels.exportRequests', { project: view.path, count: open, second, ...target });
    });
  }
</script>

{#if atKeyboard}
  <SecondReadingLoop {second} ondone={() => (atKeyboard = false)} />
{:else}
  <div class="split even">
    <div class="stack">
      <Card
        title="Have another person read some cases again"
        hint="They are drawn at random from the labelled ones. The second reader sees what a labeller sees, and never the first label."
      >
        {#if open > 0}
          <p>{countOf(open, 'case awaits', 'cases await')} the second reader.</p>
          <form class="stack" onsubmit={() => (atKeyboard = true)}>
            <TextField label="The second reader’s name" required bind:value={name} />
            <div class="row">
              <button class="primary">Read them here</button>
              <button type="button" disabled={working.busy} onclick={exportList}>Export as a list…</button>
            </div>
          </form>
        {:else if counts.known === 0}
          <p>No case has been labelled yet.</p>
        {:else if isExhausted}
          <p>Every labelled case has been drawn.</p>
        {:else if reading?.due === 0}
          <div><button disabled={working.busy} onclick={() => draw(MORE)}>Draw {MORE} more</button></div>
        {:else}
          <div class="row">
            <button class="primary" disabled={working.busy} onclick={() => draw()}>Draw the cases</button>
            <span class="small muted">
              A fifth of those labelled, and at least 30. A draw cannot be undone.
            </span>
          </div>
        {/if}
        <TaskStatus task={working} label="Drawing the cases" />
      </Card>
      {#if open > 0 || returned}
        <ReturnedAnswers title="Bring the second reader’s list back" {second} bind:returned />
      {/if}
    </div>
    <Card title="Agreement">
      {#each reading?.agreements ?? [] as agreement (agreement.of)}
        <p>{agreementSentence(agreement)}</p>
      {:else}
        <p class="muted">It appears with the second reader’s first answer.</p>
      {/each}
      {#if reading?.agreements.length}<Adjudication />{/if}
    </Card>
  </div>
{/if}
