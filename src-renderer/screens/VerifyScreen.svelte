<script lang="ts">
  import { Page, TaskStatus } from '../components';
  import { chooseFile, fileNameOf, handed, project, query } from '../state';
  import VerificationResult from './VerificationResult.svelte';

  const { view } = $derived(project);
  let against = $state<string | null>(null);
  const verification = query('report.verify', () =>
    handed.report === null ? null : { file: handed.report, project: against },
  );

  async function chooseReport(): Promise<void> {
    const chosen = await chooseFile('open-report');
    if (!chosen) return;
    // The file may have changed since it was last checked.
    if (chosen.file === handed.report) verification.retry();
    handed.report = chosen.file;
  }

  async function chooseProject(): Promise<void> {
    against = (await chooseFile('open-project'))?.file ?? against;
  }

  $effect(() => () => (handed.report = null));
</script>

<Page
  title="Verify a report"
  purpose="Check who signed a report and that it is unchanged. With its project too, check the data and the trail, and work out every figure again."
>
  <div class="card fields">
    <div class="stack tight">
      <h2>Report</h2>
      <p class={{ muted: handed.report === null }} title={handed.report}>
        {handed.report === null ? 'Choose a PDF, or drop one here.' : fileNameOf(handed.report)}
      </p>
      <div>
        <button class={{ primary: handed.report === null }} onclick={chooseReport}>Choose a report…</button>
      </div>
    </div>
    <div class="stack tight">
      <h2>Project (optional)</h2>
      <p class={{ muted: against === null }} title={against}>
        {against === null ? 'Without it, only the PDF itself is checked.' : fileNameOf(against)}
      </p>
      <div class="row">
        {#if view && against !== view.path}<button onclick={() => (against = view.path)}>
            Use the open project
          </button>{/if}
        <button onclick={chooseProject}>Choose a project…</button>
        {#if against !== null}<button class="quiet" onclick={() => (against = null)}>
            Check without it
          </button>{/if}
      </div>
    </div>
  </div>
  <TaskStatus task={verification} label="Checking the report" />
  {#if verification.fresh}<VerificationResult verification={verification.fresh} />{/if}
</Page>
