<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ParamsInput } from '../../../shared/methods';
  import type { Signer } from '../../../shared/report';
  import { Icon, TaskStatus, TextField } from '../../components';
  import { app, chooseFile, fileNameOf, Task } from '../../state';
  import IdentityDialog from './IdentityDialog.svelte';

  interface Props {
    submitLabel: string;
    suggestedOrganisation?: string;
    busy: boolean;
    /** A signing is being tried, so the outcome of the last no longer holds. */
    onattempt: () => void;
    /** Called once the identity is known to unlock. Resolves to whether it signed. */
    onsign: (identity: ParamsInput<'identity.inspect'>['identity']) => Promise<boolean>;
    /** More fields, above the button. */
    children?: Snippet;
  }

  const { submitLabel, suggestedOrganisation = '', busy, onattempt, onsign, children }: Props = $props();
  let identityFile = $state(app.info?.lastIdentity ?? null);
  let passphrase = $state('');
  let making = $state(false);
  const unlocking = new Task<Signer>();

  function useIdentity(file: string, knownPassphrase = ''): void {
    [identityFile, passphrase, making] = [file, knownPassphrase, false];
    unlocking.reset();
  }

  async function chooseIdentity(): Promise<void> {
    const chosen = await chooseFile('open-identity');
    if (chosen) useIdentity(chosen.file);
  }

  async function sign(): Promise<void> {
    if (identityFile === null) return;
    onattempt();
    const identity = { file: identityFile, passphrase };
    // A wrong passphrase is better found now than after the figures have been worked out.
    const unlocked = await unlocking.run((ask) => ask('identity.inspect', { identity }));
    if (unlocked && (await onsign(identity))) passphrase = '';
  }
</script>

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
    {@render children?.()}
    <TaskStatus task={unlocking} label="Unlocking the identity" />
    <div><button class="primary" disabled={busy || unlocking.busy}>{submitLabel}</button></div>
  </form>
{/if}

{#if making}
  <IdentityDialog {suggestedOrganisation} oncreated={useIdentity} onclose={() => (making = false)} />
{/if}
