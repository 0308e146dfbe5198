<script lang="ts">
  import { Page, TaskStatus } from '../../components';
  import { opened, query } from '../../state';
  import GroupsForm from './GroupsForm.svelte';

  const columns = query('project.columns', () => ({ project: opened.view.path }));
</script>

<Page
  title="Groups"
  purpose="Choose the protected attributes, and for each the group that the others are compared with. People with no value are counted as Unknown."
>
  <TaskStatus task={columns} label="Looking at the columns" />
  {#if columns.value}<GroupsForm columns={columns.value} />{/if}
</Page>
