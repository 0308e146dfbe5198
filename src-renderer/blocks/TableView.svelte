<script lang="ts">
  import type { Table } from '../../shared/presentation/blocks';
  import TaskStatus from '../components/TaskStatus.svelte';
  import { Task } from '../state/task.svelte';
  import ExportButtons from './ExportButtons.svelte';
  import TableBody from './TableBody.svelte';

  interface Props {
    table: Table;
  }

  const { table }: Props = $props();
  const id = $props.id();
  const saving = new Task();
</script>

<div class="stack tight">
  <div class="row spread">
    <strong {id}>{table.title}</strong>
    <div class="row tools"><ExportButtons task={saving} titleId={id} subject={{ table }} /></div>
  </div>
  <TaskStatus task={saving} label="Saving" />
  <TableBody {table} />
  {#if table.note}<p class="small muted">{table.note}</p>{/if}
</div>

<style>
  .tools {
    gap: 0;
  }
</style>
