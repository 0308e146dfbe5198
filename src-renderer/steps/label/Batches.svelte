<script lang="ts">
  import { countOf, formatCount } from '../../../shared/format';
  import { Card, labelled, NumberField, SelectField, TaskStatus } from '../../components';
  import { opened, refreshProject, saveFile, Task } from '../../state';
  import ReturnedAnswers from './ReturnedAnswers.svelte';
  import type { ReturnedFile } from './ReturnedPreview.svelte';

  interface Props {
    /** The file of answers under review. */
    returned: ReturnedFile | null;
  }

  let { returned = $bindable() }: Props = $props();
  const { view, audit } = $derived(opened);

  const USUAL_BATCH = 50;
  const LARGEST_BATCH = 100_000;
  const FORMATS = labelled({ xlsx: 'Excel workbook', csv: 'CSV' });

  const { tally } = $derived(audit);
  const { askable, unspent } = $derived(opened.counts);
  const most = $derived(Math.min(askable, LARGEST_BATCH));
  let wanted = $state<number>();
  const count = $derived(
    wanted ??
      Math.min(most, Math.max(tally.open, unspent > 0 ? Math.min(unspent, USUAL_BATCH) : USUAL_BATCH)),
  );
  let format = $state('xlsx');
  const exporting = new Task();

  function exportRequests(): void {
    void saveFile(exporting, 'save-table', `${view.name} requests.${format}`, async (ask, target) => {
      await ask('labels.exportRequests', { project: view.path, count, ...target });
      await refreshProject();
    });
  }
</script>

<Card
  title="1. Send a request list"
  hint="For when files take days to arrive. The list shows only what a labeller may see. Several small batches teach more than one large one."
>
  {#if most === 0}
    <p>There are no more cases to ask for.</p>
  {:else}
    <form class="stack" onsubmit={exportRequests}>
      <div class="fields">
        <NumberField
          label="Cases to ask for"
          hint={count > unspent
            ? `Beyond the plan, which allows ${unspent > 0 ? formatCount(unspent) : 'no'} more.`
            : `The plan allows ${formatCount(unspent)} more.`}
          whole
          min={1}
          max={most}
          bind:value={() => count, (next) => (wanted = next)}
        />
        <SelectField label="Format" options={FORMATS} bind:value={format} />
      </div>
      {#if tally.open > 0}
        <p class="muted">
          {countOf(tally.open, 'case is', 'cases are')} waiting for an answer, and will head any new list: nobody
          can draw the sample again.
        </p>
      {/if}
      <div>
        <button class={{ primary: returned === null && !audit.awaitsList }} disabled={exporting.busy}>
          Export request list…
        </button>
      </div>
    </form>
  {/if}
  <TaskStatus task={exporting} label="Picking the cases" />
</Card>

<ReturnedAnswers title="2. Bring the answers back" primary={audit.awaitsList} bind:returned />
