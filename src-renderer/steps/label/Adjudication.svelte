<script lang="ts">
  import { disagreementTable, readingText } from '../../../shared/presentation/agreement';
  import type { Disagreement } from '../../../shared/project';
  import TableBody from '../../blocks/TableBody.svelte';
  import { Dialog, RadioGroup, TaskStatus, TextField } from '../../components';
  import { opened, query, Task, trailHead, updateProject } from '../../state';

  const { view, settings } = $derived(opened);
  const task = query('labels.disagreements', () => ({ project: view.path }), { revision: trailHead });
  const disagreements = $derived(task.valid ?? []);
  const next = $derived(disagreements.find(({ ruling }) => ruling === null));

  let pending = $state<{ about: Disagreement; outcome: string | null; reason: string }>();
  const saving = new Task();

  function rule(): void {
    if (!pending) return;
    const { about, outcome, reason } = pending;
    void saving.run(async (ask) => {
      updateProject(
        await ask('labels.correct', { project: view.path, row: about.row, of: about.of, outcome, reason }),
      );
      pending = undefined;
    });
  }
</script>

<TaskStatus {task} label="Comparing the readings" quiet />
{#if disagreements.length > 0}<TableBody table={disagreementTable(disagreements, settings.mapping)} />{/if}
{#if next}
  <div>
    <button disabled={task.busy} onclick={() => (pending = { about: next, outcome: null, reason: '' })}>
      Rule on case {next.id}…
    </button>
  </div>
{/if}

{#if pending}
  {const { about } = $derived(pending)}
  <Dialog
    title="Rule on case {about.id}"
    submitLabel="Record the ruling"
    ready={pending.outcome !== null && !saving.busy}
    onclose={() => (pending = undefined)}
    onsubmit={rule}
  >
    <p class="muted">
      The figures use the ruling. Both readings stay in the trail, and the agreement stays as it is.
    </p>
    <RadioGroup
      label="What do the records show?"
      options={[about.first, about.second].map((value, reader) => ({
        value,
        label: readingText(about, value, settings.mapping),
        hint: reader === 0 ? 'As the first reader said' : 'As the second reader said',
      }))}
      bind:value={pending.outcome}
    />
    <TextField label="Reason" required bind:value={pending.reason} />
    <TaskStatus task={saving} label="Saving" />
  </Dialog>
{/if}
