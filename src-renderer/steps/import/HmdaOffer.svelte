<script lang="ts">
  import { withPlanOfKind } from '../../../shared/presentation/kinds';
  import { Notice, TaskStatus } from '../../components';
  import { announce, opened, saveSettings, Task } from '../../state';

  interface Props {
    /** Comes before the ready settings are saved. */
    onuse: () => void;
  }

  const { onuse }: Props = $props();
  const applying = new Task();

  async function use(): Promise<void> {
    await applying.run(async (ask) => {
      const ready = await ask('project.hmdaSettings', { project: opened.view.path });
      const { mapping, attributes, intersections, exclusions } = ready;
      const stored = opened.view.audit?.settings;
      onuse();
      const settings = stored
        ? withPlanOfKind({ ...stored, mapping, attributes, intersections, exclusions }, stored)
        : ready;
      if (await saveSettings(settings, ask)) announce('The register is mapped.');
    });
  }
</script>

<Notice>
  This is a HMDA register. Its ready mapping sets approvals against denials by race, ethnicity, sex and age,
  and leaves out withdrawn, incomplete and purchased loans.
  {#snippet actions()}
    <button type="button" disabled={applying.busy} onclick={use}>Use the HMDA mapping</button>
  {/snippet}
</Notice>
<TaskStatus task={applying} label="Mapping the register" />
