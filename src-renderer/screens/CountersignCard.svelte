<script lang="ts">
  import type { ParamsInput } from '../../shared/methods';
  import { Card, TaskStatus } from '../components';
  import { announce, chooseFile, fileNameOf, refreshAppInfo, Task, verifyReport } from '../state';
  import SigningForm from '../steps/report/SigningForm.svelte';

  interface Props {
    report: string;
  }

  const { report }: Props = $props();
  const signing = new Task();
  let asked = $state(false);

  async function countersign(identity: ParamsInput<'report.countersign'>['identity']): Promise<boolean> {
    const name = `${fileNameOf(report).replace(/\.pdf$/i, '')} countersigned.pdf`;
    const target = await chooseFile('save-report', name);
    if (!target) return false;
    await signing.run(async (ask) => {
      await ask('report.countersign', { report, ...target, identity });
      await refreshAppInfo();
      announce(`Saved ${target.file}`);
      await verifyReport(target.file);
    });
    return !signing.failure;
  }
</script>

<Card title="Countersign" hint="Add your signature to a copy of this report. Nothing else in it changes.">
  {#if asked}
    <SigningForm
      submitLabel="Countersign and save…"
      busy={signing.busy}
      onattempt={() => signing.reset()}
      onsign={countersign}
    />
    <TaskStatus task={signing} label="Countersigning" />
  {:else}
    <div><button onclick={() => (asked = true)}>Add my signature</button></div>
  {/if}
</Card>
