<script lang="ts">
  import { Page, TaskStatus } from '../components';
  import { chooseFile, fileNameOf, handed, project, query, receiveAllDrops, type DropKind } from '../state';
  import OpenReport from '../steps/report/OpenReport.svelte';
  import CountersignCard from './CountersignCard.svelte';
  import VerificationResult from './VerificationResult.svelte';

  const { view } = $derived(project);
  const against = $state<Record<'project' | 'data', string | null>>({ project: null, data: null });
  /** A file that is chosen again may have changed since it was last checked. */
  let choices = $state(0);
  const verification = query(
    'report.verify',
    () => (handed.report === null ? null : { file: handed.report, ...against }),
    { revision: () => choices },
  );

  const OPTIONAL = [
    { kind: 'data', title: 'Data file', without: 'With it, you learn whether it is the one audited.' },
    { kind: 'project', title: 'Project', without: 'With it, every figure is worked out again.' },
  ] as const;

  function take(kind: DropKind, file: string): void {
    if (kind === 'report') handed.report = file;
    else against[kind] = file;
    choices += 1;
  }

  async function choose(kind: DropKind): Promise<void> {
    const chosen = await chooseFile(`open-${kind}`);
    if (chosen) take(kind, chosen.file);
  }

  receiveAllDrops(take);
  $effect(() => () => (handed.report = null));
</script>

<Page
  title="Verify a report"
  purpose="Check who signed a report, that it is unchanged, and that its pages say what its results do. Choose the files, or drop them here."
>
  <div class="card fields">
    <div class="stack tight">
      <h2>Report</h2>
      <p class={{ muted: handed.report === null }} title={handed.report}>
        {handed.report === null ? 'A signed PDF.' : fileNameOf(handed.report)}
      </p>
      <div class="row">
        <button class={{ primary: handed.report === null }} onclick={() => choose('report')}>
          Choose a report…
        </button>
        {#if handed.report !== null && verification.fresh?.valid}<OpenReport file={handed.report} />{/if}
      </div>
    </div>
    {#each OPTIONAL as { kind, title, without } (kind)}
      {const file = $derived(against[kind])}
      <div class="stack tight">
        <h2>{title} (optional)</h2>
        <p class={{ muted: file === null }} title={file}>{file === null ? without : fileNameOf(file)}</p>
        <div class="row">
          <button onclick={() => choose(kind)}>Choose a {title.toLowerCase()}…</button>
          {#if kind === 'project' && view && file !== view.path}
            <button onclick={() => take(kind, view.path)}>Use the open project</button>
          {/if}
          {#if file !== null}
            <button class="quiet" onclick={() => (against[kind] = null)}>Check without it</button>
          {/if}
        </div>
      </div>
    {/each}
  </div>
  <TaskStatus task={verification} label="Checking the report" />
  {#if verification.fresh}
    <VerificationResult verification={verification.fresh}>
      {#if verification.fresh.valid && handed.report !== null}<CountersignCard report={handed.report} />{/if}
    </VerificationResult>
  {/if}
</Page>
