<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { unusableTable } from '../../../shared/presentation/waterfall';
  import TableBody from '../../blocks/TableBody.svelte';
  import { Card, TaskStatus } from '../../components';
  import { opened, query, saveFile, Task } from '../../state';

  interface Props {
    count: number;
  }

  const { count }: Props = $props();
  const { view, audit } = $derived(opened);
  const rows = query('population.unusable', () => ({ project: view.path }), {
    revision: () => audit.settingsEntry,
  });
  const counted = $derived(countOf(count, 'row'));
  const exporting = new Task();

  function exportRows(): Promise<void> {
    return saveFile(exporting, 'save-table', `${view.name} unusable rows.csv`, (ask, target) =>
      ask('population.exportUnusable', { project: view.path, ...target }),
    );
  }
</script>

<Card
  title="Unusable rows"
  hint="{counted} cannot be analysed under the saved settings. Each is counted, and none is guessed at."
>
  {#snippet actions()}
    <button type="button" onclick={exportRows}>Export all…</button>
  {/snippet}
  <TaskStatus task={exporting} label="Exporting" />
  <TaskStatus task={rows} label="Finding the rows" />
  {#if rows.value}
    <TableBody table={unusableTable(rows.value)} />
    {#if rows.value.length < count}<p class="small muted">These are the first {rows.value.length}.</p>{/if}
  {/if}
</Card>
