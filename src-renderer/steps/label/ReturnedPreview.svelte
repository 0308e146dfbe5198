<script lang="ts" module>
  export interface ReturnedFile {
    file: string;
    /** A browser hands over a copy of a dropped file, which no later edit of the original reaches. */
    isCopy: boolean;
  }
</script>

<script lang="ts">
  import { countOf, formatCount } from '../../../shared/format';
  import { readingText } from '../../../shared/presentation/agreement';
  import { facts } from '../../../shared/presentation/blocks';
  import { problemTable } from '../../../shared/presentation/case-tables';
  import { readOptionsSchema } from '../../../shared/source';
  import Blocks from '../../blocks/Blocks.svelte';
  import TableBody from '../../blocks/TableBody.svelte';
  import { Notice, TaskStatus } from '../../components';
  import { announce, fileNameOf, opened, query, Task, trailHead, updateProject } from '../../state';
  import ReadOptionsFields from '../import/ReadOptionsFields.svelte';
  import type { Second } from './label-queue.svelte';

  interface Props extends ReturnedFile {
    second?: Second;
    onreplace: () => void;
    ondone: () => void;
  }

  const { file, isCopy, second, onreplace, ondone }: Props = $props();
  const { view, settings } = $derived(opened);
  let options = $state(readOptionsSchema.parse({}));
  const reading = query('files.preview', () => ({ file, options }));
  const preview = query('labels.previewReturned', () => ({ project: view.path, file, options, second }), {
    revision: trailHead,
  });
  const applying = new Task();

  const OUTCOMES_LISTED = 10;
  const returned = $derived(preview.valid);
  const labels = $derived(returned?.outcomes.reduce((sum, { rows }) => sum + rows, 0) ?? 0);
  const answers = $derived(labels + (returned ? returned.notFound + returned.pending : 0));
  const counts = $derived.by((): [string, number][] => {
    if (!returned) return [];
    const byOutcome = returned.outcomes.map(({ outcome, of, rows }): [string, number] => [
      `– ${readingText({ of }, outcome, settings.mapping)}`,
      rows,
    ]);
    return [
      ['New labels', labels],
      ...(byOutcome.length <= OUTCOMES_LISTED ? byOutcome : []),
      ['File not found', returned.notFound],
      ['Pending', returned.pending],
      ['Already recorded', returned.unchanged],
      ['Left blank, so still open', returned.blank],
    ];
  });

  function apply(sha256: string): void {
    const done = `Recorded ${countOf(answers, 'answer')} from ${fileNameOf(file)}.`;
    void applying.run(async (ask) => {
      updateProject(await ask('labels.applyReturned', { project: view.path, file, options, second, sha256 }));
      announce(done);
      ondone();
    });
  }
</script>

{#snippet again()}
  {#if isCopy}
    <button onclick={onreplace}>Choose the mended file…</button>
  {:else}
    <button onclick={() => preview.retry()}>Check again</button>
  {/if}
{/snippet}

<h3>{fileNameOf(file)}</h3>
<TaskStatus task={preview} label="Checking the answers" />
{#if returned && returned.problemCount > 0}
  <Notice tone="danger">
    {countOf(returned.problemCount, 'line has a problem', 'lines have problems')}, so nothing will be
    recorded. Mend the file and {isCopy ? 'choose or drop' : 'check'} it again.
    {#snippet actions()}{@render again()}{/snippet}
  </Notice>
  <TableBody table={problemTable(returned.problems)} />
{:else if returned}
  <Blocks blocks={[facts(counts.map(([label, count]) => [label, formatCount(count)]))]} />
  {#if returned.passedOverCount > 0}
    <Notice tone="warning">
      {countOf(returned.passedOverCount, 'answer')} will be passed over.
      {#snippet actions()}{@render again()}{/snippet}
    </Notice>
    <TableBody table={problemTable(returned.passedOver, 'Passed over')} />
  {/if}
  {#if returned.excluded > 0}
    <Notice tone="warning">
      {countOf(returned.excluded, 'label is for a row', 'labels are for rows')} left out of the analysis. Such labels
      are kept, and count only if those rows come back.
    </Notice>
  {/if}
  {#if returned.unrequested > 0}
    <Notice tone="warning">
      {countOf(returned.unrequested, 'label is for a case', 'labels are for cases')} that nobody asked for. Such
      labels are recorded as supplied, since Evenhand cannot vouch for how they were picked.
    </Notice>
  {/if}
{/if}
<details open={preview.failure?.code === 'ambiguous-file'}>
  <summary>How the file is read</summary>
  <ReadOptionsFields bind:options layout={reading.value?.layout} faulty={preview.failure?.details.setting} />
</details>
<TaskStatus task={applying} label="Recording the answers" />
<div class="row">
  {#if returned?.problemCount === 0}
    <button
      class="primary"
      disabled={answers === 0 || preview.busy || applying.busy}
      onclick={() => apply(returned.sha256)}
    >
      Record {countOf(answers, 'answer')}
    </button>
  {/if}
  <button disabled={applying.busy} onclick={ondone}>Put this file aside</button>
</div>
