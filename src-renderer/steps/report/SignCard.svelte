<script lang="ts">
  import { countOf } from '../../../shared/format';
  import type { Result } from '../../../shared/methods';
  import type { Signer } from '../../../shared/report';
  import { Card, Icon, Notice, TaskStatus, TextField } from '../../components';
  import {
    announce,
    app,
    chooseFile,
    fileNameOf,
    opened,
    refreshAppInfo,
    Task,
    verifyReport,
  } from '../../state';
  import IdentityDialog from './IdentityDialog.svelte';
  import type { NarrativeEditor } from './narrative.svelte';

  interface Props {
    narrative: NarrativeEditor;
  }

  const { narrative }: Props = $props();
  const { view } = $derived(opened);
  let identityFile = $state(app.info?.lastIdentity ?? null);
  let passphrase = $state('');
  let making = $state(false);
  const unlocking = new Task<Signer>();
  const writing = new Task<Result<'report.write'> & { file: string }>();
  const busy = $derived(unlocking.busy || writing.busy);

  function useIdentity(file: string, knownPassphrase = ''): void {
    [identityFile, passphrase, making] = [file, knownPassphrase, false];
    unlocking.reset();
  }

  async function chooseIdentity(): Promise<void> {
    const chosen = await chooseFile('open-identity');
    if (chosen) useIdentity(chosen.file);
  }

  async function write(identity: { file: string; passphrase: string } | null): Promise<void> {
    const target = await chooseFile('save-report', `${view.name} ${identity ? 'report' : 'draft'}.pdf`);
    if (!target) return;
    writing.reset();
    await writing.run(async (ask) => {
      await narrative.flush();
      const written = await ask('report.write', { project: view.path, ...target, identity });
      if (identity) passphrase = '';
      await refreshAppInfo();
      // The auditor may have gone on to another screen meanwhile.
      announce(`Saved ${target.file}`);
      return { ...written, file: target.file };
    });
  }

  async function sign(): Promise<void> {
    if (identityFile === null) return;
    const identity = { file: identityFile, passphrase };
    // A wrong passphrase is better found now than after the figures have been worked out.
    if (await unlocking.run((ask) => ask('identity.inspect', { identity }))) await write(identity);
  }
</script>

<Card title="Sign" hint="A signature shows who issued the report, and that not one byte has changed since.">
  {#if identityFile === null}
    <div class="row">
      <button class="primary" onclick={() => (making = true)}>Make an identity…</button>
      <button onclick={chooseIdentity}>Use a .p12 or .pfx file…</button>
    </div>
  {:else}
    <div class="row spread">
      <strong class="breakable" title={identityFile}><Icon name="lock" /> {fileNameOf(identityFile)}</strong>
      <span>
        <button class="quiet" onclick={chooseIdentity}>Choose another…</button>
        <button class="quiet" onclick={() => (making = true)}>Make an identity…</button>
      </span>
    </div>
    <form class="stack" onsubmit={sign}>
      <TextField label="Passphrase" secret bind:value={passphrase} />
      <TaskStatus task={unlocking} label="Unlocking the identity" />
      <div><button class="primary" disabled={busy}>Sign and save report…</button></div>
    </form>
  {/if}

  <TaskStatus task={writing} label="Writing the report" />
  <div class="stack tight outcome" role="status">
    {#if writing.value}
      {const { file, pages, signer, notes } = $derived(writing.value)}
      <Notice tone="good">
        <strong>{signer ? `Signed by ${signer.name}` : 'Draft saved'}</strong>, {countOf(pages, 'page')}.
        <p><code>{file}</code></p>
        {#if signer}<p class="small">
            Give readers this fingerprint separately: <code>{signer.fingerprint}</code>
          </p>{/if}
        {#snippet actions()}
          {#if signer}<button onclick={() => verifyReport(file)}>Verify it</button>{/if}
        {/snippet}
      </Notice>
      {#each notes as note, index (index)}<Notice tone="warning">{note}</Notice>{/each}
    {/if}
  </div>

  <div class="row ruled">
    <button disabled={busy} onclick={() => write(null)}>Save a draft…</button>
    <span class="small muted">Unsigned, and marked on every page</span>
  </div>
</Card>

{#if making}
  <IdentityDialog
    suggestedOrganisation={narrative.value.organisation}
    oncreated={useIdentity}
    onclose={() => (making = false)}
  />
{/if}

<style>
  .outcome:empty {
    margin-top: calc(-1 * var(--space-4));
  }

  .ruled {
    padding-top: var(--space-4);
  }
</style>
