<script lang="ts">
  import { countOf, formatDateTime } from '../../shared/format';
  import type { AppInfo } from '../../shared/methods';
  import { quoted } from '../../shared/presentation/terms';
  import type { Call } from '../client';
  import { Card, Dialog, TaskStatus, TextField } from '../components';
  import { announce, openProject, refreshAppInfo, Task } from '../state';
  import EntryButton from './EntryButton.svelte';

  type Listed = AppInfo['recentProjects'][number];

  const { projects }: { projects: Listed[] } = $props();
  const SHOWN_AT_FIRST = 6;

  let sought = $state('');
  let showsAll = $state(false);
  let managed = $state.raw<Listed | null>(null);
  let deleting = $state(false);
  let typed = $state('');
  const task = new Task();

  const found = $derived(
    projects.filter(({ path }) => path.toLowerCase().includes(sought.trim().toLowerCase())),
  );

  function manage(project: Listed): void {
    task.reset();
    [managed, typed, deleting] = [project, project.name, false];
  }

  function change(done: string, request: (ask: Call) => Promise<null>): void {
    void task.run(async (ask) => {
      await request(ask);
      managed = null;
      await refreshAppInfo();
      announce(done);
    });
  }

  function forget({ path }: Listed): void {
    change('Taken off the list. The file itself is untouched.', (ask) =>
      ask('app.forgetProject', { project: path }),
    );
  }
</script>

<Card title="Projects">
  {#if projects.length > SHOWN_AT_FIRST}
    <TextField label="Find a project" placeholder="Part of its name or folder" bind:value={sought} />
  {/if}
  <ul class="plain-list">
    {#each showsAll ? found : found.slice(0, SHOWN_AT_FIRST) as project (project.path)}
      {const { path, name, openedAt, missing } = $derived(project)}
      <li class="row">
        {#if missing}
          <EntryButton
            {name}
            description="No longer at {path}. Choose it to say where it is now."
            onclick={() => openProject()}
          />
          <button class="quiet" aria-label="Forget {name}" onclick={() => forget(project)}>Forget</button>
        {:else}
          <EntryButton
            {name}
            description="{formatDateTime(openedAt)} · {path}"
            onclick={() => openProject(path)}
          />
          <button class="quiet" aria-label="Manage {name}" onclick={() => manage(project)}>Manage…</button>
        {/if}
      </li>
    {:else}
      <li class="muted">
        {projects.length > 0
          ? 'No project has that in its name or folder.'
          : 'None yet. A project is one file, which you can copy to another computer.'}
      </li>
    {/each}
  </ul>
  {#if !showsAll && found.length > SHOWN_AT_FIRST}
    <button onclick={() => (showsAll = true)}>Show all {countOf(found.length, 'project')}</button>
  {/if}
  {#if !managed}<TaskStatus {task} label="Working" />{/if}
</Card>

{#if managed}
  {const project = $derived(managed)}
  {#if deleting}
    <Dialog
      title="Delete {quoted(project.name)}?"
      submitLabel="Delete for good"
      ready={typed.trim() === project.name}
      onclose={() => (managed = null)}
      onsubmit={() => change('Deleted.', (ask) => ask('project.delete', { project: project.path }))}
    >
      <p>
        Its labels and its trail will be gone, and its reports can no longer be checked against it. This
        cannot be undone.
      </p>
      <TextField label="Type its name to confirm" bind:value={typed} />
      <TaskStatus {task} label="Deleting" />
    </Dialog>
  {:else}
    <Dialog
      title="Manage {quoted(project.name)}"
      wide
      submitLabel="Rename"
      ready={typed.trim() !== ''}
      onclose={() => (managed = null)}
      onsubmit={() =>
        change('Renamed.', (ask) => ask('project.rename', { project: project.path, name: typed }))}
    >
      <TextField
        label="Name"
        hint="The file is renamed in its folder. Its reports still verify."
        bind:value={typed}
      />
      <TaskStatus {task} label="Working" />
      {#snippet actions()}
        <button type="button" onclick={() => forget(project)}>Take off the list</button>
        <button type="button" onclick={() => ([deleting, typed] = [true, ''])}>Delete…</button>
      {/snippet}
    </Dialog>
  {/if}
{/if}

<style>
  li {
    flex-wrap: nowrap;
  }
</style>
