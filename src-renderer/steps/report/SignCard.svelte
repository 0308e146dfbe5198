<script lang="ts">
  import { countOf } from '../../../shared/format';
  import type { ParamsInput, Result } from '../../../shared/methods';
  import { DEFAULT_MIN_CELL } from '../../../shared/public-copy';
  import { Card, Notice, NumberField, RadioGroup, TaskStatus } from '../../components';
  import { announce, chooseFile, opened, refreshAppInfo, Task, verifyReport } from '../../state';
  import type { NarrativeEditor } from './narrative.svelte';
  import OpenReport from './OpenReport.svelte';
  import SigningForm from './SigningForm.svelte';

  interface Props {
    narrative: NarrativeEditor;
  }

  const { narrative }: Props = $props();
  const { view } = $derived(opened);
  const writing = new Task<Result<'report.write'> & { file: string; text: string; isPublic: boolean }>();
  const text = $derived(JSON.stringify(narrative.value));
  let isPublic = $state(false);
  let minCell = $state(DEFAULT_MIN_CELL);

  const COPIES = [
    { value: false, label: 'Full report', hint: 'Small groups can show a person’s outcome.' },
    { value: true, label: 'Public copy', hint: 'Small counts are withheld.' },
  ];

  async function write(identity: ParamsInput<'report.write'>['identity']): Promise<boolean> {
    const target = await chooseFile(
      'save-report',
      `${view.name} ${isPublic ? 'public ' : ''}${identity ? 'report' : 'draft'}.pdf`,
    );
    if (!target) return false;
    writing.reset();
    const saved = await writing.run(async (ask) => {
      await narrative.flush();
      const sent = { text, isPublic };
      const publicCopy = isPublic ? { minCell } : undefined;
      const written = await ask('report.write', { project: view.path, ...target, identity, publicCopy });
      await refreshAppInfo();
      // The auditor may have gone on to another screen meanwhile.
      announce(`Saved ${target.file}`);
      return { ...written, file: target.file, ...sent };
    });
    return saved !== undefined;
  }
</script>

<Card title="Sign" hint="A signature shows who issued the report, and that not one byte has changed since.">
  <SigningForm
    submitLabel="Sign and save report…"
    suggestedOrganisation={narrative.value.organisation}
    busy={writing.busy}
    onattempt={() => writing.reset()}
    onsign={write}
  >
    <RadioGroup label="Which copy" options={COPIES} bind:value={isPublic} />
    {#if isPublic}<NumberField label="Withhold counts under" whole min={2} bind:value={minCell} />{/if}
  </SigningForm>

  <TaskStatus task={writing} label="Writing the report" />
  <div class="stack tight outcome" role="status">
    {#if writing.value?.text === text}
      {const { file, pages, signer, notes } = $derived(writing.value)}
      <Notice tone="good">
        <strong>{signer ? `Signed by ${signer.name}` : 'Draft saved'}</strong>, {writing.value.isPublic
          ? 'a public copy of '
          : ''}{countOf(pages, 'page')}.
        <p><code>{file}</code></p>
        {#if signer}<p class="small">
            Give readers this fingerprint separately: <code>{signer.fingerprint}</code>
          </p>{/if}
        <div class="row">
          <OpenReport {file} />
          {#if signer}<button onclick={() => verifyReport(file)}>Verify it</button>{/if}
        </div>
      </Notice>
      {#each notes as note, index (index)}<Notice tone="warning">{note}</Notice>{/each}
    {:else if writing.value}
      <Notice>The text has changed since the report was saved. Save it again to include the change.</Notice>
    {/if}
  </div>

  <div class="row ruled">
    <button disabled={writing.busy} onclick={() => write(null)}>Save a draft…</button>
    <span class="small muted">Unsigned, and marked on every page</span>
  </div>
</Card>

<style>
  .outcome:empty {
    margin-top: calc(-1 * var(--space-4));
  }

  .ruled {
    padding-top: var(--space-4);
  }
</style>
