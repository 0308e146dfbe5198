<script lang="ts">
  import { Page, TaskStatus } from '../../components';
  import { opened, query, startProject } from '../../state';
  import MappingForm from './MappingForm.svelte';

  const columns = query('project.columns', () => ({ project: opened.view.path }));
</script>

<Page
  title="Import"
  purpose="Say what the columns mean, and check the sentences that read your choices back. You can change them later without losing a label."
>
  {#snippet actions()}
    <button onclick={() => startProject(undefined, opened.view.audit && opened.view.path)}>
      Use another file…
    </button>
  {/snippet}
  <TaskStatus task={columns} label="Looking at the columns" />
  {#if columns.value}<MappingForm columns={columns.value} />{/if}
</Page>
