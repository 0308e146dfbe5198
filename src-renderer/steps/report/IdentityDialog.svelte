<script lang="ts">
  import { untrack } from 'svelte';
  import { SHORTEST_PASSPHRASE } from '../../../shared/report';
  import { Dialog, TaskStatus, TextField } from '../../components';
  import { app, refreshAppInfo, saveFile, Task } from '../../state';

  interface Props {
    suggestedOrganisation: string;
    oncreated: (file: string, passphrase: string) => void;
    onclose: () => void;
  }

  const { suggestedOrganisation, oncreated, onclose }: Props = $props();
  let name = $state(app.info?.actor ?? '');
  let organisation = $state(untrack(() => suggestedOrganisation));
  let passphrase = $state('');
  let repeated = $state('');
  let submitted = $state(false);
  const creating = new Task();

  const differs = $derived(repeated !== passphrase && (submitted || !passphrase.startsWith(repeated)));
  const isNameless = $derived(submitted && name.trim() === '');
  const isShort = $derived(submitted && [...passphrase].length < SHORTEST_PASSPHRASE);

  function create(): void {
    submitted = true;
    if (isNameless || isShort || differs) return;
    void saveFile(creating, 'save-identity', `${name.trim()}.p12`, async (ask, target) => {
      await ask('identity.create', { ...target, name, organisation, passphrase });
      await refreshAppInfo();
      oncreated(target.file, passphrase);
    });
  }
</script>

<Dialog
  title="Make a signing identity"
  submitLabel="Save identity…"
  ready={!creating.busy}
  {onclose}
  onsubmit={create}
>
  <p class="muted">
    A file that holds your private key, locked with a passphrase. It is self-signed: readers know it is yours
    by its fingerprint, which you give them separately.
  </p>
  <TextField
    label="Name of the signer"
    problem={isNameless ? 'Give the name that readers will see.' : undefined}
    required
    bind:value={name}
  />
  <TextField label="Organisation (optional)" bind:value={organisation} />
  <TextField
    label="New passphrase"
    hint="Several words are best. It is never stored, and cannot be recovered."
    problem={isShort ? `It needs at least ${SHORTEST_PASSPHRASE} characters.` : undefined}
    secret
    required
    bind:value={passphrase}
  />
  <TextField
    label="Passphrase again"
    problem={differs ? 'The two passphrases differ.' : undefined}
    secret
    required
    bind:value={repeated}
  />
  <TaskStatus task={creating} label="Making the key" />
</Dialog>
