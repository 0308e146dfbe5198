<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { Card, TaskStatus } from '../../components';
  import { opened, saveFile, Task } from '../../state';

  const task = new Task();
  let found = $state<number>();

  function save(): Promise<void> {
    const { name, path } = opened.view;
    return saveFile(task, 'save-table', `${name} files to pull.xlsx`, async (ask, target) => {
      found = (await ask('population.exportPairs', { project: path, ...target })).pairs;
    });
  }
</script>

<Card
  title="Files to pull"
  hint="Each denied applicant beside an approved one of the reference group, from the same stratum, whose score was no better. The list names cases, so it stays out of the report."
>
  {#snippet actions()}<button type="button" onclick={save}>Save the pairs…</button>{/snippet}
  <TaskStatus {task} label="Matching the files" />
  {#if found !== undefined}<p role="status">The list has {countOf(found, 'pair')}.</p>{/if}
</Card>
