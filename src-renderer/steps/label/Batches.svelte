<script lang="ts">
  import { countOf, formatCount } from '../../../shared/format';
  import { outcomeText } from '../../../shared/presentation/terms';
  import { Card, labelled, NumberField, SelectField, TaskStatus } from '../../components';
  import { chooseFile, opened, refreshProject, saveFile, Task } from '../../state';
  import ReturnedPreview from './ReturnedPreview.svelte';

  interface Props {
    /** The file of answers under review. */
    returned: string | null;
  }

  let { returned = $bindable() }: Props = $props();
  const { view, audit } = $derived(opened);

  const USUAL_BATCH = 50;
  const LARGEST_BATCH = 100_000;
  const FORMATS = labelled({ xlsx: 'Excel workbook', csv: 'CSV' });

  const { tally, settings } = $derived(audit);
  const { askable, unspent } = $derived(opened.counts);
  const most = $derived(Math.min(askable, LARGEST_BATCH));
  let wanted = $state<number>();
  const count = $derived(
    wanted ??
      Math.min(most, Math.max(tally.open, unspent > 0 ? Math.min(unspent, USUAL_BATCH) : USUAL_BATCH)),
  );
  const isAwaited = $derived(tally.open > 1);
  let format = $state('xlsx');
  const exporting = new Task();

  function exportRequests(): void {
    void saveFile(exporting, 'save-table', `${view.name} requests.${format}`, async (ask, target) => {
      await ask('labels.exportRequests', { project: view.path, count, ...target });
      await refreshProject();
    });
  }

  async function chooseReturned(): Promise<void> {
    returned = (await chooseFile('open-data'))?.file ?? returned;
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
        <button class={{ primary: returned === null && !isAwaited }} disabled={exporting.busy}>
          Export request list…
        </button>
      </div>
    </form>
  {/if}
  <TaskStatus task={exporting} label="Picking the cases" />
</Card>

<Card
  title="2. Bring the answers back"
  hint="In the outcome column: {settings.mapping.kind === 'binary'
    ? `“yes” (${outcomeText('positive', settings.mapping)}), “no”`
    : 'the true class'} or “not found”. You see a preview, and a file is recorded whole or not at all."
>
  {#if returned === null}
    <div class="row">
      <button class={{ primary: isAwaited }} onclick={chooseReturned}>Choose returned file…</button>
      <span class="small muted">or drop it here</span>
    </div>
  {:else}
    {#key returned}<ReturnedPreview file={returned} ondone={() => (returned = null)} />{/key}
  {/if}
</Card>
