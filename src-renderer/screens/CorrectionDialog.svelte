<script lang="ts">
  import type { TrailLine } from '../../shared/trail';
  import { Dialog, SelectField, TaskStatus, TextField, type Option } from '../components';
  import { announce, opened, Task, updateProject } from '../state';
  import { choicesOf } from '../steps/label/choices';

  interface Props {
    answer: NonNullable<TrailLine['standing']>;
    description: string;
    onclose: () => void;
  }

  const { answer, description, onclose }: Props = $props();
  const task = new Task();
  let outcome = $state<string | null>();
  let reason = $state('');

  const options: Option<string | null | undefined>[] = $derived([
    ...choicesOf(opened.audit, answer.of).map(({ outcome, label }) => ({
      value: outcome,
      label,
    })),
    { value: null, label: 'None: take the answer back' },
  ]);

  function correct(): void {
    const { row, id, of } = answer;
    void task.run(async (ask) => {
      updateProject(
        await ask('labels.correct', { project: opened.view.path, row, of, outcome: outcome ?? null, reason }),
      );
      announce(`Case ${id} is corrected.`);
      onclose();
    });
  }
</script>

<Dialog
  title="Correct case {answer.id}"
  submitLabel="Record the correction"
  ready={outcome !== undefined && reason.trim() !== '' && !task.busy}
  {onclose}
  onsubmit={correct}
>
  <p>{description}</p>
  <SelectField label="The right answer" {options} bind:value={outcome} />
  <TextField label="Reason" hint="Both answers stay on the trail, with this reason." bind:value={reason} />
  <TaskStatus {task} label="Saving" />
</Dialog>
